// The page as people use it: in Chromium, on the real engine. tests/host/page.test.mjs has it inside the Control UI.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { liveSampleLife, replay } from "../host/sample-life.mjs";
import { PageStandIn } from "./page-stand-in.mjs";

const HOSTILE = `</script><img src=x onerror="document.title='run'"> {words} $& <b>bold</b>`;
const TABS = ["today", "plans", "memory", "activity", "relationship", "profile", "claworld", "settings"];

const root = mkdtempSync(join(tmpdir(), "kith-page-"));
const site = new PageStandIn();
let tab;

before(() => site.start());
beforeEach(() => {
  site.home = mkdtempSync(join(root, "home-"));
});
afterEach(async () => {
  await site.closeTabs();
  assert.deepEqual(site.faults.splice(0), []);
});
after(async () => {
  await site.stop();
  rmSync(root, { recursive: true });
});

const control = (name) => tab.getByRole("button", { name, exact: typeof name === "string" });
const press = (name) => control(name).click();
const sees = (text, where = tab) => where.getByText(text).filter({ visible: true }).first().waitFor();
const told = (text) => sees(text, tab.getByRole("status"));
const dialog = () => tab.getByRole("dialog");
const field = (label) => dialog().getByLabel(label, { exact: true });
const row = (text) => tab.locator(".rows > li").filter({ hasText: text });
const gone = (text) => row(text).waitFor({ state: "detached" });
const hasFocus = (element) => element.and(tab.locator(":focus")).waitFor();
const remind = (text, when) => site.call("kith_track", { action: "add", text, when });
const section = async (name) => (await site.call("kith_overview", { sections: [name] })).result[name];
const openPlans = async () => (await section("followups")).rows;

async function visit(name) {
  await tab.locator(`[role=tab]#${name}`).click();
  const panel = tab.locator(`[role=tabpanel][aria-labelledby=${name}]`);
  await panel.waitFor();
  assert.deepEqual(await panel.getByRole("alert").allTextContents(), [], name);
  return panel;
}

async function openAt(name, options) {
  tab = await site.open(options);
  return visit(name);
}

async function save(label, value) {
  await field(label).fill(value);
  await press(/^(Save|保存)$/);
}

async function search(words) {
  await tab.getByRole("searchbox").fill(words);
  await tab.getByRole("searchbox").press("Enter");
}

test("a double tap closes one reminder, which can be undone and reopened", async () => {
  await remind("feed the cat", "in 2 days");
  await remind("pay the rent", "in 3 days");
  await openAt("plans");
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
  tab = await site.open();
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
  await hasFocus(field("What").and(tab.locator("[aria-invalid=true]")));
  await field("What").fill("physio exercises");
  await save("When", "sometime");
  await sees("I can't read “sometime”", dialog().locator(".field").nth(1));
  await field("Repeat").selectOption("Every day");
  await save("When", "tomorrow 8am");
  await told(/physio exercises · repeats/);
  await tab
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

  await remind("renew the lease", "2098-06-01T09:00");
  await press("Refresh");
  await press("Snooze: renew the lease");
  await sees(/At present: .*1 Jun 2098/, dialog());
  await press("A day later");
  await press("Save");
  await told(/2 Jun 2098.*09:00/);
});

test("a long list is counted, searched and paged, and keeps its place over a reload", async () => {
  const at = new Date().toISOString().replace(/\.\d+/, "");
  const add = (_, n) => ({ at, tool: "kith_track", args: { action: "add", text: `box ${n}`, when: "in 9 days" } });
  replay(site.home, Array.from({ length: 51 }, add));
  await openAt("plans");
  await sees("1–50 of 51");
  await press("Next page");
  await sees("51–51 of 51");
  await tab.reload();
  await press("Previous page");
  await sees("1–50 of 51");
  assert.ok((await tab.getByRole("searchbox").boundingBox()).y > 0);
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
  await tab.locator("summary", { hasText: "Noor" }).click();
  await sees("Noor keeps bees", tab.locator("details"));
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
  liveSampleLife(site.home);
  await site.call("kith_mood", { level: "blow" });
  await openAt("activity");
  await sees("Kith's rules", row("Boundary set"));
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
  await press("Turn companion mode off");
  await sees("Companion mode is off");
  await press("Undo");
  await sees("Days together");
});

test("a new user sets Kith up in Chinese", async () => {
  await openAt("settings", { locale: "zh-CN", timezoneId: "Asia/Taipei" });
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

test("the page that only views gives commands in its own language", async () => {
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
});

test("the keyboard reaches the tabs and the actions, and keeps its place", async () => {
  await openAt("today");
  await tab.keyboard.press("ArrowLeft");
  await hasFocus(tab.getByRole("tab", { name: "Settings", selected: true }));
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
  tab = await site.open();
  for (const name of TABS.filter((each) => each !== "settings"))
    assert.match(await (await visit(name)).locator(".empty p").first().textContent(), /\w+ \w+/, name);
});

test("on a phone, every section fits in each language, and hostile text stays text", async () => {
  liveSampleLife(site.home);
  await remind(HOSTILE, "in 3 hours");
  await site.call("kith_remember", { text: HOSTILE });
  for (const [locale, frame] of [
    ["en", true],
    ["zh-CN", false],
    ["zh-TW", false],
  ]) {
    tab = await site.open({
      locale,
      frame,
      viewport: { width: 360, height: 740 },
      hasTouch: true,
      colorScheme: "dark",
    });
    assert.match(await tab.getByRole("tablist").evaluate((strip) => getComputedStyle(strip).maskImage), /gradient/);
    for (const name of TABS) {
      const panel = await visit(name);
      assert.ok(await panel.evaluate((element) => element.scrollWidth <= element.clientWidth), `${locale} ${name}`);
      if (TABS.indexOf(name) < 3) await panel.locator(".title").getByText(HOSTILE, { exact: true }).waitFor();
      assert.equal(await panel.locator("img, .title *").count(), 0);
    }
  }
});
