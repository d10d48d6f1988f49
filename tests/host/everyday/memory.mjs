import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { test } from "node:test";
import { promisify } from "node:util";
import { STRANGER } from "../world.mjs";

/** Notes made long ago leave every job overdue when the Gateway starts. */
export function writeOldNotes(world) {
  const notes = ["I live in Derby", "I live in Oslo now"].map((text, day) =>
    JSON.stringify({ at: `2020-05-0${day + 5}T10:00:00Z`, tool: "kith_remember", args: { text, importance: 0.9 } }),
  );
  execFileSync("build/kith", ["--home", world.gateway.state, "replay"], { input: notes.join("\n") });
  // The replay leaves its own channel as the way to reach the owner, which would outrank WebChat.
  using db = new DatabaseSync(join(world.gateway.state, "kith/main/kith.db"));
  db.exec("DELETE FROM routes; DELETE FROM documents WHERE name = 'routes'");
}

export function memoryTests(world) {
  test("a note saved through the Gateway is recalled after /new", async () => {
    assert.match(
      await world.useTool("kith_remember", { text: "The spare key is under the blue flowerpot" }),
      /episodic/,
    );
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

  test("the host's memory_get reads a note for the owner alone", async () => {
    const found = await world.useTool("memory_search", { query: "flowerpot", corpus: "wiki" });
    const get = { path: /mem:[\w-]+/.exec(found)[0], corpus: "wiki" };
    assert.match(await world.useTool("memory_get", get), /blue flowerpot/);
    assert.doesNotMatch(await world.useTool("memory_get", get, { from: STRANGER }), /blue flowerpot/);
  });

  test("transcripts are searched once the user has agreed", async () => {
    const lookup = { topic: "spare key", approved: true };
    assert.doesNotMatch(await world.useTool("kith_transcripts", lookup), /where is the spare key/);
    assert.match(await world.useTool("kith_transcripts", lookup, { words: "yes" }), /where is the spare key/);
  });

  test("the host's scheduler runs the jobs that are due", async () => {
    const { gateway } = world;
    const log = join(gateway.workspace, "memory/drift-log.md");
    await gateway.until(() => existsSync(log), 120, "the drift review");
    assert.match(readFileSync(log, "utf8"), /SUPERSEDES/);
    const recalled = await world.useTool("kith_recall", { query: "where do I live" });
    assert.match(recalled, /Oslo/);
    assert.doesNotMatch(recalled, /Derby/);
  });
}

/** This changes the host's configuration, so it has to come last. */
export function activationTests(world) {
  test("the host accepts every key that activation applies", async () => {
    const { env, state } = world.gateway;
    const PATH = [resolve("node_modules/.bin"), dirname(process.execPath), env.PATH].join(delimiter);
    await promisify(execFile)("build/kith", ["--home", state, "memory", "activate", "--apply"], {
      env: { ...env, PATH },
    });
    assert.deepEqual(JSON.parse(readFileSync(join(state, "openclaw.json"), "utf8")).memory.search.sources, ["memory"]);
  });
}
