// Seven days of plans. Choosing one finds it in the list below.
import { type Child, html } from "../dom.js";
import { LIST_TOP } from "../lists.js";
import type { CalendarEntry, Sections } from "../overview.js";
import { clockOf, type Page } from "../page.js";
import { aside, button, card } from "../widgets.js";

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

export function week(page: Page, { days }: Sections["week"], now: string): Child {
  const { week: shown = 0, skip } = page.place.filter;
  const turn = (entry: string, to: number): Child =>
    button(page.say(entry), { key: entry, tone: "plain" }, () => page.refine({ week: to, skip }));
  const columns = days.map(({ day, entries, more }) =>
    html(
      "li",
      { "aria-current": now.startsWith(day) && "date" },
      html("h3", {}, page.day(day, { weekday: "short", month: "short", day: "numeric" })),
      entries.map((entry) => entryButton(page, entry)),
      more > 0 && aside(page.say("week.more", { n: more })),
    ),
  );
  const turning = [
    shown !== 0 && turn("week.present", 0),
    turn("week.earlier", shown - 1),
    turn("week.later", shown + 1),
  ];
  return card(page.say("week"), html("div", { class: "parts" }, turning), html("ol", { class: "week" }, columns));
}
