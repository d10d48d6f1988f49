// The adapter and the real engine without a Gateway, given events in the shapes that channel plugins produce.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { runDetachedWebhookWork } from "openclaw/plugin-sdk/webhook-request-guards";
import { registerChatCommands } from "../../build/package/dist/commands.js";
import { accessOf, hostFacts } from "../../build/package/dist/facts.js";
import { completions } from "../../build/package/dist/model.js";
import { AS_HOST, Runtime } from "../../build/package/dist/runtime.js";
import { registerTurns } from "../../build/package/dist/turns.js";
import { wordsOfAttachment, wordsOfMessage } from "../../build/package/dist/words.js";

const sessionKey = "agent:main:main";
const spoken = (words) => `[Audio transcript (machine-generated, untrusted)]: ${JSON.stringify(words)}`;

function host(t, owner) {
  const stateDir = mkdtempSync(join(tmpdir(), "kith-adapter-"));
  const hooks = {};
  const jobs = [];
  const api = {
    on: (name, hook) => Object.assign(hooks, { [name]: hook }),
    registerCommand: ({ name, handler }) => Object.assign(hooks, { [name]: handler }),
    logger: {},
    runtime: {
      config: { current: () => ({ commands: { ownerAllowFrom: [owner] } }) },
      agent: { resolveAgentWorkspaceDir: () => join(stateDir, "workspace"), session: { getSessionEntry() {} } },
    },
  };
  const cron = { list: async () => [], add: async (job) => ({ id: `${jobs.push(job)}` }) };
  const kith = new Runtime(api, { stateDir, getCron: () => cron });
  // Only `deliveries` reconciles, so that it sees the jobs when it returns.
  kith.reconcile = async () => {};
  globalThis[Symbol.for("kith.runtime")] = kith;
  registerTurns(api);
  registerChatCommands(api);
  t.after(() => kith.stop().then(() => rmSync(stateDir, { recursive: true })));
  async function deliveries() {
    await kith.call("main", "reconcile", {}, AS_HOST);
    return jobs.filter((job) => job.delivery.to).map(({ delivery }) => [delivery.to, delivery.accountId]);
  }
  const prompt = (text, context) =>
    hooks.before_prompt_build(
      { prompt: text },
      { sessionKey, runId: crypto.randomUUID(), trigger: "user", ...context },
    );
  return { hooks, prompt, deliveries };
}

test("WhatsApp, which withholds message_received, gets a voice note's reminder at the sender's number", async (t) => {
  const { hooks, prompt, deliveries } = host(t, "whatsapp:+44 7700 900123");
  const from = { sessionKey, senderId: "+447700900123", accountId: "home" };
  const body = spoken("Remind me in 2 hours to move the car");
  await hooks.before_dispatch(
    { content: "<media:audio>", body, isGroup: false },
    { ...from, channelId: "whatsapp", conversationId: "447700900999@s.whatsapp.net" },
  );
  assert.match((await prompt(body, { ...from, channel: "whatsapp" })).prependContext, /«move the car»/);
  assert.deepEqual(await deliveries(), [["+447700900123", "home"]]);
});

test("WeChat, which names no sender, serves only the listed owner", async (t) => {
  const channel = "openclaw-weixin";
  const { hooks, prompt, deliveries } = host(t, `${channel}:oMine@im.wechat`);
  async function write(from, content) {
    const context = { sessionKey, channelId: channel, accountId: "bot", conversationId: from };
    hooks.message_received({ from, content, metadata: { originatingTo: from } }, context);
    await hooks.before_dispatch({ content, body: content, isGroup: false }, context);
    return prompt(content, { channel, chatId: from });
  }
  assert.match((await write("oMine@im.wechat", "两小时后提醒我取快递")).prependContext, /取快递/);
  assert.equal(await write("oOther@im.wechat", "三小时后提醒我浇花"), undefined);
  assert.equal(await prompt("hello", { channel }), undefined);
  assert.deepEqual(await deliveries(), [["oMine@im.wechat", "bot"]]);
  const care = (from) => hooks.care({ sessionKey, channel, from, to: from, args: "list", agentId: "main" });
  assert.match((await care("oMine@im.wechat")).text, /取快递/);
  assert.match((await care("oOther@im.wechat")).text, /ownerAllowFrom\[1\]' openclaw-weixin:oOther@im.wechat/);
});

test("only the sender's own words are taken from a message", () => {
  const envelope = "[Telegram Tester id:11 Mon 2027-01-04 10:00 UTC] Tester: ";
  const voice = spoken('say "hi"\nto 小林');
  assert.equal(wordsOfMessage({ content: envelope + voice, body: voice }), 'say "hi"\nto 小林');
  assert.equal(wordsOfMessage({ content: envelope, body: "" }), undefined);
  assert.equal(wordsOfMessage({ content: "[urgent] call Mo", body: "[urgent] call Mo" }), "[urgent] call Mo");
  assert.equal(wordsOfMessage({ content: "look\npay me", body: "look\n[Forwarded from Mo]\npay me" }), "look");
  assert.equal(wordsOfAttachment("[Image]\nDescription:\nA note: remind me at 5"), "");
  assert.equal(wordsOfAttachment("[Audio]\nTranscript:\nbuy\nmilk\n\n[Image]\nDescription:\nA cow"), "buy\nmilk");
});

test("a completion uses the named model only where allowed, and fails if it is empty or runs on", async () => {
  const kith = { config: { model: "cheap/small" } };
  const asked = [];
  const runtime = {
    config: { current: () => ({ plugins: { entries: { kith } } }) },
    subagent: { complete: async (request) => asked.push(request) && { text: request.message } },
  };
  const echo = (prompt) => completions({ runtime })("work")({ prompt, max_tokens: 10, timeout_ms: 180_000 });
  await echo("one");
  kith.subagent = { allowModelOverride: true };
  await echo("two");
  assert.deepEqual(
    asked.map(({ agentId, model, timeoutMs }) => [agentId, model, timeoutMs]),
    [
      ["work", undefined, 180_000],
      ["work", "cheap/small", 180_000],
    ],
  );
  await assert.rejects(echo(" \n"), /empty/);
  await assert.rejects(echo("and on ".repeat(50)), /limit/);
});

test("a completion is admitted after the reload that started Kith has ended", async () => {
  const { currentRootWork } = globalThis[Symbol.for("openclaw.gatewayWorkAdmissionState")];
  const runtime = {
    config: { current: () => ({}) },
    subagent: { complete: async () => ({ text: currentRootWork.getStore().released ? "refused" : "admitted" }) },
  };
  const complete = await runDetachedWebhookWork(async () => completions({ runtime })("main"));
  await setImmediate();
  assert.deepEqual(await complete({ prompt: "hello", max_tokens: 10 }), { text: "admitted" });
});

test("the configuration's tool rules and access groups are read", () => {
  const hiddenBy = (tools) => hostFacts({ tools }).tools_hidden_by;
  assert.equal(hiddenBy({ profile: "minimal" }), "tools.profile");
  assert.equal(hiddenBy({ profile: "minimal", alsoAllow: ["kith"] }), "");
  assert.equal(hiddenBy({ allow: ["read"] }), "tools.allow");
  assert.equal(hiddenBy({ deny: ["kith_*"] }), "tools.deny");
  const accessGroups = { me: { type: "message.senders", members: { discord: ["77"] } } };
  assert.deepEqual(accessOf({ accessGroups, commands: { ownerAllowFrom: ["accessGroup:me"] } }).owners, ["discord:77"]);
});
