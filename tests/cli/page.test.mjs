// The page as people use it: in Chromium, on the real engine. tests/host/page.test.mjs has it inside the Control UI.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { liveSampleLife } from "../host/sample-life.mjs";
import { PageStandIn } from "./page-stand-in.mjs";

const HOSTILE = `</script><img src=x onerror="document.title='run'"> {words} $& <b>bold</b>`;
const TABS = ["today", "plans", "memory", "activity", "relationship", "profile", "claworld", "settings"];

const root = mkdtempSync(join(tmpdir(), "kith-page-"));
const site = new PageStandIn();
const newHome = () => mkdtempSync(join(root, "home-"));
const lived = newHome();
/** The browser's tab, and the part of it that holds the page. */
let tab;
let kith;

before(async () => {
  const started = site.start();
  liveSampleLife(lived);
  await started;
});
beforeEach(() => site.use(newHome()));
afterEach(async () => {
  await site.closeTabs();
  assert.deepEqual(site.faults.splice(0), []);
});
after(async () => {
  await site.stop();
  rmSync(root, { recursive: true });
});

const control = (name) => kith.getByRole("button", { name, exact: typeof name === "string" });
const press = (name) => control(name).click();
const sees = (text, where = kith) => where.getByText(text).filter({ visible: true }).first().waitFor();
const told = (text) => sees(text, kith.getByRole("status"));
const dialog = () => kith.getByRole("dialog");
const field = (label) => dialog().getByLabel(label, { exact: true });
const row = (text) => kith.locator(".rows > li").filter({ hasText: text });
const gone = (text) => row(text).waitFor({ state: "detached" });
const hasFocus = (element) => element.and(kith.locator(":focus")).waitFor();
const remind = (text, when) => site.call("kith_track", { action: "add", text, when });
const section = async (name) => (await site.call("kith_overview", { sections: [name] })).result[name];
const openPlans = async () => (await section("followups")).rows;

function useSampleLife() {
  const home = newHome();
  cpSync(lived, home, { recursive: true });
  return site.use(home);
}

async function open(options) {
  tab = await site.open(options);
  kith = options?.frame ? tab.frameLocator("iframe") : tab;
}

async function visit(name) {
  await kith.locator(`[role=tab]#${name}`).click();
  const panel = kith.locator(`[role=tabpanel][aria-labelledby=${name}]`);
  await panel.waitFor();
  assert.deepEqual(await panel.getByRole("alert").allTextContents(), [], name);
  return panel;
}

async function openAt(name, options) {
  await open(options);
  return visit(name);
}

async function save(label, value) {
  await field(label).fill(value);
  await press(/^(Save|保存)$/);
}

async function search(words) {
  await kith.getByRole("searchbox").fill(words);
  await kith.getByRole("searchbox").press("Enter");
}

test("a double tap closes one reminder, which can be undone and reopened", async () => {
  await remind("feed the cat", "in 2 days");
  await remind("pay the rent", "in 3 days");
  await openAt("plans", { waits: true });
  await control("Done: feed the cat").scrollIntoViewIfNeeded();
  const { x, y } = await control("Done: feed the cat").boundingBox();
  // The second tap comes at the worst moment: just when the next row has moved up.
  const secondTapHits = tab.evaluate(
    ([x, y]) =>
      new Promise((done) => {
        const root = document.querySelector("body > div").shadowRoot;
        const look = () =>
          root.querySelectorAll(".rows > li").length === 1 &&
          setTimeout(() => done(root.elementFromPoint(x, y).localName), 100);
        new MutationObserver(look).observe(root, { childList: true, subtree: true });
      }),
    [x + 5, y + 5],
  );
  await tab.mouse.dblclick(x + 5, y + 5);
  assert.equal(await secondTapHits, "div");
  await told("Done: feed the cat");
  assert.deepEqual(
    (await openPlans()).map((plan) => plan.text),
    ["pay the rent"],
  );
  await press("Undo");
  await row("feed the cat").waitFor();

  await press("More: pay the rent");
  await press("Call it off");
  await gone("pay the rent");
  await press("Closed");
  await press("Reopen: pay the rent");
  await sees("Nothing has been closed");
  assert.equal((await openPlans()).length, 2);
});

