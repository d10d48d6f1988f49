// A real, very small instruction model reads a conversation, as an ordinary provider of a real Gateway. It is too weak
// to be of much help, so the test is that it is asked, that the reply does not wait for it, and that it does no harm.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { World } from "../host/world.mjs";

const world = new World();
let server;

before(async () => {
  server = spawn("scripts/with-models", ["--chat", "sh", "-c", 'echo "$KITH_CHAT_URL $KITH_CHAT_MODEL"; cat'], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const [line] = await Promise.race([once(createInterface(server.stdout), "line"), once(server, "exit")]);
  const [baseUrl, id] = String(line).split(" ");
  assert.ok(id, "the model's server did not start");
  const models = [{ id, name: id, contextWindow: 8192, maxTokens: 96 }];
  await world.prepare({
    models: {
      providers: { small: { baseUrl, apiKey: "none", api: "openai-completions", models, timeoutSeconds: 300 } },
    },
    plugins: { entries: { kith: { config: { model: `small/${id}` }, subagent: { allowModelOverride: true } } } },
  });
  await world.start();
});
after(async () => {
  await world.close();
  server.stdin.end();
});

function status() {
  const output = execFileSync("build/kith", ["--home", world.gateway.state, "--json", "call", "kith_status"]);
  return JSON.parse(output).result;
}

test("a real model reads a request that was handed over, and harms nothing", { timeout: 900_000 }, async () => {
  await world.say("Remind me in 3 days at 9am to ring the vet");
  const [reminder] = status().items;
  assert.equal(await world.say("Remind me to defrost the fish whenever the shop delivers"), "ok");
  assert.equal(status().reading.unread, 2, "the reply came before the reading");

  // On a busy machine the first attempt may time out. The next finds the instructions in the server's cache.
  const answered = () => status().reading.unread === 0 || /answer to a reading was unusable/.test(world.gateway.log);
  while (!answered()) await sleep(2000);

  const after = status();
  assert.ok(after.reading.days[0].tokens > 1000);
  assert.deepEqual(
    after.items.find(({ id }) => id === reminder.id),
    reminder,
  );
  assert.equal(after.proactive_care, false);
  assert.ok(
    world.requests.every((request) => request.tools?.length),
    "the agent's own model was asked for nothing but replies",
  );
});
