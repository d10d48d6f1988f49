import { perform } from "../actions.js";
import type { Child } from "../dom.js";
import type { FollowUp } from "../overview.js";
import type { Page, View } from "../page.js";
import { badge, button, card, empty, list, notice, pager, span } from "../widgets.js";

export function followUpButtons(page: Page, item: number, subject: string): Child {
  const suggestions = page.say("snooze.choices").split("\n");
  const field = { label: page.say("snooze.until"), value: suggestions[0] ?? "", suggestions };
  return ["done", "snooze"].map((name) => {
    const title = page.say(name);
    const action = { name, title, subject, words: String(item), field: name === "snooze" ? field : undefined };
    return button(title, { key: `${name} ${item}`, about: subject }, () => perform(page, action));
  });
}

function row(page: Page, { item, text, asked, state, words }: FollowUp) {
  return {
    title: text,
    details: [
      asked ? badge(page.say("purpose.reminder"), "planned") : badge(page.say("followups.noticed")),
      span(state),
      !asked && words !== text && span(page.say("followups.words", { words })),
    ],
    end: followUpButtons(page, item, text),
  };
}

export const followups: View = async (page) => {
  const { rows, next, check_ins_need: setting } = (await page.read("followups")).followups;
  const consent = { name: "set", words: `${setting} on`, title: page.say("followups.consent") };
  const nothing = (): Child =>
    empty(page, "check", page.say("followups.empty"), page.say("followups.empty.how"), page.say("followups.example"));
  return [
    setting &&
      notice(
        page.say("followups.no_consent"),
        button(consent.title, { key: "consent" }, () => perform(page, consent)),
      ),
    card(
      page.say("followups.title"),
      undefined,
      rows.length > 0
        ? list(
            rows.map((each) => row(page, each)),
            "actions",
          )
        : nothing(),
      pager(page, next),
    ),
  ];
};
