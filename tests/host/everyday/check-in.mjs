import assert from "node:assert/strict";
import { test } from "node:test";

export function checkInTests(world) {
  test("a check-in that nobody asked for is delivered with consent, and answered", async () => {
    await world.useTool("kith_setup", {
      proactive_care: true,
      quiet_hours_start: "00:00",
      quiet_hours_end: "00:00",
      "temporal_guard.newer_interaction_minutes": 0,
    });
    const item = { action: "add", kind: "watchful_state", text: "I have been so anxious", when: "in 8 seconds" };
    assert.match(await world.useTool("kith_track", item), /inferred/);
    await world.delivered(/I have been so anxious/);
    assert.match(await world.say("/care why"), /check-ins are on/);
    await world.say("I'm feeling much better now, all good");
    assert.match(world.context(), /you sent them: .*anxious.*Closed/s);
  });

  test("a death ends the check-in about the operation, and the agent is told to be gentle", async () => {
    await world.say("my grandpa has his hip surgery on 3 June");
    assert.match(await world.say("/care list"), /hip surgery/);
    await world.say("he died this morning");
    assert.match(world.context(), /hard time/);
    assert.doesNotMatch(await world.say("/care list"), /hip surgery/);
    await world.say("false alarm, he's alive");
    assert.doesNotMatch(world.context(), /hard time/);
  });
}