test("a row that has changed elsewhere is not acted on, and the page keeps itself fresh", async () => {
  await remind("book the ferry", "in 2 days");
  await open();
  await tab.clock.install();
  await tab.reload();
  await visit("plans");
  await site.call("kith_command", { text: "/care snooze 1 in 5 days" });
  await press("Done: book the ferry");
  await told("That has changed since it was shown");
  assert.equal((await openPlans()).length, 1);
  await remind("wax the skis", "in 4 days");
  await tab.clock.fastForward(20_000);
  await row("wax the skis").waitFor();
});

test("the form adds and edits plans, and a snooze never brings one forward", async () => {
  await openAt("plans");
  await press("Add a plan");
  await press("Save");
  await hasFocus(field("What").and(kith.locator("[aria-invalid=true]")));
  await field("What").fill("physio exercises");
  await save("When", "sometime");
  await sees("I can't read “sometime”", dialog().locator(".field").nth(1));
  await field("Repeat").selectOption("Every day");
  await save("When", "tomorrow 8am");
  await told(/physio exercises · repeats/);
  await kith
    .locator(".week")
    .getByRole("button", { name: /08:00.*physio/ })
    .nth(4)
    .waitFor();

  await press("Add a plan");
  await field("What").fill("eye test");
  await field("Remind me").selectOption("An hour before");
  await save("When", "2099-03-04 15:00");
  await told(/takes place .*15:00; reminding .*14:00/);
  await press("More: eye test");
  await press("Edit");
  await save("When", "2099-03-05 11:00");
  await told(/takes place .*5 Mar.*11:00; reminding .*10:00/);

  await press("More: physio exercises");
  await press("Edit");
  await save("Times of day", "8am, teatime-ish");
  await hasFocus(field("Times of day").and(kith.locator("[aria-invalid=true]")));
  await save("Times of day", "8am and 8pm");
  await told(/08:00 \/ .*20:00 \/ .*08:00/);
  await press("More: physio exercises");
  await press("Edit");
  assert.equal(await field("Times of day").inputValue(), "08:00, 20:00");
  await field("Repeat").selectOption("Every two weeks");
  await save("Times of day", "7:30, 13:00, 9pm");
  await told(/07:30 \/ .*13:00 \/ .*21:00/);
  await press("More: physio exercises");
  await press("Edit");
  assert.equal(await dialog().getByText("As it is now").count(), 0);
  await field("Repeat").selectOption("Never");
  await field("Times of day").waitFor({ state: "hidden" });
  await press("Cancel");

  await remind("renew the lease", "2098-06-01T09:00");
  await press("Refresh");
  await press("Snooze: renew the lease");
  await sees(/At present: .*1 Jun 2098/, dialog());
  await press("A day later");
  await press("Save");
  await told(/2 Jun 2098.*09:00/);
});

test("an event of the user's calendar stands in the week, and can be given a reminder", async () => {
  const day = new Date(Date.now() + 2 * 86_400_000).toISOString().slice(0, 10);
  const event = `UID:a\nSUMMARY:choir\nLOCATION:Town hall\nDTSTART:${day.replaceAll("-", "")}T183000Z`;
  const file = join(root, "town.ics");
  writeFileSync(file, `BEGIN:VCALENDAR\nBEGIN:VEVENT\n${event}\nEND:VEVENT\nEND:VCALENDAR\n`);
  await site.call("kith_command", { text: `/care calendar add ${file}` });
  await remind("iron a shirt", `${day}T17:00`);
  await openAt("plans");
  const entries = kith.locator(".week button");
  assert.deepEqual(await entries.allTextContents(), ["17:00iron a shirt", "18:30choir"]);
  await entries.last().click();
  await sees("Town hall", dialog());
  await press("Remind me of it");
  await field("Remind me").selectOption("An hour before");
  await press("Save");
  await told(/choir · takes place .*18:30; reminding .*17:30/);
});

