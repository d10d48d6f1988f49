import { type Action, asDrawn, perform, undoing } from "../actions.js";
import { type Child, html } from "../dom.js";
import { LIST_TOP, pager, parts, readPage } from "../lists.js";
import type { Change, Message, Sections } from "../overview.js";
import type { Page, View } from "../page.js";
import { aside, badge, button, card, columns, empty, list, messageRow, type Row, span, stamp } from "../widgets.js";

type Activity = Sections["activity"];

const DAYS_OF_USE_SHOWN = 14;

function actionButton(page: Page, action: Action): Child {
  return button(action.title, { key: `${action.name} ${action.words}`, about: action.subject }, () =>
    perform(page, action),
  );
}

function changeRow(page: Page, row: Change): Row {
  const { change, at, text, reader, words, undone, can_undo: canUndo, changed_since: changedSince } = row;
  return {
    lead: stamp(page, at),
    title: text,
    tone: undone ? "retired" : undefined,
    details: [
      badge(page.say(`reader.${reader}`)),
      undone && badge(page.say("activity.undone"), "held"),
      words && span(page.say("followups.words", { words })),
      changedSince && span(page.say("activity.changed_since")),
    ],
    end: canUndo && actionButton(page, { ...undoing(change), title: page.say("undo"), subject: text }),
  };
}

function changes(page: Page, section: Activity): Child {
  if (section.rows.length === 0)
    return empty(page, "check", page.say("activity.empty"), page.say("activity.empty.how"));
  return [
    list(
      section.rows.map((change) => changeRow(page, change)),
      "actions",
    ),
    pager(page, section),
  ];
}

function messages(page: Page, kind: "sent" | "held", rows: Message[]): Child {
  if (rows.length > 0) return list(rows.map((row) => messageRow(page, row)));
  return empty(
    page,
    kind === "sent" ? "chat" : "moon",
    page.say(`messages.${kind}.empty`),
    page.say(`messages.${kind}.how`),
  );
}

function inForce(page: Page, { boundaries, spells, temporary }: Activity): Child {
  const until = spells
    .map((spell) => spell.until)
    .sort()
    .at(-1);
  const gentle = until && page.say("activity.spell", { day: page.day(until) });
  const rows: Row[] = boundaries.map(({ id, text }) => ({
    title: text,
    end: actionButton(page, {
      name: "lift_boundary",
      words: String(id),
      seen: asDrawn("activity", "boundaries", boundaries),
      title: page.say("activity.lift"),
      subject: text,
    }),
  }));
  if (gentle) {
    rows.unshift({
      title: gentle,
      details: spells.map(({ words }) => words && span(page.say("followups.words", { words }))),
      end: actionButton(page, {
        name: "gentle",
        words: "off",
        title: page.say("activity.end"),
        subject: gentle,
        seen: asDrawn("activity", "spells", spells),
      }),
    });
  }
  rows.push(...temporary.map((title) => ({ title })));
  return card(
    page.say("activity.in_force"),
    undefined,
    rows.length > 0 ? list(rows, "sentences") : aside(page.say("activity.in_force.empty")),
  );
}

function usage(page: Page, days: Activity["usage"]): Child {
  const rows = days
    .slice(-DAYS_OF_USE_SHOWN)
    .toReversed()
    .map(({ day, readings, failures, tokens }) => ({
      title: page.day(day, { weekday: "short", month: "short", day: "numeric" }),
      details: failures > 0 && badge(page.say("activity.usage.failed", { n: failures }), "trouble"),
      end: span(page.say("activity.usage.day", { readings, tokens: tokens.toLocaleString(page.place.language) })),
    }));
  return card(
    page.say("activity.usage"),
    undefined,
    aside(page.say(rows.length > 0 ? "activity.usage.how" : "activity.usage.empty")),
    list(rows),
  );
}

export const activity: View = async (page) => {
  const overview = await readPage(
    page,
    () => page.read("activity", "messages"),
    (data) => data.activity,
  );
  const { part = "understood" } = page.place;
  const choice = parts(page, "messages", ["understood", "sent", "held"], part, (chosen) => {
    page.place.part = chosen;
    void page.shell.show();
  });
  const body =
    part === "sent" || part === "held"
      ? messages(page, part, overview.messages[part])
      : changes(page, overview.activity);
  return columns(html("section", { class: "card", "data-key": LIST_TOP }, html("header", {}, choice), body), [
    inForce(page, overview.activity),
    usage(page, overview.activity.usage),
  ]);
};
