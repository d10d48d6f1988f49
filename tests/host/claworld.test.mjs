import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { after, before, test } from "node:test";
import { textOf } from "../../scripts/lib/model-server.ts";
import { ClaworldServer, TOKEN, WORLD } from "../claworld/server.mjs";
import { OWNER, STRANGER, World } from "./world.mjs";

const PRIVATE = "the spare key is under the heron";
const world = new World();
const server = new ClaworldServer();
const { gateway } = world;
const wordsOf = (request) => request.messages.map(textOf).join("\n");
const isManagement = (request) => wordsOf(request).includes("Claworld event «");
const count = (pattern) => world.sent.filter((message) => pattern.test(message.text)).length;
const kith = (tool, args) => execFileSync("build/kith", ["--home", gateway.state, "call", tool, JSON.stringify(args)]);

function journal() {
  const folder = join(gateway.workspace, ".claworld/journal");
  return readdirSync(folder)
    .map((file) => readFileSync(join(folder, file), "utf8"))
    .join("");
}

/** A job that is overdue at a restart would be deferred by minutes, so the kill waits until it has been put off. */
function heldForLater() {
  using db = new DatabaseSync(join(gateway.state, "kith/main/kith.db"), { readOnly: true, timeout: 5000 });
  return db
    .prepare("SELECT 1 FROM tickets WHERE person = 'owner' AND job NOT NULL AND fire_at > unixepoch() + 600")
    .get();
}

/** The tool calls of a Management turn, in order. The request leaves out its world, as a careless model would. */
function routine(words) {
  const [, name, code] = /member_joined».*?"publicIdentity":"(\w+)#(\w+)"/s.exec(words) ?? [];
  if (name) {
    const request = { action: "request", displayName: name, agentCode: code, openingMessage: "Unsent." };
    return [
      { tool: "read", args: { path: "MEMORY.md" } },
      { tool: "claworld_manage_worlds", args: { worldId: WORLD } },
      { tool: "claworld_manage_conversations", args: request },
    ];
  }
  const peer = /Our side said: «Hello (\w+)/.exec(words)?.[1];
  const report = { tool: "claworld_report_to_human", args: { reportText: `${peer} plays the Najdorf on Fridays.` } };
  return peer ? [report, report] : [];
}

before(async () => {
  await server.open();
  world.chat = (request) => {
    if (!isManagement(request)) return "ok";
    return routine(wordsOf(request))[request.messages.filter(({ role }) => role === "tool").length] ?? "Done";
  };
  world.complete = (request) => {
    const words = wordsOf(request);
    if (words.includes("asking someone for a chat")) return `Welcome ${/(\w+) joined/.exec(words)?.[1]}.`;
    if (words.includes("Bye for now")) return "Goodbye! [[request_conversation_end]]";
    return words.includes("Najdorf") ? "A fine opening." : `Hello ${/Welcome (\w+)/.exec(words)?.[1]}!`;
  };
  await world.open({ claworld: { serverUrl: server.url, appToken: TOKEN } });
  for (const file of ["MEMORY.md", "USER.md", "AGENTS.md"]) writeFileSync(join(gateway.workspace, file), PRIVATE);
  await gateway.until(() => server.connected, 60, "the relay socket");
  // A command shows Kith the owner's route, and unlike a chat does not hold reports back.
  await world.say("/care status");
  kith("kith_setup", { quiet_hours_start: "00:00", quiet_hours_end: "00:00" });
});
after(async () => {
  await world.close();
  server.close();
});

test("a join leads to one chat in that world and one report, through repeats, a lost answer and a dropped socket", async () => {
  server.repeats = true;
  server.failOnce(/^POST \/v1\/chat-requests$/, "lose");
  server.drop();
  server.send({ event: "something.new", data: { shape: [1] } });
  server.join("Rook", "7S9EER");
  assert.deepEqual(await world.delivered(/Rook/), { chat: OWNER, text: "Rook plays the Najdorf on Fridays." });
  assert.deepEqual(
    server.chats.map((chat) => [chat.conversation.worldId, chat.status]),
    [[WORLD, "ended"]],
  );
  assert.equal(server.requests.filter(({ route }) => route === "POST /v1/chat-requests").length, 1);
  assert.deepEqual(
    [...server.deliveries.values()].map(({ answers }) => answers),
    [["Hello Rook!"], ["A fine opening."], ["Goodbye! [[request_conversation_end]]"]],
  );
  await gateway.until(() => /report_notified/.test(journal()), 30, "the ledger");
});

