import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { promisify } from "node:util";
import { STRANGER, World } from "./world.mjs";

const world = new World();
before(() => world.open());
after(() => world.close());

test("a note saved through the Gateway is recalled after /new", async () => {
  assert.match(await world.useTool("kith_remember", { text: "The spare key is under the blue flowerpot" }), /episodic/);
  await world.say("/new");
  await world.say("where is the spare key?");
  assert.match(world.context(), /blue flowerpot/);
  assert.match(await world.useTool("kith_recall", { query: "spare key" }), /blue flowerpot/);
});

test("the host's memory_search gets Kith's notes for the owner alone", async () => {
  const search = { query: "flowerpot", corpus: "wiki" };
  assert.match(await world.useTool("memory_search", search), /blue flowerpot/);
  assert.doesNotMatch(await world.useTool("memory_search", search, { from: STRANGER }), /blue flowerpot/);
});

test("transcripts are searched once the user has agreed", async () => {
  const lookup = { topic: "spare key", approved: true };
  assert.doesNotMatch(await world.useTool("kith_transcripts", lookup), /where is the spare key/);
  assert.match(await world.useTool("kith_transcripts", lookup, { words: "yes" }), /where is the spare key/);
});

test("the host accepts every key that activation applies", async () => {
  const { env, state } = world.gateway;
  const PATH = [resolve("node_modules/.bin"), dirname(process.execPath), env.PATH].join(delimiter);
  await promisify(execFile)("build/kith", ["--home", state, "memory", "activate", "--apply"], {
    env: { ...env, PATH },
  });
  assert.deepEqual(JSON.parse(readFileSync(join(state, "openclaw.json"), "utf8")).memory.search.sources, ["memory"]);
});
