import { moodChart, warmthChart } from "../charts.js";
import { type Child, html } from "../dom.js";
import type { Message, Overview, Sections } from "../overview.js";
import type { Page, View } from "../page.js";
import { timeline } from "../timeline.js";
import { aside, button, card, columns, empty, list, messageRow, notice, percent, span, stamp } from "../widgets.js";
import { languageOffer, zoneOffer } from "./offers.js";
import { planButtons } from "./plan-actions.js";

const LATER_SHOWN = 3;
const DAYS_AT_A_GLANCE = 30;

function seeAll(page: Page, tab: string): Child {
  const control = { key: `see ${tab}`, about: page.say(`tab.${tab}`), tone: "plain" } as const;
  return button(page.say("see_all"), control, () => page.shell.show(tab));
}

/** Several reminders can share one message, and then each one's buttons stand under its name. */
function buttons(page: Page, { plans = [] }: Message): Child {
  if (plans.length < 2) return plans.map((plan) => planButtons(page, plan));
  const each = plans.map((plan) => html("div", { class: "end" }, span(plan.text), planButtons(page, plan)));
  return html("div", { class: "several" }, each);
}

function agenda(page: Page, { today, now }: Overview<"today">): Child {
  if (today.rows.length === 0)
    return empty(page, "clock", page.say("today.empty"), page.say("today.empty.how"), page.say("today.example"));
  const rows = today.rows.map((row) => ({
    ...messageRow(page, { ...row, why: row.why || (row.plans?.[0]?.held ?? "") }),
    revision: row.plans?.map((plan) => plan.revision).join(),
    lead: stamp(page, row.at, row.at.slice(0, 10) !== now.slice(0, 10)),
    end: buttons(page, row),
  }));
  return [list(rows, "actions"), today.more && aside(page.say("today.more"))];
}

function later(page: Page, followups: Sections["followups"], now: string): Child {
  const rows = followups.rows
    .filter((item) => item.asked || !followups.check_ins_need)
    .flatMap(({ due_at: due, text, held }) =>
      due && due.slice(0, 10) > now.slice(0, 10) ? [{ lead: stamp(page, due), title: text, details: span(held) }] : [],
    );
  return rows.length > 0 && card(page.say("today.later"), seeAll(page, "plans"), list(rows.slice(0, LATER_SHOWN)));
}

function glance(page: Page, companion: Sections["companion"]): Child {
  if (!companion.enabled || companion.history.length === 0) return undefined;
  const days = companion.history.slice(-DAYS_AT_A_GLANCE);
  const heading = (label: string, figure?: string): Child => html("h3", {}, label, figure && html("b", {}, figure));
  return card(
    page.say("tab.relationship"),
    seeAll(page, "relationship"),
    html(
      "div",
      { class: "glance" },
      [heading(page.say("companion.warmth"), percent(companion.warmth)), warmthChart(page, days)],
      [heading(page.say("chart.mood")), moodChart(page, days)],
    ),
  );
}

export const today: View = async (page) => {
  const overview = await page.read("today", "followups", "companion");
  const { now, timezone, followups, companion } = overview;
  const date = page.day(now, { weekday: "long", month: "long", day: "numeric" });
  const main = html("section", { class: "card" }, agenda(page, overview));
  const side = [glance(page, companion), later(page, followups, now)].filter(Boolean);
  return [
    languageOffer(page),
    zoneOffer(page, overview),
    !overview.today.reachable && followups.rows.length > 0 && notice(page.say("today.unreachable")),
    card(date, aside(timezone), timeline(page, overview.today, now)),
    side.length > 0 ? columns(main, side) : main,
  ];
};
