// One Gateway that is set up as many real ones are: two agents, a tool profile, a public address and voice notes.
import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { openWebChat } from "../../scripts/lib/webchat.ts";
import { NEEDED_PLUGINS, OWNER, STRANGER, TRANSCRIBER, World } from "./world.mjs";

const world = new World();
const HOST_NOTE = /did not schedule a reminder/;

before(async () => {
  const { state, workspace } = world.gateway;
  await world.prepare({
    agents: {
      ownership: "explicit",
      entries: { work: { workspace: join(state, "work") }, main: { workspace, model: "offline/second" } },
    },
    bindings: [{ agentId: "main", match: { channel: "telegram" } }],
    plugins: { allow: NEEDED_PLUGINS },
    gateway: { publicOrigin: "https://localhost" },
    tools: { profile: "coding", media: { models: [TRANSCRIBER] } },
  });
  await world.start();
});
after(() => world.close());

async function inWebThread(session, words) {
  const unasked = [];
  const chat = await openWebChat(world.gateway, (text) => unasked.push(text), session);
  return { chat, unasked, reply: await chat.say(words) };
}

test("a voice note's reminder arrives on Telegram once, after a web thread, worded by its own agent's model", async () => {
  world.complete = () => "Time to take the pills!";
  await world.speak("Remind me in 25 seconds to take the pills");
  assert.match(world.context(), /«take the pills»/);
  const { chat, unasked } = await inWebThread("agent:main:dashboard:sums", "what is 2+2");
  try {
    assert.equal(world.sent.filter(({ text }) => /pills/.test(text)).length, 0, "it was due too soon for this test");
    await world.delivered(/pills/);
    await sleep(3000);
    const sent = world.sent.filter(({ text }) => /pills/.test(text));
    assert.deepEqual(sent, [{ chat: OWNER, text: "Time to take the pills!" }]);
    assert.deepEqual(unasked, []);
    assert.equal(world.requests.findLast((request) => !request.tools?.length).model, "second");
  } finally {
    chat.close();
  }
});

test("the host's note is taken off a reply that confirms a reminder, and stays on an empty promise", async () => {
  world.chat = () => "I'll remind you.";
  assert.equal(await world.say("Remind me in 3 days at 9am to ring the vet"), "I'll remind you.");
  const { chat, reply } = await inWebThread(
    "agent:main:dashboard:bins",
    "Remind me in 3 days at 7pm to put the bins out",
  );
  chat.close();
  assert.equal(reply, "I'll remind you.");
  await sleep(1000);
  assert.match(await world.say("nice weather"), HOST_NOTE);
});

test("the agent has Kith's tools under a tool profile", async () => {
  await sleep(1000);
  const added = await world.useTool("kith_track", { action: "add", text: "wax the skis", when: "in 3 hours" });
  assert.match(added, /delegated_task/);
  assert.doesNotMatch(world.sent.at(-1).text, HOST_NOTE);
  world.chat = () => "ok";
  assert.ok(world.lastTurn().tools.some((tool) => tool.function.name === "kith_track"));
  assert.match(await world.useTool("kith_status", {}), /wax the skis/);
});

test("a forwarded message sets nothing", async () => {
  const sender_user = { id: STRANGER, is_bot: false, first_name: "Other" };
  await world.say("Remind me in 3 days at 8am to wire the deposit", {
    forward_origin: { type: "user", date: 1_700_000_000, sender_user },
  });
  assert.doesNotMatch(await world.say("/care list"), /deposit/);
});

test("an incognito thread leaves nothing on disk", async () => {
  const { chat } = await inWebThread("agent:main:dashboard:open", "Remind me in 3 days at 6pm to feed the axolotl");
  const { key } = await chat.request("sessions.create", { agentId: "main", incognito: true });
  chat.close();
  const hidden = await inWebThread(key, "Remind me in 3 days at 6pm to feed the pangolin");
  hidden.chat.close();
  assert.equal(hidden.reply, "ok");
  await sleep(1000);
  const files = globSync(["kith/**", "workspace/**"], { cwd: world.gateway.state, withFileTypes: true });
  const stored = files.filter((file) => file.isFile()).map((file) => readFileSync(join(file.parentPath, file.name)));
  assert.ok(stored.some((bytes) => bytes.includes("axolotl")));
  assert.ok(!stored.some((bytes) => bytes.includes("pangolin")));
});

test("the doctor says whether the model answers", async () => {
  const doctor = async () => (await world.gateway.openclaw("kith", "--agent", "main", "doctor")).output;
  world.complete = () => "OK";
  assert.match(await doctor(), /The model answered/);
  world.complete = () => ({ status: 400 });
  assert.match(await doctor(), /The model did not answer/);
});
