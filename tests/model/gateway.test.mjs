// Two real, very small models behind one real Gateway: one embeds, and one reads. The reader is too weak to be of much
// help, so its test is that it is asked, that the reply does not wait for it, and that it does no harm.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { after, before, test } from "node:test";
import { listen } from "../../scripts/lib/gateway.ts";
import { post } from "../../scripts/lib/llama.ts";
import { textOf } from "../../scripts/lib/model-server.ts";
import { NEEDED_PLUGINS, STRANGER, World } from "../host/world.mjs";

const NO_CHANGES = () => '{"changes":[]}';
const world = new World();
/** Every text that the real model has embedded. */
const embedded = [];
let providerHangs = false;
let models;
let urls;
let relay;

/** Gives the models' addresses. The command keeps them served until its input ends. */
async function serveModels() {
  const command = ["sh", "-c", 'echo "$KITH_EMBED_URL $KITH_CHAT_URL"; cat'];
  // The server's threads spin while they wait for one another, so several are slow beside a busy Gateway.
  models = spawn("scripts/with-models", ["scripts/with-models", "--chat=135M", ...command], {
    stdio: ["pipe", "pipe", "inherit"],
    env: { ...process.env, LLAMA_ARG_THREADS: "1" },
  });
  const lines = createInterface(models.stdout);
  const [line] = await Promise.race([once(lines, "line"), once(lines, "close")]);
  assert.ok(line, "scripts/with-models served no model");
  const [embed, chat] = line.split(" ");
  return { embed, chat };
}

async function startGateway() {
  relay = await listen(async (request, response) => {
    const body = await json(request);
    if (providerHangs) return;
    const answer = await post(`${(await urls).embed}/embeddings`, body);
    response.setHeader("content-type", "application/json").end(JSON.stringify(answer));
    embedded.push(...[body.input].flat());
  });
  const remote = { baseUrl: `http://127.0.0.1:${relay.port}/v1`, apiKey: "none" };
  await world.prepare({
    memory: { search: { provider: "openai-compatible", model: "granite", remote } },
    plugins: {
      allow: NEEDED_PLUGINS,
      entries: { kith: { config: { model: "offline/second" }, subagent: { allowModelOverride: true } } },
    },
  });
  await world.start();
}

before(async () => {
  world.complete = NO_CHANGES;
  urls = serveModels();
  await Promise.all([urls, startGateway()]);
});
after(async () => {
  models.stdin.end();
  relay?.server.close().closeAllConnections();
  await world.close();
});

function status() {
  const output = execFileSync("build/kith", ["--home", world.gateway.state, "--json", "call", "kith_status"]);
  return JSON.parse(output).result;
}

async function askRealModel({ messages }) {
  const asked = messages.map((message) => ({ role: message.role, content: textOf(message) }));
  return post(`${(await urls).chat}/chat/completions`, { messages: asked, max_tokens: 64, temperature: 0 });
}

test("a real model reads a request that was handed over, and harms nothing", async (t) => {
  const replied = Promise.withResolvers();
  let reading;
  // On a busy machine the first attempt may time out. The next then gets the answer that is already there.
  world.complete = async (request) => {
    reading ??= { request, answer: askRealModel(request) };
    await replied.promise;
    return (await reading.answer).choices[0].message.content;
  };
  t.after(() => Object.assign(world, { complete: NO_CHANGES }));
  await world.say("Remind me in 3 days at 9am to ring the vet");
  const [reminder] = status().items;
  assert.equal(await world.say("Remind me to defrost the fish whenever the shop delivers"), "ok");
  replied.resolve();

  const { request, answer } = await world.gateway.until(() => reading, 60, "the reading to begin");
  assert.equal(request.model, "second");
  assert.match(request.messages.map(textOf).join("\n"), /defrost the fish/);
  assert.ok((await answer).usage.prompt_tokens > 1000);
  await world.gateway.until(
    () => /answer to a reading was unusable/.test(world.gateway.log) || status().reading.unread === 0,
    300,
    "the answer to be checked",
  );
  const { items, proactive_care } = status();
  assert.deepEqual(
    items.find(({ id }) => id === reminder.id),
    reminder,
  );
  assert.equal(proactive_care, false);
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
