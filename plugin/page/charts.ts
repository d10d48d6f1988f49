// Mood and warmth by the day. Positions are percentages, so a chart fits any width without being measured.
import { type Child, html, svg } from "./dom.js";
import type { Day } from "./overview.js";
import type { Page } from "./page.js";
import { percent } from "./widgets.js";

/** A new relationship fills the chart from the left, instead of being stretched across it. */
const FEWEST_DAYS = 14;
/** One happy message is not drawn as the best day ever. */
const LOWEST_PEAK = 3;
const BAR_SHARE = 0.6;

function slotOf(days: Day[]): number {
  return 100 / Math.max(days.length, FEWEST_DAYS);
}

function chart(page: Page, days: Day[], summary: string, ...drawing: Child[]): Child {
  const ends = [days[0], days.length >= FEWEST_DAYS ? days.at(-1) : undefined];
  return html(
    "figure",
    { class: "chart" },
    svg("svg", { role: "img", "aria-label": summary }, drawing),
    html(
      "figcaption",
      {},
      ends.map((end) => end && html("span", {}, page.day(end.day))),
    ),
  );
}

function rule(height: number): Child {
  return svg("line", { class: "rule", x2: "100%", y1: `${height}%`, y2: `${height}%` });
}

/** A column for each day, which names its figures to the pointer. */
function columns(days: Day[], describe: (day: Day) => string): Child {
  const slot = slotOf(days);
  return days.map((day, index) =>
    svg(
      "rect",
      { class: "column", x: `${index * slot}%`, width: `${slot}%`, height: "100%" },
      svg("title", {}, describe(day)),
    ),
  );
}

export function moodChart(page: Page, days: Day[]): Child {
  const slot = slotOf(days);
  const unit = 50 / Math.max(LOWEST_PEAK, ...days.flatMap((day) => [day.happy, day.low]));
  const bars = days.map(({ messages, happy, low }, index) => {
    const place = { x: `${(index + (1 - BAR_SHARE) / 2) * slot}%`, width: `${slot * BAR_SHARE}%`, rx: 2 };
    return [
      happy > 0 && svg("rect", { class: "happy", ...place, y: `${50 - happy * unit}%`, height: `${happy * unit}%` }),
      low > 0 && svg("rect", { class: "low", ...place, y: "50%", height: `${low * unit}%` }),
      messages > 0 && happy + low === 0 && svg("rect", { class: "even", ...place, y: "48%", height: "4%" }),
    ];
  });
  const total = (key: "happy" | "low"): number => days.reduce((sum, day) => sum + day[key], 0);
  return chart(
    page,
    days,
    page.say("chart.mood.summary", { n: days.length, happy: total("happy"), low: total("low") }),
    rule(50),
    bars,
    columns(days, (day) => page.say("chart.mood.day", { ...day, day: page.day(day.day) })),
  );
}

export function warmthChart(page: Page, days: Day[]): Child {
  const slot = slotOf(days);
  const warmths = days.map((day) => day.warmth);
  const latest = warmths.at(-1) ?? 1;
  const points = warmths.map((warmth, index) => `${(index + 0.5) * slot},${100 - warmth * 100}`).join(" ");
  const right = (days.length - 0.5) * slot;
  return chart(
    page,
    days,
    page.say("chart.warmth.summary", { n: days.length, least: percent(Math.min(...warmths)), now: percent(latest) }),
    [0, 50, 100].map(rule),
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("polygon", { class: "area", points: `${slot / 2},100 ${points} ${right},100` }),
      svg("polyline", { class: "line", points }),
    ),
    svg("circle", { class: "latest", cx: `${right}%`, cy: percent(1 - latest), r: 4 }),
    columns(days, (day) => `${page.day(day.day)}: ${percent(day.warmth)}`),
  );
}
