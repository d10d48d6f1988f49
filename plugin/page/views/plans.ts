import { perform } from "../actions.js";
import { type Child, html } from "../dom.js";
import { LIST_TOP, pager, parts, readPage, searchBar } from "../lists.js";
import type { Plan } from "../overview.js";
import type { Page, View } from "../page.js";
import { badge, button, empty, list, notice, type Row, span } from "../widgets.js";
import { zoneOffer } from "./offers.js";
import { planButtons } from "./plan-actions.js";
import { week } from "./week.js";

function record(page: Page, all: Plan["record"]): Child {
  if (all.length === 0) return undefined;
  const marks = all.map(({ at, outcome }) =>
    html("i", { class: outcome, title: `${page.day(at)}: ${page.say(`outcome.${outcome}`)}` }),
  );
  const count = (...outcomes: string[]): number => all.filter((each) => outcomes.includes(each.outcome)).length;
  const counts = { done: count("done"), missed: count("missed", "unanswered"), skipped: count("skipped") };
  return html(
    "span",
    { class: "said" },
    html("span", { class: "record", "aria-hidden": "true" }, marks),
    " ",
    page.say("plans.record", counts),
  );
}

function kindOf(page: Page, { asked, appointment, repeats, closed_at: closed, dropped }: Plan): Child {
  if (closed) return badge(page.say(dropped ? "plans.dropped" : "plans.ended"));
  if (!asked) return badge(page.say("followups.noticed"));
  const once = appointment ? "plans.appointment" : "purpose.reminder";
  return badge(page.say(repeats ? "plans.repeat" : once), "planned");
}

function row(page: Page, plan: Plan): Row {
  const { text, asked, held, words, closed_at: closed } = plan;
  // The time of something that Kith noticed is that of its question, which could be taken for that of the event.
  const state = !asked && plan.due_at ? page.say("followups.asks", { state: plan.state }) : plan.state;
  return {
    revision: plan.revision,
    title: text,
    details: [
      kindOf(page, plan),
      span(closed ? page.day(closed, { dateStyle: "medium" }) : state),
      held && [badge(page.say("state.held"), "held"), span(held)],
      record(page, plan.record),
      !asked && words !== text && html("span", { class: "said" }, page.say("followups.words", { words })),
    ],
    end: planButtons(page, plan),
  };
}

function nothing(page: Page): Child {
  const { search, closed } = page.place.filter;
  if (search) return empty(page, "check", page.say("plans.no_match"), page.say("plans.no_match.how"));
  if (closed) return empty(page, "check", page.say("plans.closed.empty"), page.say("plans.closed.how"));
  return empty(
    page,
    "check",
    page.say("followups.empty"),
    page.say("followups.empty.how"),
    page.say("followups.example"),
  );
}

export const plans: View = async (page) => {
  const overview = await readPage(
    page,
    () => page.read("followups", "week"),
    (data) => data.followups,
  );
  const { rows, check_ins_need: setting } = overview.followups;
  const consent = { name: "set", words: `${setting} on`, title: page.say("followups.consent") };
  const chosen = page.place.filter.closed ? "closed" : "open";
  return [
    zoneOffer(page, overview),
    setting &&
      notice(
        page.say("followups.no_consent"),
        button(consent.title, { key: "consent" }, () => perform(page, consent)),
      ),
    week(page, overview.week, overview.now),
    html(
      "section",
      { class: "card", "data-key": LIST_TOP },
      html(
        "header",
        {},
        parts(page, "plans", ["open", "closed"], chosen, (part) => page.refine({ closed: part === "closed" })),
      ),
      searchBar(page, "search", page.say("plans.search")),
      rows.length > 0
        ? list(
            rows.map((each) => row(page, each)),
            "actions",
          )
        : nothing(page),
      pager(page, overview.followups),
    ),
  ];
};
