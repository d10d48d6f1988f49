import { type Action, perform } from "../actions.js";
import type { Child } from "../dom.js";
import type { Sections } from "../overview.js";
import type { Page, View } from "../page.js";
import { aside, badge, button, card, columns, empty, list, span } from "../widgets.js";

function traits(page: Page, companion: Sections["companion"]): Child {
  if (!companion.enabled) return empty(page, "heart", page.say("profile.off"), page.say("profile.off.how"));
  const rows = companion.traits.map(({ dimension, value, text, confidence, choices }) => {
    const label = page.say(`trait.${dimension}`);
    const title = page.say("change");
    const field = { label, choices, value: choices.length > 0 ? value : (text ?? "") };
    const action: Action = { name: "correct_trait", words: dimension, title, field };
    return {
      title: label,
      details: text ? [span(text), badge(page.say(`confidence.${confidence}`))] : span(page.say("profile.unknown")),
      end: button(title, { key: dimension, about: label, tone: "plain" }, () => perform(page, action)),
    };
  });
  return [aside(page.say("profile.from", { n: companion.observations })), list(rows)];
}

function styles(page: Page, all: Sections["style"]["styles"]): Child {
  if (all.length === 0)
    return empty(page, "note", page.say("styles.empty"), page.say("styles.empty.how"), page.say("styles.example"));
  const title = page.say("styles.forget");
  const warning = page.say("styles.forget.warning");
  return list(
    all.map(({ channel, text }) => ({
      title: text,
      end: button(title, { key: `forget ${channel}`, about: channel, tone: "plain" }, () =>
        perform(page, { name: "forget_style", words: channel, title, subject: channel, warning }),
      ),
    })),
  );
}

export const profile: View = async (page) => {
  const { companion, style } = await page.read("companion", "style");
  return columns(
    card(page.say("profile.title"), undefined, traits(page, companion)),
    card(page.say("styles.title"), undefined, styles(page, style.styles)),
  );
};
