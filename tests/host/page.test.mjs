// Kith's tab inside the real Control UI: first as the read-only frame, then as the native page.
// tests/cli/page.test.mjs covers what the page does.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { ControlUi } from "./control-ui.mjs";
import { liveSampleLife } from "./sample-life.mjs";
import { World } from "./world.mjs";

const TABS = ["today", "plans", "memory", "activity", "relationship", "profile", "claworld", "settings"];

const world = new World();
const ui = new ControlUi(world.gateway);
let tab;
let kith;

before(async () => {
  liveSampleLife(world.gateway.state);
  await world.open();
  tab = await ui.open({ permissions: ["clipboard-read"] });
  kith = tab.frameLocator(".plugin-tab-embed__frame");
});

after(async () => {
  await ui.close();
  await world.close();
});

const press = (name) => kith.getByRole("button", { name }).click();
const sees = (text, where = kith) => where.getByText(text).filter({ visible: true }).first().waitFor();
const dialog = () => kith.getByRole("dialog");
const command = () => dialog().getByLabel("Chat command").inputValue();

async function visit(name, where = kith) {
  await where.locator(`[role=tab]#${name}`).click();
  const panel = where.locator(`[role=tabpanel][aria-labelledby=${name}]`);
  await panel.waitFor();
  assert.deepEqual(await panel.getByRole("alert").allTextContents(), [], name);
  return panel;
}

test("the page needs the Gateway's authentication, and its address only reads", async () => {
  const headers = { authorization: `Bearer ${world.gateway.token}` };
  const get = (request, options) =>
    fetch(`${ui.origin}/plugins/kith/page?${new URLSearchParams({ request })}`, options);
  assert.equal((await get("{}")).status, 401);
  assert.equal((await get("{}", { headers, method: "POST" })).status, 405);
  assert.equal((await get("[", { headers })).status, 400);
  assert.equal((await fetch(`${ui.origin}/plugins/kith/page?place=[`, { headers })).status, 400);
  assert.match(await (await get('{"agent": "other"}', { headers })).text(), /no such agent/);
  assert.match(await (await get('{"person": "guest"}', { headers })).text(), /person is not a known field/);
  const page = await get("{}", { headers });
  assert.match(await page.text(), /pick up the parcel/);
  assert.match(page.headers.get("content-security-policy"), /^default-src 'none'; script-src 'nonce-[\w-]+';/);
  assert.equal(page.headers.get("access-control-allow-origin"), null);
});

test("the frame shows every section at once", async () => {
  await tab.getByRole("link", { name: "Kith" }).waitFor();
  const expected = {
    today: ["View only", "Quiet hours 23:30–07:30", "call the dentist", "water the ferns"],
    plans: ["renew my passport"],
    activity: ["Kith's rules", "my old landlord"],
    relationship: ["The sourdough starter has its own alarm"],
    memory: ["I am allergic to peanuts"],
    profile: ["Usual mood", "gmail: measured"],
    claworld: ["Claworld is off"],
    settings: ["You wake at"],
  };
  for (const name of TABS) {
    await visit(name);
    for (const text of expected[name]) await sees(text);
  }
  const panel = await visit("relationship");
  await panel.getByRole("img", { name: /^Over 37 days, \d+ of your messages sounded happy and 1\d low/ }).waitFor();
  await panel.getByRole("img", { name: /warmth was \d\d% at its lowest. It is 100% now/ }).waitFor();
});

test("an action in the frame shows a command, which works in the chat", async () => {
  await visit("plans");
  await press("Snooze: pick up the parcel");
  await dialog().getByLabel("Until when").fill("tomorrow 9am");
  const snooze = await command();
  assert.match(snooze, /^\/care snooze \d+ tomorrow 9am$/);
  await press("Copy command");
  await sees("Copied");
  assert.equal(await tab.evaluate(() => navigator.clipboard.readText()), snooze);
  await dialog().getByRole("button", { name: "Close" }).click();
  assert.match(await world.say(snooze), /^Moved to .* 09:00: pick up the parcel/);

  await visit("memory");
  await kith.getByRole("searchbox").fill("lido");
  await kith.getByRole("searchbox").press("Enter");
  await sees("1–1 of 1");
  await press("Edit: I swim on Tuesdays");
  await dialog().getByLabel("What is true").fill("I swim on Fridays at the lido");
  assert.match(await world.say(await command()), /^Corrected/);
  await press("Close");
  await press("Refresh");
  await press("History: I swim on Fridays");
  await sees("No longer true", kith.getByRole("listitem").filter({ hasText: "I swim on Tuesdays" }));
});

test("the frame wears the Control UI's theme, and keeps its place over a reload", async () => {
  const kept = tab.waitForResponse((response) => response.status() === 204 && response.url().includes("settings"));
  await visit("settings");
  await kept;
  await tab.emulateMedia({ colorScheme: "dark" });
  await ui.reload(tab);
  await sees("You wake at");
  const surface = kith.locator(".card").first();
  assert.equal(await surface.evaluate((card) => getComputedStyle(card).backgroundColor), "rgb(22, 25, 32)");
});

test("once the operator allows the native page, its actions write", async () => {
  ui.allowNativePage();
  kith = tab.locator("openclaw-plugin-page");
  await visit("plans");
  assert.equal(await kith.getByText("View only").count(), 0);
  // The command line takes seconds to start, so it runs beside the rest.
  const doctor = world.gateway.openclaw("kith", "doctor");
  await press("Done: water the ferns");
  await sees("Done: water the ferns", kith.getByRole("status"));
  assert.doesNotMatch(await world.say("/care list"), /water the ferns/);
  await visit("activity");
  await press("Undo: Done: water the ferns");
  await sees("Undone");
  assert.match(await world.say("/care list"), /water the ferns/);
  assert.match((await doctor).output, /page in the Control UI can change things/);
  assert.deepEqual(ui.faults, []);
});
