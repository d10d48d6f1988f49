// Seven days of plans, with the events of the user's calendars. Choosing a plan finds it in the list below.
import { offer, perform } from "../actions.js";
import { type Child, html } from "../dom.js";
import { LIST_TOP } from "../lists.js";
import type { CalendarEntry, CalendarEvent, Sections } from "../overview.js";
import { clockOf, type Page } from "../page.js";
import { aside, button, card } from "../widgets.js";
import { planForm } from "./plan-form.js";

function entryButton(page: Page, { item, at, whole_day: wholeDay, text, closed, outcome }: CalendarEntry): Child {
  const onclick = (): void => {
    page.place.reveal = LIST_TOP;
    page.refine({ search: text, closed });
  };
  const title = outcome ? `${text} (${page.say(`outcome.${outcome}`)})` : text;
  return html(
    "button",
    { type: "button", class: outcome ?? "planned", title, "data-key": `entry ${item} ${at}`, onclick },
    !wholeDay && html("time", { datetime: at }, clockOf(at)),
    html("span", { dir: "auto" }, text),
  );
}

function eventButton(page: Page, event: CalendarEvent, now: string): Child {
  const { at, whole_day: wholeDay, starts_at: start, when, text, place } = event;
  const time = `${start.slice(0, 10)} ${wholeDay && at === start ? "" : clockOf(start)}`.trim();
  const remind = { ...planForm(page, undefined, { text, when: time }), title: page.say("week.remind") };
  const details = [when, place, page.say("week.event")].filter(Boolean).join("\n");
  const onclick = (): void => offer(page, text, details, Date.parse(start) > Date.parse(now) ? [remind] : []);
  return html(
    "button",
    { type: "button", class: "event", title: text, "data-key": `event ${at} ${text}`, onclick },
    html("time", { datetime: at }, wholeDay ? page.say("week.whole_day") : clockOf(at)),
    html("span", { dir: "auto" }, text),
  );
}

function inOrder(page: Page, entries: CalendarEntry[], events: CalendarEvent[], now: string): Child {
  const clock = ({ at, whole_day: wholeDay }: CalendarEntry | CalendarEvent): string => (wholeDay ? "" : clockOf(at));
  return [...events, ...entries]
    .sort((a, b) => clock(a).localeCompare(clock(b)))
    .map((each) => ("item" in each ? entryButton(page, each) : eventButton(page, each, now)));
}

export function week(page: Page, { days }: Sections["week"], now: string): Child {
  const { week: shown = 0, skip } = page.place.filter;
  const turn = (entry: string, to: number): Child =>
    button(page.say(entry), { key: entry, tone: "plain" }, () => page.refine({ week: to, skip }));
  const columns = days.map(({ day, entries, events, more }) =>
    html(
      "li",
      { "aria-current": now.startsWith(day) && "date" },
      html("h3", {}, page.day(day, { weekday: "short", month: "short", day: "numeric" })),
      inOrder(page, entries, events, now),
      more > 0 && aside(page.say("week.more", { n: more })),
    ),
  );
  const turning = [
    shown !== 0 && turn("week.present", 0),
    turn("week.earlier", shown - 1),
    turn("week.later", shown + 1),
  ];
  const add = button(page.say("plan.add"), { key: "add", tone: "primary" }, () => perform(page, planForm(page)));
  return card(
    page.say("week"),
    [html("div", { class: "parts turning" }, turning), add],
    html("ol", { class: "week" }, columns),
  );
}
