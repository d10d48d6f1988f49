import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { World } from "./world.mjs";

const world = new World();
before(() => world.open());
after(() => world.close());

test("a repeat survives a kill, and done closes one occurrence", async () => {
  const due = Math.ceil((Date.now() + 15_000) / 60_000) * 60_000;
  const added = await world.useTool("kith_track", {
    action: "add",
    text: "take the iron tablet",
    repeat: "FREQ=DAILY",
    when: new Date(due).toISOString(),
  });
  assert.match(added, /repeats, next/);
  await world.gateway.stop("SIGKILL");
  await sleep(Math.max(0, due - Date.now()));
  await world.start();
  await world.delivered(/iron tablet/, 90);
  assert.match(await world.say("/care done"), /Done for this time: take the iron tablet · repeats, next/);
  await world.say("did I take the iron tablet today?");
  await world.gateway.until(() => /Record: .* done/.test(world.context()), 30, "the record in the agent's context");
  assert.equal(world.sent.filter((message) => /^Reminder/.test(message.text)).length, 1);
});
