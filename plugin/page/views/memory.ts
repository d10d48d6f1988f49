import { type Action, perform } from "../actions.js";
import { type Child, html } from "../dom.js";
import { fold, LIST_TOP, pager, readPage, searchBar } from "../lists.js";
import type { Note, Sections } from "../overview.js";
import type { Page, View } from "../page.js";
import { aside, badge, button, card, columns, empty, list, notice, type Row, span } from "../widgets.js";

const WORDS_ANNOUNCED = 120;

/** `where` keeps the keys apart, since a note can stand both in the list and under a person. */
function noteButtons(page: Page, { id, text, revision, retired, pinned }: Note, where: string): Child {
  const control = (verb: string) => ({ key: `${where} ${verb} ${id}`, about: text, tone: "plain" }) as const;
  const act = (verb: string, more: Partial<Action> = {}): Child => {
    const seen = { section: "memory", row: id, revision } as const;
    const action = { name: `${verb}_note`, words: id, seen, title: page.say(`memory.${verb}`), subject: text, ...more };
    return button(action.title, control(verb), () => perform(page, action));
  };
  const named = (verb: string) => ({
    announcement: page.say(`memory.${verb}.did`, { words: [...text].slice(0, WORDS_ANNOUNCED).join("") }),
  });
  // A command is one line, so the new words travel as a JSON string.
  const correction = {
    ...named("correct"),
    words: `${id}@${revision}`,
    subject: undefined,
    fields: [{ label: page.say("memory.correct.words"), value: text, kind: "long" as const }],
    compose: ([words]: string[]) => JSON.stringify(words),
  };
  return [
    retired
      ? act("restore", named("restore"))
      : [act("correct", correction), act(pinned ? "unpin" : "pin"), act("retire", named("retire"))],
    act("delete", { ...named("delete"), warning: page.say("memory.delete.warning") }),
    !page.place.filter.note && button(page.say("memory.history"), control("history"), () => page.refine({ note: id })),
  ];
}

function noteRow(page: Page, note: Note, where: string): Row {
  return {
    revision: note.revision,
    title: note.text,
    tone: note.retired ? "retired" : undefined,
    details: [
      badge(page.say(`shelf.${note.shelf}`)),
      note.retired && badge(page.say("memory.is_retired"), "held"),
      note.pinned && !note.retired && badge(page.say("memory.is_pinned"), "sent"),
      span(page.day(note.at, { dateStyle: "medium" })),
      page.place.filter.note && span(note.file),
      note.words && html("span", { class: "said" }, page.say("followups.words", { words: note.words })),
    ],
    end: noteButtons(page, note, where),
  };
}

function notes(page: Page, section: Sections["memory"]): Child {
  const rows = section.rows.map((note) => noteRow(page, note, "list"));
  const nothing = (): Child =>
    page.place.filter.query || page.place.filter.note
      ? empty(page, "note", page.say("memory.no_match"), page.say("memory.no_match.how"))
      : empty(page, "note", page.say("memory.empty"), page.say("memory.empty.how"), page.say("memory.example"));
  return [
    section.problems.map((problem) => notice(page.say("memory.problem", problem))),
    rows.length > 0 ? list(rows, "notes") : nothing(),
    pager(page, section),
  ];
}

function search(page: Page): Child {
  const onchange = (): void => page.refine({ retired: box.checked });
  const box = html("input", {
    type: "checkbox",
    "data-key": "retired",
    value: "on",
    checked: page.place.filter.retired,
    onchange,
  });
  return searchBar(page, "query", page.say("memory.search"), html("label", {}, box, page.say("memory.retired")));
}

function people(page: Page, all: Sections["knowledge"]["people"]): Child {
  const folds = all.map(({ name, relation, total, facts }) => {
    const summary = [html("b", {}, name), relation && badge(relation), html("span", { class: "aside" }, String(total))];
    const rest =
      total > facts.length &&
      button(page.say("see_all"), { key: `all ${name}`, about: name }, () => page.refine({ query: name }));
    return fold(page, { key: `person ${name}`, kind: "person" }, summary, () => [
      list(facts.map((note) => noteRow(page, note, name))),
      rest,
    ]);
  });
  return card(page.say("people"), undefined, folds.length > 0 ? folds : aside(page.say("people.empty")));
}

function profile(page: Page, text: string): Child {
  const shown = text && html("p", { class: "written profile", tabindex: 0, "data-key": "profile" }, text);
  return card(page.say("in_view"), undefined, aside(page.say(text ? "in_view.how" : "in_view.empty")), shown);
}

export const memory: View = async (page) => {
  const { memory: section, knowledge } = await readPage(
    page,
    () => page.read("memory", "knowledge"),
    (data) => data.memory,
  );
  if (page.place.filter.note) {
    const back = button(page.say("memory.back"), { key: "back" }, () => page.refine({ note: undefined }));
    return card(page.say("memory.history.title"), back, notes(page, section));
  }
  const all = html("section", { class: "card", "data-key": LIST_TOP }, search(page), notes(page, section));
  return columns(all, [profile(page, knowledge.profile), people(page, knowledge.people)]);
};
