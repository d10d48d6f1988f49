import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { offersTool, registersTool } from "../../build/dist/claworld/setup.js";
import { backoffMs, RelaySocket } from "../../build/dist/claworld/socket.js";
import { ClaworldServer, ME, TOKEN } from "../claworld/server.mjs";

/** Longer than the first wait to reconnect. */
const A_RETRY_MS = 1500;

async function until(holds) {
  while (!holds()) await sleep(10);
}

async function connect(t, token = TOKEN) {
  const server = await new ClaworldServer().open();
  const [frames, states] = [[], []];
  const auth = { type: "auth", agentId: ME, credential: { token } };
  const plan = { url: `${server.url.replace("http", "ws")}/ws`, auth, heartbeat_ms: 20 };
  const socket = new RelaySocket(
    plan,
    (frame) => frames.push(JSON.parse(frame).event),
    (state) => states.push(state),
  );
  t.after(() => {
    socket.close();
    server.close();
  });
  await until(() => states.length > 0);
  return { server, frames, states };
}

test("the socket beats, comes back after a loss, and gets what was waiting", { timeout: 20_000 }, async (t) => {
  const { server, frames, states } = await connect(t);
  await until(() => server.frames.some(({ type }) => type === "heartbeat"));
  server.drop();
  server.send({ event: "while.away" });
  await until(() => frames.length > 0);
  assert.deepEqual([frames, states], [["while.away"], ["connected", "down", "connected"]]);
});

test("an eviction ends it", { timeout: 20_000 }, async (t) => {
  const { server, states } = await connect(t);
  server.drop(4001);
  await sleep(A_RETRY_MS);
  assert.deepEqual(states, ["connected", "replaced"]);
});

test("it comes back after a stale connection, and after the machine has slept", { timeout: 20_000 }, async (t) => {
  const { server, states } = await connect(t);
  server.drop(4002);
  await until(() => states.length === 3);
  const now = Date.now;
  t.mock.method(Date, "now", () => now() + 3_600_000);
  await until(() => states.length === 5);
  assert.deepEqual(states, ["connected", "down", "connected", "down", "connected"]);
});

test("a refusal is reported and tried again, and an error after signing in ends nothing", {
  timeout: 20_000,
}, async (t) => {
  const { server, frames, states } = await connect(t);
  server.send({ event: "error", data: { code: "unauthorized" } });
  await until(() => frames.length > 0);
  server.refusal = "client_unsupported";
  server.drop();
  await until(() => states.length === 3);
  server.refusal = undefined;
  await until(() => states.length === 4);
  assert.deepEqual(states, ["connected", "down", "refused", "connected"]);
});

test("a refused token is not tried again", { timeout: 20_000 }, async (t) => {
  const { server, states } = await connect(t, "wrong");
  await sleep(A_RETRY_MS);
  assert.deepEqual([states, server.frames.length], [["unauthorized"], 1]);
});

test("the wait doubles from a second to a minute, with up to a fifth added", () => {
  for (const [failures, least] of [
    [0, 1000],
    [3, 8000],
    [6, 60_000],
    [5000, 60_000],
  ]) {
    const wait = backoffMs(failures);
    assert.ok(wait >= least && wait <= least * 1.2, `${wait}`);
  }
});

test("the tools exist only while Claworld is configured and the official plugin is not enabled", () => {
  const kith = { config: { claworld: { serverUrl: "http://127.0.0.1:1" } } };
  const registers = (entries) => registersTool({ plugins: { entries } }, "claworld_search");
  assert.equal(registers({}), false);
  assert.equal(registers({ kith }), true);
  assert.equal(registers({ kith, claworld: { enabled: true } }), false);
  assert.equal(registers({ kith, claworld: { enabled: false } }), true);
  assert.equal(offersTool("agent:main:main", "claworld_report_to_human"), false);
  assert.equal(offersTool("agent:main:kith:claworld-management:7", "kith_track"), false);
});