test("a long list is counted, searched and paged, and keeps its place over a reload", async () => {
  for (let n = 0; n < 51; n++) await remind(`box ${n}`, "2099-01-01T09:00");
  await openAt("plans");
  await sees("1–50 of 51");
  await press("Next page");
  await sees("51–51 of 51");
  await tab.reload();
  await press("Previous page");
  await sees("1–50 of 51");
  assert.ok((await kith.getByRole("searchbox").boundingBox()).y > 0);
  await press("Next page");
  await press("Done: box 50");
  await sees("1–50 of 50");
  await search("ox 17");
  await sees("1–1 of 1");
});

test("a note is found by part of a word, edited whole, pinned and erased", async () => {
  const text = `Sourdough recipe\nFeed the starter.\n${"Fold and rest. ".repeat(250)}Bake.`;
  await site.call("kith_remember", { text });
  await site.call("kith_remember", { text: "Noor keeps bees", about: ["Noor"] });
  await openAt("memory");
  assert.equal(await kith.locator("details li").count(), 0);
  await kith.locator("summary", { hasText: "Noor" }).click();
  await sees("Noor keeps bees", kith.locator("details"));
  await search("ourdo");
  await sees("1–1 of 1");
  await press(/^Edit: Sourdough/);
  await field("What is true").press("ControlOrMeta+End");
  await tab.keyboard.type("\nCool.");
  await press("Save");
  await told("Saved.");
  assert.ok((await section("memory")).rows.some((note) => note.text === `${text}\nCool.`));
  await press("Undo");
  await gone("Cool.");
  await press(/^Unpin: Sourdough/);
  await press(/^Pin: Sourdough/);
  await told("Pinned");
  await press("Delete: Noor keeps bees");
  await dialog().getByRole("button", { name: "Delete" }).click();
  await told("Deleted: Noor keeps bees");
  await sees("The people whom you talk about gather here");
});

test("what was understood can be undone, and a boundary and a gentle time ended", async () => {
  await useSampleLife();
  await site.call("kith_mood", { level: "blow" });
  await openAt("activity");
  await sees("Kith's rules", row("Boundary set"));
  await sees("first undo the later change", row("Done for this time").last());
  await press(/^Undo: .*grant report/);
  await sees("Undone", row("grant report"));
  assert.ok(!(await section("memory")).rows.some((note) => note.text.includes("grant report")));
  await press(/^Lift: /);
  await press(/^End: Kith is being gentle/);
  await sees("When you ask for fewer messages");
  await press("Held back");
  await sees("held for your quiet hours");
  await visit("today");
  await press("Done: call the dentist");
  await told("Done: call the dentist");
  await visit("relationship");
  await site.call("kith_companion", { action: "schedule", types: ["dinner"] });
  await kith.getByRole("switch", { name: "Lunch greeting" }).click();
  await told("That has changed since it was shown");
  await kith.getByRole("switch", { name: "Dinner greeting", checked: true }).waitFor();
  await kith.getByRole("switch", { name: "Lunch greeting" }).click();
  await kith.getByRole("switch", { name: "Lunch greeting", checked: true }).waitFor();
  await press("Turn companion mode off");
  await sees("Companion mode is off");
  await press("Undo");
  await sees("Days together");
  await visit("profile");
  await press("Change: Most active at");
  await field("Most active at").selectOption("21:00");
  await press("Save");
  await sees("As you set it");
  await press("Forget: gmail");
  await dialog().getByRole("button", { name: "Forget" }).click();
  await sees("No style has been learned");
  await visit("activity");
  await kith.getByLabel("Language").selectOption("繁體中文");
  await sees(/^已設提醒：renew my passport · .*日（週.）09:00$/);
});

