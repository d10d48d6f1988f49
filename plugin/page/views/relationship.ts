import { asDrawn, type Command, perform } from "../actions.js";
import { moodChart, warmthChart } from "../charts.js";
import { type Child, html } from "../dom.js";
import type { Sections } from "../overview.js";
import type { Page, View } from "../page.js";
import { legend } from "../timeline.js";
import { aside, badge, button, card, columns, empty, list, notice, percent, span, toggle } from "../widgets.js";

type Companion = Sections["companion"];

/** Companion mode and its persona as they are now. */
function backToPresent({ enabled, automatic, persona }: Companion): Command {
  return enabled ? { name: "persona", words: automatic ? "auto" : persona } : { name: "stop_companion", words: "now" };
}

function summary(page: Page, companion: Companion): Child {
  const figures = {
    days: String(companion.days),
    warmth: percent(companion.warmth),
    growth: percent(companion.growth),
  };
  const off = {
    name: "stop_companion",
    words: "now",
    title: page.say("companion.stop"),
    undo: backToPresent(companion),
  };
  return card(
    companion.name,
    button(off.title, { key: "stop", tone: "plain" }, () => perform(page, off)),
    html(
      "dl",
      { class: "figures" },
      Object.entries(figures).map(([name, figure]) =>
        html("div", {}, html("dt", {}, page.say(`companion.${name}`)), html("dd", {}, figure)),
      ),
    ),
    html(
      "ol",
      { class: "stages", "aria-label": page.say("companion.stage") },
      companion.stages.map(({ title, current }) => html("li", { "aria-current": current && "step" }, title)),
    ),
    aside(page.say("companion.growth.how")),
  );
}

function charts(page: Page, { history }: Companion): Child {
  if (history.length === 0) return notice(page.say("chart.empty"));
  const moods = legend(["happy", "even", "low"].map((mood) => [mood, page.say(`chart.${mood}`)]));
  return columns(
    card(page.say("chart.mood"), moods, aside(page.say("chart.mood.how")), moodChart(page, history)),
    card(page.say("companion.warmth"), undefined, aside(page.say("chart.warmth.how")), warmthChart(page, history)),
  );
}

function personas(page: Page, companion: Companion): Child {
  const automatic = { id: "auto", name: page.say("companion.automatic"), summary: page.say("companion.automatic.how") };
  const chosen = companion.automatic ? automatic.id : companion.persona;
  const choices = [automatic, ...companion.personas].map(({ id, name, summary }) => {
    const onclick = () =>
      perform(page, { name: "persona", words: id, title: name, subject: summary, undo: backToPresent(companion) });
    const pressed = String(companion.enabled && id === chosen);
    const attributes = { type: "button", "aria-pressed": pressed, "data-key": `persona ${id}`, onclick };
    return html("button", attributes, html("b", {}, name), span(summary));
  });
  return [html("div", { class: "personas" }, choices), companion.faults.map((fault) => notice(fault))];
}

function greetings(page: Page, all: Companion["greetings"]): Child {
  const choosing = (types: string[]): Command => ({ name: "greetings", words: types.join(" ") || "off" });
  const rows = all.map(({ type, on, time }) => {
    const title = page.say(`kind.${type}`);
    const wanted = all.filter((each) => (each.type === type ? !on : each.on)).map((each) => each.type);
    const action = {
      ...choosing(wanted),
      title,
      seen: asDrawn("companion", "greetings", all),
      undo: choosing(all.filter((each) => each.on).map((each) => each.type)),
    };
    return { title, end: [time && span(time), toggle(title, on, () => perform(page, action))] };
  });
  return card(page.say("companion.greetings"), undefined, list(rows));
}

function keepsakes(page: Page, all: Companion["keepsakes"]): Child {
  const rows = all.map(({ day, kind, text }) => ({
    title: text,
    details: [badge(page.say(`keepsake.${kind}`)), span(page.day(day, { dateStyle: "medium" }))],
  }));
  const body = rows.length > 0 ? list(rows) : aside(page.say("companion.keepsakes.empty"));
  return card(page.say("companion.keepsakes"), undefined, body);
}

export const relationship: View = async (page) => {
  const { companion } = await page.read("companion");
  if (!companion.enabled) {
    const off = empty(page, "heart", page.say("companion.off"), page.say("companion.off.how"));
    return html("section", { class: "card" }, off, personas(page, companion));
  }
  return [
    summary(page, companion),
    charts(page, companion),
    columns(keepsakes(page, companion.keepsakes), greetings(page, companion.greetings)),
    card(page.say("companion.persona"), undefined, personas(page, companion)),
  ];
};
