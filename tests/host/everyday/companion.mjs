import assert from "node:assert/strict";
import { test } from "node:test";

export function companionTests(world) {
  test("a user turns companion mode on, meets the persona, gets a greeting and stops them", async () => {
    world.complete = () => "Lunch exists, you know. Eat some.";
    await world.say("Turn on companion mode as tsundere");
    assert.match(world.context("system"), /your persona is Tsundere/);

    // A zone in which it is now about noon, so that the test runs at any hour.
    const offset = 12 - new Date().getUTCHours();
    const timezone = `UTC${offset < 0 ? "" : "+"}${offset}`;
    await world.useTool("kith_setup", { timezone, "temporal_guard.newer_interaction_minutes": 0 });
    const time = new Date(Date.now() + offset * 3_600_000 + 70_000).toISOString().slice(11, 16);
    await world.useTool("kith_companion", {
      action: "schedule",
      types: ["lunch"],
      type: "lunch",
      time,
      jitter_minutes: 0,
    });
    const before = world.sent.length;
    const greeting = await world.gateway.until(() => world.sent[before], 150, "the greeting");
    // About one greeting in ten is only a word or an emoji of the persona's own, for which no model is asked.
    const worded = world.requests.some((request) => JSON.stringify(request).includes("a word at lunchtime"));
    assert.ok(worded ? greeting.text.includes("Lunch exists") : greeting.text.length < 40, greeting.text);

    await world.say("stop messages");
    assert.match(await world.say("/clawmate status"), /No greetings are on/);
  });
}
