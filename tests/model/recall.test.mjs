import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { after, before, test } from "node:test";
import { listen } from "../../scripts/lib/gateway.ts";
import { textOf } from "../../scripts/lib/model-server.ts";
import { STRANGER, World } from "../host/world.mjs";

const world = new World();
/** Every text that the real model has embedded. */
const embedded = [];
let providerHangs = false;
let models;
let relay;

before(async () => {
  // The command keeps the model served until its input ends.
  models = spawn("scripts/with-models", ["sh", "-c", 'echo "$KITH_EMBED_URL"; cat'], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const lines = createInterface(models.stdout);
  const [url] = await Promise.race([once(lines, "line"), once(lines, "close")]);
  assert.ok(url, "scripts/with-models served no model");
  relay = await listen(async (request, response) => {
    const body = await json(request);
    if (providerHangs) return;
    const answer = await fetch(`${url}/embeddings`, { method: "POST", body: JSON.stringify(body) });
    response.setHeader("content-type", "application/json").end(await answer.text());
    embedded.push(...[body.input].flat());
  });
  const remote = { baseUrl: `http://127.0.0.1:${relay.port}/v1`, apiKey: "none" };
  await world.prepare({ memory: { search: { provider: "openai-compatible", model: "granite", remote } } });
  await world.start();
});
after(async () => {
  models.stdin.end();
  relay?.server.close().closeAllConnections();
  await world.close();
});

test("the host's embedding provider brings a note into a turn by meaning", async () => {
  const text = "Had a migraine after two glasses of Rioja";
  await world.useTool("kith_remember", { text, importance: 0.1, pinned: false });
  await world.useTool("kith_remember", { text: "The bicycle chain was oiled", importance: 0.1, pinned: false });
  await world.gateway.until(
    async () => /migraine/.test(await world.useTool("kith_recall", { query: "喝红酒头疼" })),
    120,
    "the notes to be embedded",
  );
  assert.ok(embedded.includes(text));
  // A turn waits less than 300 ms for the model, which a busy machine may miss.
  await world.gateway.until(
    async () => (await world.say("why do I keep getting headaches?")) && /migraine/.test(world.context()),
    60,
    "the note to join a turn",
  );
  assert.doesNotMatch(world.context(), /bicycle/);
});

test("a provider that never answers leaves the search by words", async () => {
  providerHangs = true;
  await world.say("when was the bicycle chain oiled?");
  providerHangs = false;
  assert.match(world.context(), /bicycle chain was oiled/);
});

test("the owner's past conversation is read from the host, and nobody else's", async () => {
  await world.say("I keep bees on the roof");
  await world.say("I play the oboe", { from: STRANGER });
  const changes = [{ type: "fact", text: "Keeps bees on the roof", quote: "keep bees on the roof" }];
  const isHistory = (request) => request.messages.some((message) => /These messages are old/.test(textOf(message)));
  const usual = world.complete;
  world.complete = (request) => (isHistory(request) ? JSON.stringify({ changes }) : usual(request));
  assert.match((await world.gateway.openclaw("kith", "history")).output, /costs about \d+ tokens/);
  assert.match(await world.say("/care history start"), /begun/);
  const request = await world.gateway.until(() => world.requests.find(isHistory), 90, "the history to be read");
  const prompt = request.messages.map(textOf).join("\n");
  assert.match(prompt, /NEW message: «I keep bees on the roof»\nassistant: «ok»/);
  assert.doesNotMatch(prompt, /oboe|<kith>|‹kith›/);
  await world.gateway.until(async () => /all read/.test(await world.say("/care history")), 30, "it to finish");
  assert.match(await world.useTool("kith_recall", { query: "bees" }), /Keeps bees/);
});
