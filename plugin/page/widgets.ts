import { type Child, html, svg } from "./dom.js";
import type { Message } from "./overview.js";
import { clockOf, type Page } from "./page.js";

const ICONS = {
  heart: "M12 20s-7.5-4.5-7.5-10A4.2 4.2 0 0 1 12 7.4 4.2 4.2 0 0 1 19.5 10C19.5 15.5 12 20 12 20Z",
  refresh: "M20 12a8 8 0 1 1-2.6-5.9M20 4v4.5h-4.5",
  clock: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16Zm0 4v4l2.5 2",
  moon: "M19.5 14.5A8 8 0 0 1 9.5 4.5a8 8 0 1 0 10 10Z",
  check: "M5 12.5l4.5 4.5L19 7.5",
  chat: "M5 5h14v11H10l-5 4Z",
  note: "M6 4h12v16H6ZM9.5 9h5M9.5 13h5",
  globe: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16ZM4 12h16M12 4c-4 4-4 12 0 16 4-4 4-12 0-16Z",
};

export function icon(name: keyof typeof ICONS): SVGElement {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function card(title: string, aside: Child, ...body: Child[]): HTMLElement {
  return html("section", { class: "card" }, html("header", {}, html("h2", {}, title), aside), body);
}

export function columns(...each: Child[]): HTMLElement {
  return html(
    "div",
    { class: "columns" },
    each.map((column) => html("div", { class: "stack" }, column)),
  );
}

export function aside(text: string): HTMLElement {
  return html("p", { class: "aside" }, text);
}

export function notice(...body: Child[]): HTMLElement {
  return html("p", { class: "notice" }, body);
}

export function badge(text: string, tone = ""): HTMLElement {
  return html("span", { class: `badge ${tone}` }, text);
}

interface Control {
  /** Unique on the page. The control with this key has the focus again after the page is drawn anew. */
  key: string;
  /** Tells a screen reader which of several like controls this is. */
  about?: string;
  tone?: "primary" | "danger" | "plain";
}

export function button(label: string, { key, about, tone }: Control, onclick: () => unknown): HTMLElement {
  const name = about && `${label}: ${about}`;
  return html("button", { type: "button", class: tone, "data-key": key, "aria-label": name, onclick }, label);
}

export function toggle(label: string, on: boolean, onclick: () => unknown): HTMLElement {
  const state = { role: "switch", "aria-checked": String(on), "aria-label": label };
  return html("button", { type: "button", class: "switch", "data-key": label, ...state, onclick });
}

export interface Row {
  /** Changes with the data behind the row, so that a row whose buttons are out of date is drawn anew. */
  revision?: string;
  lead?: Child;
  title: Child;
  details?: Child;
  end?: Child;
  tone?: string;
}

export function list(rows: Row[], kind = ""): HTMLElement {
  const item = ({ lead, title, details, end, tone, revision }: Row): HTMLElement =>
    html(
      "li",
      { class: tone, "data-revision": revision },
      lead && html("div", { class: "lead" }, lead),
      html(
        "div",
        { class: "body" },
        html("div", { class: "title", dir: "auto" }, title),
        details && html("div", { class: "details" }, details),
      ),
      end && html("div", { class: "end" }, end),
    );
  return html("ul", { class: `rows ${kind}` }, rows.map(item));
}

export function span(text: string): Child {
  return text && html("span", {}, text);
}

export function stamp(page: Page, iso: string, withDay = true): Child {
  return html("time", { datetime: iso }, withDay && span(page.day(iso)), html("b", {}, clockOf(iso)));
}

export function messageRow(page: Page, message: Message): Row {
  return {
    lead: stamp(page, message.at),
    title: message.text,
    details: [message.purpose && badge(page.say(`purpose.${message.purpose}`), message.state), span(message.why)],
  };
}

/** `example` is something to say to the agent that would fill the place. */
export function empty(page: Page, picture: keyof typeof ICONS, title: string, how: Child, example?: string): Child {
  return html(
    "div",
    { class: "empty" },
    icon(picture),
    html("h3", {}, title),
    html("p", {}, how),
    example && html("p", {}, page.say("try_saying"), html("q", {}, example)),
  );
}
