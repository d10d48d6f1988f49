import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { listen } from "../../../scripts/lib/gateway.ts";
import { STRANGER } from "../world.mjs";

export function repeatsTests(world) {
  test("a calendar that the user names is fetched through a redirect, and its address stays out of the log", async (t) => {
    const day = new Date(Date.now() + 2 * 86_400_000).toISOString().slice(0, 10).replaceAll("-", "");
    const ics = `BEGIN:VCALENDAR\nBEGIN:VEVENT\nDTSTART;VALUE=DATE:${day}\nSUMMARY:Open day\nEND:VEVENT\nEND:VCALENDAR\n`;
    const { server, port } = await listen((request, response) =>
      request.url === "/moved" ? response.end(ics) : response.writeHead(302, { location: "/moved" }).end(),
    );
    t.after(() => server.close().closeAllConnections());
    const source = `http://127.0.0.1:${port}/private-5f1c9a7e3b2d4c6a8e0f1a2b/basic.ics`;
    assert.match(await world.useTool("kith_calendar", { action: "add", source }), /has just typed/);
    assert.match(await world.useTool("kith_calendar", { action: "add" }, { words: `add ${source}` }), /events: 1/);
    assert.match(await world.say("/care agenda"), /Open day/);
    assert.doesNotMatch(world.gateway.log, /5f1c9a7e/);
  });

  test("a repeat survives a kill, and its Done button closes one occurrence", async () => {
    const due = Math.ceil((Date.now() + 20_000) / 60_000) * 60_000;
    const added = await world.useTool("kith_track", {
      action: "add",
      text: "take the iron tablet",
      repeat: "FREQ=DAILY",
      when: new Date(due).toISOString(),
    });
    assert.match(added, /repeats, next/);
    // This also lets the turn above end. The host would run a turn that a kill cut short again.
    assert.match(await world.say("/care status"), /iron tablet/);
    await world.gateway.stop("SIGKILL");
    await sleep(Math.max(0, due - Date.now()));
    await world.start();
    // Left to itself, the host would put an overdue job off for two minutes.
    await world.delivered(/Reminder.*iron tablet/, 90);
    const done = world.buttons.find((button) => button.text === "Done");
    assert.match(await world.press(done, STRANGER), /only its owner/);
    assert.match(await world.press(done), /Done for this time: take the iron tablet · repeats, next/);
    const standing = await world.say("/care list");
    assert.match(standing, /take the iron tablet · repeats, next/);
    assert.match(await world.press(done), /Nothing was changed/);
    assert.equal(await world.say("/care list"), standing);
    await world.say("did I take the iron tablet today?");
    await world.gateway.until(() => /Record: .* done/.test(world.context()), 30, "the record in the agent's context");
    assert.equal(world.count(/^Reminder/), 1);
  });

  test("a wish to resume a paused repeat reaches the agent, whatever the user calls it", async () => {
    const [, number] = /#(\d+) take the iron tablet/.exec(await world.say("/care list"));
    assert.match(await world.say(`/care pause ${number}`), /paused until you resume it/);
    await world.say("feeling better, you can switch the supplement ones back on");
    const offered = new RegExp(`resume a reminder.*kith_${number} `);
    await world.gateway.until(() => offered.test(world.context()), 30, "the paused repeat in the agent's context");
    assert.match(await world.useTool("kith_track", { action: "reopen", id: `kith_${number}` }), /repeats, next/);
  });
}