test("a new user sets Kith up in Chinese", async () => {
  await open({ locale: "zh-CN", timezoneId: "Asia/Taipei" });
  await press("改用 Asia/Taipei");
  await told("时区 → Asia/Taipei");
  await control("改用 Asia/Taipei").waitFor({ state: "detached" });
  await visit("settings");
  await press(/: 时区$/);
  await control("用浏览器的时区：Asia/Taipei").waitFor();
  await save("时区", "月球");
  await sees("不认识“月球”", dialog());
  await save("时区", "北京");
  await told("时区 → Asia/Shanghai");
  await press(/: 入睡时间$/);
  await save("入睡时间", "晚上11点半");
  await told("入睡时间 → 23:30");
  await press(/: 入睡时间$/);
  await save("入睡时间", "");
  await control("未设置: 入睡时间").waitFor();
  assert.match((await site.call("kith_command", { text: "/care list" })).result.text, /\p{Script=Han}/u);
});

test("the page that only views gives commands in its own language, and keeps its place over a reload", async () => {
  await remind("寄包裹", "in 2 days");
  await openAt("plans", { frame: true, locale: "zh-TW" });
  await press("完成: 寄包裹");
  await sees("實驗室 → 自訂外掛程式介面", dialog());
  assert.equal(await dialog().locator(".command").inputValue(), "/care 完成 1");
  await tab.keyboard.press("Escape");
  await visit("today");
  await press("改用中文");
  await site.call("kith_command", { text: await dialog().locator(".command").inputValue() });
  assert.equal((await site.call("kith_overview", { sections: [] })).result.language, "zh-TW");

  await tab.keyboard.press("Escape");
  await kith.getByLabel("語言").selectOption("English");
  await sees("View only");
  await visit("plans");
  const kept = tab.waitForResponse((response) => response.status() === 204 && response.url().includes("ferry"));
  await search("ferry");
  await kept;
  await tab.reload();
  await sees("No plan fits");
  assert.equal(await kith.getByRole("searchbox").inputValue(), "ferry");
});

test("the keyboard reaches the tabs and the actions, and keeps its place", async () => {
  await openAt("today");
  await tab.keyboard.press("ArrowLeft");
  await hasFocus(kith.getByRole("tab", { name: "Settings", selected: true }));
  await tab.keyboard.press("Tab");
  await tab.keyboard.press("Enter");
  await hasFocus(field("Time zone"));
  await tab.keyboard.press("ControlOrMeta+a");
  await tab.keyboard.type("Tokyo\n");
  await hasFocus(control("Asia/Tokyo: Time zone"));
  await tab.keyboard.press("Alt+z");
  await control("UTC: Time zone").waitFor();
});

test("with nothing kept, each section says what would fill it", async () => {
  await open();
  for (const name of TABS.filter((each) => each !== "settings"))
    assert.match(await (await visit(name)).locator(".empty p").first().textContent(), /\w+ \w+/, name);
});

test("on a phone, every section fits in each language, and hostile text stays text", async () => {
  await useSampleLife();
  await remind(HOSTILE, "in 3 hours");
  await site.call("kith_remember", { text: HOSTILE });
  for (const [locale, frame] of [
    ["en", true],
    ["zh-CN", false],
    ["zh-TW", false],
  ]) {
    await open({
      locale,
      frame,
      viewport: { width: 360, height: 740 },
      hasTouch: true,
      colorScheme: "dark",
    });
    assert.match(await kith.getByRole("tablist").evaluate((strip) => getComputedStyle(strip).maskImage), /gradient/);
    for (const name of TABS) {
      const panel = await visit(name);
      assert.ok(await panel.evaluate((element) => element.scrollWidth <= element.clientWidth), `${locale} ${name}`);
      if (name === "plans") assert.ok((await panel.locator(".primary").boundingBox()).y < 370, "adding is in view");
      if (TABS.indexOf(name) < 3) await panel.locator(".title").getByText(HOSTILE, { exact: true }).waitFor();
      assert.equal(await panel.locator("img, .title *").count(), 0);
    }
    await site.closeTabs();
  }
});
