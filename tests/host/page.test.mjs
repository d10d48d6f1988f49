// Kith's tab inside the real Control UI: first as the read-only frame, then as the native page.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { ControlUi } from "./control-ui.mjs";
import { liveSampleLife } from "./sample-life.mjs";
import { World } from "./world.mjs";

const HOSTILE = `</script><img src=x onerror="document.title='run'"> {words} $& <b>bold</b>`;
const TABS = ["today", "followups", "messages", "relationship", "memory", "profile", "claworld", "settings"];

const world = new World();
const ui = new ControlUi(world.gateway);
let tab;
let kith;

before(async () => {
  liveSampleLife(world.gateway.state);
  await world.open();
  await world.useTool("kith_track", { action: "add", text: HOSTILE, when: "in 3 hours" });
  await world.useTool("kith_remember", { text: HOSTILE });
  tab = await ui.open({ permissions: ["clipboard-read"] });
  kith = frameOf(tab);
});

after(async () => {
  await ui.close();
  await world.close();
});

const frameOf = (browserTab) => browserTab.frameLocator(".plugin-tab-embed__frame");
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

async function search(words) {
  await kith.getByRole("searchbox").fill(words);
  await kith.getByRole("searchbox").press("Enter");
}

async function keepsHostileTextAsText() {
  for (const name of ["today", "followups", "memory"]) {
    const panel = await visit(name);
    await panel.locator(".title").getByText(HOSTILE, { exact: true }).waitFor();
    assert.equal(await panel.locator("img, .title *").count(), 0);
  }
}

test("the page needs the Gateway's authentication, and its address only reads", async () => {
  const headers = { authorization: `Bearer ${world.gateway.token}` };
  const get = (request, options) =>
    fetch(`${ui.origin}/plugins/kith/page?${new URLSearchParams({ request })}`, options);
  assert.equal((await get("{}")).status, 401);
  assert.equal((await get("{}", { headers, method: "POST" })).status, 405);
  assert.equal((await get("[", { headers })).status, 400);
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
    today: ["View only", "Quiet hours 23:00–07:00", "call the dentist", "water the ferns"],
    followups: ["renew my passport"],
    messages: ["sent, because you asked for it", "held for your quiet hours"],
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
  await keepsHostileTextAsText();
});

test("an action in the frame shows a command, which works in the chat", async () => {
  await visit("followups");
  await press("Snooze: pick up the parcel");
  await press("tomorrow 9am");
  const snooze = await command();
  assert.match(snooze, /^\/care snooze \d+ tomorrow 9am$/);
  await press("Copy command");
  await sees("Copied");
  assert.equal(await tab.evaluate(() => navigator.clipboard.readText()), snooze);
  await press("Close");
  assert.match(await world.say(snooze), /^Moved to .* 09:00: pick up the parcel/);

  await visit("memory");
  await search("lido");
  await kith.getByText("I am allergic to peanuts").waitFor({ state: "detached" });
  await press("Edit: I swim on Tuesdays");
  await dialog().getByLabel("What is true").fill("I swim on Fridays at the lido");
  assert.match(await world.say(await command()), /^Corrected/);
  await press("Close");
  await press("Refresh");
  await press("History: I swim on Fridays");
  await sees("No longer true", kith.getByRole("listitem").filter({ hasText: "I swim on Tuesdays" }));
});

test("the keyboard reaches the tabs and the actions, and keeps its place", async () => {
  const hasFocus = (control) => control.and(kith.locator(":focus")).waitFor();
  await visit("today");
  await tab.keyboard.press("ArrowLeft");
  await hasFocus(kith.getByRole("tab", { name: "Settings", selected: true }));
  await tab.keyboard.press("Tab");
  await tab.keyboard.press("Enter");
  await hasFocus(dialog().getByLabel("Time zone"));
  await tab.keyboard.press("ControlOrMeta+a");
  await tab.keyboard.type("Asia/Tokyo");
  assert.equal(await command(), "/care set timezone Asia/Tokyo");
  await tab.keyboard.press("Escape");
  await hasFocus(kith.getByRole("button", { name: /: Time zone$/ }));

  await visit("memory");
  await search("peanuts");
  await kith.getByText("grant report").waitFor({ state: "detached" });
  await hasFocus(kith.getByRole("searchbox"));
});

test("on a phone, in Chinese and in the dark, every section fits", async () => {
  const phone = await ui.open({
    viewport: { width: 360, height: 740 },
    hasTouch: true,
    locale: "zh-CN",
    colorScheme: "dark",
  });
  const frame = frameOf(phone);
  await sees("免打扰 23:00–07:00", frame);
  for (const name of TABS) {
    const panel = await visit(name, frame);
    assert.ok(await panel.evaluate((element) => element.scrollWidth <= element.clientWidth), name);
  }
  const surface = frame.locator(".card").first();
  assert.equal(await surface.evaluate((card) => getComputedStyle(card).backgroundColor), "rgb(22, 25, 32)");
  await frame.getByLabel("语言").selectOption("zh-TW");
  await frame.getByRole("tab", { name: "設定", selected: true }).waitFor();
  await phone.context().close();
});

test("once the operator allows the native page, its actions write", async () => {
  ui.allowNativePage();
  kith = tab.locator("openclaw-plugin-page");
  await keepsHostileTextAsText();
  assert.equal(await kith.getByText("View only").count(), 0);

  await press("Delete: I am allergic to peanuts");
  await dialog().getByRole("button", { name: "Delete" }).click();
  await kith.getByRole("listitem").filter({ hasText: "peanuts" }).waitFor({ state: "detached" });
  assert.match(await world.say("/care notes peanuts"), /^No note fits/);

  await visit("followups");
  await press("Done: water the ferns");
  await sees("Done: water the ferns", kith.getByRole("status"));
  await press("Snooze: renew my passport");
  await dialog().getByLabel("Until when").fill("whenever");
  await press("Save");
  await sees("I can't read “whenever”", dialog());
  await dialog().getByLabel("Until when").clear();
  await tab.keyboard.type("tomorrow 11:11am\n");
  await sees(/Moved to .*11:11/);

  await visit("settings");
  await kith.getByRole("switch", { name: "Ask how things went" }).click();
  await kith.getByRole("switch", { name: "Ask how things went", checked: false }).waitFor();
  const status = await world.say("/care status");
  assert.match(status, /check-ins off/);
  assert.doesNotMatch(status, /water the ferns/);
  assert.match(await world.say("/care list"), /renew my passport · .*11:11/);
});

test("with nothing kept, each section says what would fill it", async () => {
  await world.say("/care forget");
  assert.match(await world.say("/care forget confirm"), /is gone/);
  for (const name of TABS.filter((each) => each !== "settings")) {
    const panel = await visit(name);
    assert.match(await panel.locator(".empty p").first().textContent(), /\w+ \w+/, name);
  }
  await visit("relationship");
  await press(/^Tsundere/);
  await sees("The charts begin with your next message.");
  assert.deepEqual(ui.faults, []);
});
