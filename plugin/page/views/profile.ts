import { type Action, asDrawn, perform } from "../actions.js";
import type { Child } from "../dom.js";
import type { Sections, Trait } from "../overview.js";
import type { Page, View } from "../page.js";
import { aside, badge, button, card, columns, empty, list, span } from "../widgets.js";

function traitButtons(page: Page, { dimension, value, text, corrected, choices }: Trait, seen: Action["seen"]): Child {
  const label = page.say(`trait.${dimension}`);
  const infer = { name: "trait", words: `${dimension} default` };
  const undo = corrected ? { name: "correct_trait", words: `${dimension} ${value}` } : infer;
  const control = (entry: string, action: Omit<Action, "title">): Child => {
    const title = page.say(entry);
    return button(title, { key: `${entry} ${dimension}`, about: label, tone: "plain" }, () =>
      perform(page, { ...action, title, subject: label, seen }),
    );
  };
  const fields = [{ label, choices, value: choices.length > 0 ? value : (text ?? "") }];
  const clear = { name: "trait", words: `${dimension} off`, warning: page.say("profile.clear.warning") };
  return [
    corrected && control("profile.infer", { ...infer, undo }),
    dimension === "interests" && text && control("profile.clear", clear),
    control("change", { name: "correct_trait", words: dimension, fields, undo }),
  ];
}

function traits(page: Page, companion: Sections["companion"]): Child {
  if (!companion.enabled) return empty(page, "heart", page.say("profile.off"), page.say("profile.off.how"));
  const rows = companion.traits.map((trait) => {
    const certainty = badge(page.say(trait.corrected ? "profile.corrected" : `confidence.${trait.confidence}`));
    return {
      title: page.say(`trait.${trait.dimension}`),
      details: trait.text ? [span(trait.text), certainty] : span(page.say("profile.unknown")),
      end: traitButtons(page, trait, asDrawn("companion", "traits", companion.traits)),
    };
  });
  return [aside(page.say("profile.from", { n: companion.observations })), list(rows, "actions")];
}

function styles(page: Page, all: Sections["style"]["styles"]): Child {
  if (all.length === 0)
    return empty(page, "note", page.say("styles.empty"), page.say("styles.empty.how"), page.say("styles.example"));
  const title = page.say("styles.forget");
  const warning = page.say("styles.forget.warning");
  const seen = asDrawn("style", "styles", all);
  return list(
    all.map(({ channel, text }) => ({
      title: text,
      end: button(title, { key: `forget ${channel}`, about: channel, tone: "plain" }, () =>
        perform(page, { name: "forget_style", words: channel, title, subject: channel, warning, seen }),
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
