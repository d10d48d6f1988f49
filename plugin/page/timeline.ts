import { type Child, html, svg } from "./dom.js";
import type { DailyWindow, Sections } from "./overview.js";
import { clockOf, type Page } from "./page.js";

const MINUTES_A_DAY = 24 * 60;
const HOURS_MARKED = [0, 3, 6, 9, 12, 15, 18, 21, 24];
/** Closer than this, two times would be written over one another. */
const MINUTES_A_LABEL = 70;
/** The same for an hour and the word "now", on a phone. */
const MINUTES_AROUND_NOW = 110;
const TRACK = { y: 26, height: 30 };

function across(minutes: number): string {
  return `${(minutes / MINUTES_A_DAY) * 100}%`;
}

function minutesOf(iso: string): number {
  const [hours = 0, minutes = 0] = clockOf(iso).split(":").map(Number);
  return hours * 60 + minutes;
}

function clock(minutes: number): string {
  return [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, "0")).join(":");
}

function hoursOf({ start, end }: DailyWindow): string {
  return start === end ? "" : `${clock(start)}–${clock(end)}`;
}

function bands({ start, end }: DailyWindow, kind: string): Child {
  const band = (from: number, to: number): Child =>
    to > from && svg("rect", { class: kind, x: across(from), width: across(to - from), rx: 8, ...TRACK });
  return start <= end ? band(start, end) : [band(0, end), band(start, MINUTES_A_DAY)];
}

function marks(rows: Sections["today"]["rows"], now: string): Child {
  let labelled = -MINUTES_A_LABEL;
  return rows.map((row) => {
    // What is overdue from an earlier day stands at the start of this one.
    const minutes = row.at.slice(0, 10) < now.slice(0, 10) ? 0 : minutesOf(row.at);
    const x = across(minutes);
    const hasRoom = minutes - labelled >= MINUTES_A_LABEL;
    if (hasRoom) labelled = minutes;
    const dot = { class: `mark ${row.state}`, cx: x, cy: TRACK.y + TRACK.height / 2, r: 6 };
    return [
      svg("circle", dot, svg("title", {}, `${clockOf(row.at)} ${row.text}`)),
      hasRoom && svg("text", { class: "time", x, y: TRACK.y - 9 }, clockOf(row.at)),
    ];
  });
}

export function legend(entries: [kind: string, label: string][]): HTMLElement {
  return html(
    "div",
    { class: "legend" },
    entries.map(([kind, label]) => html("span", { class: kind }, label)),
  );
}

export function timeline(page: Page, { rows, quiet, sleep }: Sections["today"], now: string): Child {
  const x = across(minutesOf(now));
  const below = TRACK.y + TRACK.height + 20;
  const quietHours = hoursOf(quiet) ? page.say("today.quiet", { hours: hoursOf(quiet) }) : page.say("today.no_quiet");
  const states = [...new Set(rows.map((row) => row.state))];
  const entries = states.map((state): [string, string] => [state, page.say(`state.${state}`)]);
  entries.push(["quiet", quietHours]);
  if (hoursOf(sleep)) entries.push(["sleep", page.say("today.sleep", { hours: hoursOf(sleep) })]);
  const hours = HOURS_MARKED.filter((hour) => Math.abs(hour * 60 - minutesOf(now)) >= MINUTES_AROUND_NOW);
  return [
    svg(
      "svg",
      {
        class: "timeline",
        height: below + 4,
        role: "img",
        "aria-label": `${page.say("today.timeline")} ${quietHours}`,
      },
      svg("rect", { class: "track", width: "100%", rx: 8, ...TRACK }),
      bands(sleep, "sleep"),
      bands(quiet, "quiet"),
      hours.map((hour) => svg("text", { x: across(hour * 60), y: below }, String(hour).padStart(2, "0"))),
      svg("line", { class: "now", x1: x, x2: x, y1: TRACK.y - 3, y2: TRACK.y + TRACK.height + 6 }),
      svg("text", { class: "now", x, y: below }, page.say("today.now")),
      marks(rows, now),
    ),
    legend(entries),
  ];
}
