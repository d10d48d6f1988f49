import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { openWebChat } from "../../../scripts/lib/webchat.ts";
import { kith } from "../../support/cli.mjs";
import { GROUP, OWNER, STRANGER } from "../world.mjs";

/** This has to come first, since the host remembers that a session was last used from Telegram. */
export function webChatTests(world) {
  test("a WebChat-only user gets their reminder", async () => {
    const unasked = [];
    const chat = await openWebChat(world.gateway, (text) => unasked.push(text));
    try {
      await chat.say("10秒后提醒我收衣服");
      await world.gateway.until(() => unasked.length > 0, 90, "the reminder");
      assert.deepEqual(unasked, ["提醒你：收衣服"]);
    } finally {
      chat.close();
    }
  });
}

export function continuityTests(world) {
  test("a reminder arrives in built-in words when the model leaks", async () => {
    await world.say("Remind me in 15 seconds to water the fern");
    assert.match(world.context(), /Reminder set for .*«water the fern»/);
    assert.deepEqual(await world.delivered(/Reminder.*fern/), { chat: OWNER, text: "Reminder: water the fern" });
  });

  test("strangers and groups get no capture, context, tool or command", async () => {
    await world.say("Remind me in 3 days to renew the lease");
    for (const who of [{ from: STRANGER }, { chat: GROUP }]) {
      const told = await world.useTool(
        "kith_track",
        { action: "list" },
        { words: "Remind me in 5 seconds to walk the ferret", ...who },
      );
      assert.match(told, /only its owner/);
      assert.equal(world.context(), "");
      assert.doesNotMatch(await world.say("/care status", who), /lease/);
    }
    assert.doesNotMatch(await world.say("/care list"), /ferret/);
  });

  test("the agent's tool call sets a reminder, which the model words", async () => {
    world.complete = () => "Time to stir the soup!";
    assert.match(
      await world.useTool("kith_track", { action: "add", text: "stir the soup", when: "in 12 seconds" }),
      /delegated_task/,
    );
    await world.delivered(/Time to stir the soup!/);
    const outcome = () =>
      JSON.parse(kith(["--home", world.gateway.state, "--json", "status"]).stdout).result.sent[0].outcome;
    await world.gateway.until(() => outcome() === "delivered", 30, "the host's report");
  });

  test("the agent's own intercept_message changes nothing", async () => {
    await world.useTool(
      "intercept_message",
      { text: "remind me about the boiler on Friday" },
      { words: "Remind me on Friday to service the boiler" },
    );
    assert.equal((await world.say("/care list")).match(/boiler/g).length, 1);
  });

  test("a thread survives /new", async () => {
    await world.say("Which tent would you take to Iceland?");
    await world.say("/new");
    await world.say("hi");
    assert.match(world.context(), /new session.*Iceland/s);
  });

  test("Kith's notes are taken out of a reply", async () => {
    world.chat = () => "<kith>\nprivate\n</kith>\nAll set (kith_2).";
    assert.equal(await world.say("thanks"), "All set.");
    world.chat = () => "ok";
  });

  test("a reload keeps one engine, and what the command line wrote is delivered", async () => {
    world.complete = () => "NO_REPLY";
    assert.equal((await world.gateway.openclaw("plugins", "reload", "kith")).code, 0);
    const added = await world.gateway.openclaw(
      "kith",
      "call",
      "kith_track",
      JSON.stringify({ action: "add", text: "oil the hinge", when: "in 5 seconds" }),
    );
    assert.equal(added.code, 0, added.output);
    await world.delivered(/oil the hinge/);
    await world.say("Remind me in 5 seconds to fold the towels");
    await world.delivered(/fold the towels/);
    await sleep(3000);
    for (const pattern of [/Reminder.*fern/, /oil the hinge/, /fold the towels/]) assert.equal(world.count(pattern), 1);
    assert.equal(world.count(/NO_REPLY|think>|ferret/), 0);
  });

  test("a send that the channel refuses is set to be tried again", async () => {
    let refused = false;
    world.complete = () => "";
    world.refuses = (text) => {
      const isTheReminder = text === "Reminder: descale the kettle";
      refused ||= isTheReminder;
      return isTheReminder;
    };
    await world.say("Remind me in 5 seconds to descale the kettle");
    await world.gateway.until(() => refused, 60, "the attempt");
    await world.gateway.until(
      async () => /try again/.test(await world.say("/care why")),
      30,
      "the retry to be planned",
    );
  });

  test("the doctor finds the installation sound, and the log holds no message text", async () => {
    const { code, output } = await world.gateway.openclaw("kith", "doctor");
    assert.equal(code, 0, output);
    assert.match(output, /hook\.before_agent_reply: Last fired/);
    assert.doesNotMatch(world.gateway.log, /kith:.*(fern|lease|interview)/);
  });
}
