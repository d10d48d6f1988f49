import { type Action, perform } from "../actions.js";
import { type Child, html, onEnter } from "../dom.js";
import type { Note, Sections } from "../overview.js";
import type { Page, View } from "../page.js";
import { badge, button, card, empty, list, notice, pager, span } from "../widgets.js";

const LONGEST_QUERY = 500;

function noteButtons(page: Page, { id, text, retired }: Note): Child {
  const act = (verb: string, more: Partial<Action> = {}): Child => {
    const action = { name: `${verb}_note`, words: id, title: page.say(`memory.${verb}`), subject: text, ...more };
    return button(action.title, { key: `${verb} ${id}`, about: text, tone: "plain" }, () => perform(page, action));
  };
  const history = { key: `history ${id}`, about: text, tone: "plain" } as const;
  const field = { label: page.say("memory.correct.words"), value: text, kind: "long" } as const;
  return [
    !page.place.filter.note && button(page.say("memory.history"), history, () => page.refine({ note: id })),
    retired ? act("restore") : [act("correct", { field, subject: undefined }), act("retire")],
    act("delete", { warning: page.say("memory.delete.warning") }),
  ];
}

function notes(page: Page, { rows, next, problems }: Sections["memory"]): Child {
  const shown = rows.map((note) => ({
    title: note.text,
    tone: note.retired ? "retired" : undefined,
    details: [
      badge(page.say(`shelf.${note.shelf}`)),
      note.retired && badge(page.say("memory.is_retired"), "held"),
      span(page.day(note.at, { dateStyle: "medium" })),
      page.place.filter.note && span(note.file),
    ],
    end: noteButtons(page, note),
  }));
  const nothing = (): Child =>
    page.place.filter.query || page.place.filter.note
      ? empty(page, "note", page.say("memory.no_match"), page.say("memory.no_match.how"))
      : empty(page, "note", page.say("memory.empty"), page.say("memory.empty.how"), page.say("memory.example"));
  return [
    problems.map((problem) => notice(page.say("memory.problem", problem))),
    shown.length > 0 ? list(shown, "actions") : nothing(),
    pager(page, next),
  ];
}

function searchBar(page: Page): Child {
  const label = page.say("memory.search");
  const search = (): void => page.refine({ query: words.value, retired: retired.checked, skip: 0 });
  const named = { placeholder: label, "aria-label": label, "data-key": "query" };
  const words = html("input", { type: "search", ...named, maxlength: LONGEST_QUERY, onkeydown: onEnter(search) });
  words.value = page.place.filter.query ?? "";
  const checked = page.place.filter.retired;
  const retired = html("input", { type: "checkbox", "data-key": "retired", checked, onchange: search });
  return html(
    "search",
    {},
    words,
    button(page.say("memory.find"), { key: "find" }, search),
    html("label", {}, retired, page.say("memory.retired")),
  );
}

export const memory: View = async (page) => {
  const results = notes(page, (await page.read("memory")).memory);
  if (!page.place.filter.note) return html("section", { class: "card" }, searchBar(page), results);
  const back = button(page.say("memory.back"), { key: "back" }, () => page.refine({ note: undefined }));
  return card(page.say("memory.history.title"), back, results);
};