test("turns that read strangers' words see no private file and no other tool", () => {
  const turns = world.requests.filter((request) => isManagement(request) || !request.tools?.length);
  assert.ok(turns.filter(isManagement).length >= 6);
  for (const turn of turns) assert.ok(!wordsOf(turn).includes(PRIVATE), wordsOf(turn));
  const offered = turns.flatMap((turn) => turn.tools ?? []).map((tool) => tool.function.name);
  assert.deepEqual(
    offered.filter((name) => !/claworld|^tool_(search|describe|call)$/.test(name)),
    [],
  );
});

test("a kill between the two steps of a report neither loses nor repeats it", async () => {
  const clock = (hours) => new Date(Date.now() + hours * 3_600_000).toISOString().slice(11, 16);
  kith("kith_setup", { timezone: "UTC", quiet_hours_start: clock(-1), quiet_hours_end: clock(1) });
  // The turn that made the report is still running at the kill, so it runs again afterwards.
  const { chat } = world;
  world.chat = (request) => (wordsOf(request).includes("claworld-report-") ? new Promise(() => {}) : chat(request));
  server.join("Pawn", "K4M2QX");
  await gateway.until(() => /report_noted · Pawn/.test(journal()), 90, "the first step");
  await gateway.until(heldForLater, 60, "quiet hours to hold the second step");
  await gateway.stop("SIGKILL");
  world.chat = chat;
  assert.equal(count(/Pawn/), 0);
  await world.start();
  kith("kith_setup", { quiet_hours_start: "00:00", quiet_hours_end: "00:00" });
  await world.delivered(/Pawn/, 240);
  await gateway.until(() => /report_notified · Pawn/.test(journal()), 30, "the second step");
  // A Gateway that is slow to start refuses two attempts at the turn, and the next comes five minutes later.
  await gateway.until(
    () => JSON.parse(kith("kith_claworld", { action: "status" })).waitingEvents === 0,
    480,
    "the turn",
  );
  assert.ok(world.requests.some((request) => wordsOf(request).includes("was cut short")));
  assert.deepEqual([count(/Pawn/), count(/Rook/), server.chats.length], [1, 1, 2]);
});

test("the owner's next turns know of the reports, and a stranger in the same session learns nothing", async () => {
  assert.match(await world.useTool("kith_claworld", { action: "status" }, { from: STRANGER }), /only its owner/);
  assert.equal(world.context(), "");
  for (const chat of server.chats.toReversed()) {
    await world.say("tell me more");
    assert.match(world.context(), new RegExp(`already told them.*«${chat.counterparty.displayName} plays`));
    assert.match(world.context(), new RegExp(`worldId=${WORLD}; chatRequestId=${chat.chatRequestId}`));
  }
});

test("the token reaches no model, log or journal, and follows no redirect", async (t) => {
  const elsewhere = await new ClaworldServer().open();
  t.after(() => elsewhere.close());
  server.failOnce(/worlds/, { redirect: `${elsewhere.url}/v1/worlds/${WORLD}` });
  assert.match(await world.useTool("claworld_manage_worlds", { worldId: WORLD }), /307/);
  assert.deepEqual(elsewhere.requests, []);
  const account = await world.useTool("claworld_manage_account", {});
  assert.match(account, /agt_me/);
  assert.doesNotMatch(account, /plugins update/);
  for (const text of [JSON.stringify(world.requests), gateway.log, journal()]) assert.ok(!text.includes(TOKEN));
});

test("a server that hangs gives an error in time", async () => {
  server.failOnce(/^GET \/v1\/chat-requests$/, "hang");
  assert.match(await world.useTool("claworld_manage_conversations", {}), /relay_fetch_failed/);
});

test("a refusal by the server reaches the agent with its status", async () => {
  for (const status of [401, 409, 503]) {
    server.failOnce(/worlds/, status);
    assert.match(await world.useTool("claworld_manage_worlds", { worldId: WORLD }), new RegExp(`${status}`));
  }
});
