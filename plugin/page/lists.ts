// The controls around a list: searching it, paging through it, folding it away and choosing among several.
import { type Child, html, onEnter } from "./dom.js";
import type { Paged } from "./overview.js";
import type { Page } from "./page.js";
import { aside, button } from "./widgets.js";

const LONGEST_SEARCH = 500;
/** The key of the element at which a new page of rows begins. */
export const LIST_TOP = "list";

export function searchBar(page: Page, key: "query" | "search", label: string, ...more: Child[]): Child {
  const search = (): void => {
    words.defaultValue = words.value;
    page.refine({ [key]: words.value });
  };
  const named = { placeholder: label, "aria-label": label, "data-key": key };
  const events = { onkeydown: onEnter(search), oninput: () => words.value === "" && search() };
  const words = html("input", {
    type: "search",
    ...named,
    ...events,
    maxlength: LONGEST_SEARCH,
    value: page.place.filter[key] ?? "",
  });
  words.selectionStart = words.value.length;
  return html("search", {}, words, button(page.say("find"), { key: "find" }, search), more);
}

/** Reads again from the last page that has rows, if the one that the reader was on has been emptied. */
export async function readPage<Data>(
  page: Page,
  read: () => Promise<Data>,
  listOf: (data: Data) => Paged<unknown>,
): Promise<Data> {
  const data = await read();
  const { rows, total, page_size: size } = listOf(data);
  if (rows.length > 0 || !page.place.filter.skip) return data;
  page.place.filter.skip = Math.max(0, Math.ceil(total / size) - 1) * size;
  return read();
}

export function pager(page: Page, { rows, total, page_size: size, next }: Paged<unknown>): Child {
  if (total === 0) return undefined;
  const skip = page.place.filter.skip ?? 0;
  const turn = (entry: string, to: number): Child =>
    button(page.say(entry), { key: entry }, () => {
      page.place.reveal = LIST_TOP;
      page.refine({ skip: to });
    });
  return html(
    "footer",
    {},
    skip > 0 && turn("previous", Math.max(0, skip - size)),
    aside(page.say("shown", { first: skip + 1, last: skip + rows.length, total })),
    next !== null && turn("more", next),
  );
}

/** It stays open when the page is drawn anew. Its body is made only once it is open, since there may be many. */
export function fold(
  page: Page,
  { key, kind }: { key: string; kind: string },
  summary: Child,
  body: () => Child,
): Child {
  const heading = html("summary", { "data-key": key }, summary);
  const ontoggle = (): void => {
    const others = page.place.unfolded?.filter((each) => each !== key) ?? [];
    page.place.unfolded = element.open ? [...others, key] : others;
    page.link.keep?.(page.place);
    if (element.open && element.lastChild === heading) element.append(html("div", {}, body()));
  };
  const open = page.place.unfolded?.includes(key);
  const element = html("details", { class: kind, open, ontoggle }, heading, open && html("div", {}, body()));
  return element;
}

/** One button for each part, of which one is chosen. Each is labelled by the wording `PREFIX.PART`. */
export function parts(
  page: Page,
  prefix: string,
  all: string[],
  chosen: string,
  choose: (part: string) => void,
): Child {
  const control = (part: string): Child => {
    const state = { "aria-pressed": String(part === chosen), "data-key": `part ${part}` };
    return html(
      "button",
      { type: "button", class: "plain", ...state, onclick: () => choose(part) },
      page.say(`${prefix}.${part}`),
    );
  };
  return html("div", { class: "parts" }, all.map(control));
}
