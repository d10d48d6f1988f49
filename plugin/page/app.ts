// The header, the tabs and the redrawing. The frame and the native page both mount this.
import { type Child, fill, html } from "./dom.js";
import type { Language, Link } from "./overview.js";
import { messageOf, Page, type Place, type Shell, type View } from "./page.js";
import { claworld } from "./views/claworld.js";
import { followups } from "./views/followups.js";
import { memory } from "./views/memory.js";
import { messages } from "./views/messages.js";
import { profile } from "./views/profile.js";
import { relationship } from "./views/relationship.js";
import { settings } from "./views/settings.js";
import { today } from "./views/today.js";
import { aside, badge, button, empty, icon } from "./widgets.js";

const VIEWS: Record<string, View> = { today, followups, messages, relationship, memory, profile, claworld, settings };
const TABS = Object.keys(VIEWS);
const LANGUAGES: Record<Language, string> = { en: "English", "zh-CN": "简体中文", "zh-TW": "繁體中文" };
const REFRESH_MS = 60_000;
const ANNOUNCED_MS = 8000;

function picker(label: string, options: [string, string][], value: string, pick: (value: string) => void): Child {
  const select = html(
    "select",
    { "aria-label": label, "data-key": `pick ${options[0]?.[0]}`, onchange: () => pick(select.value) },
    options.map(([each, name]) => html("option", { value: each, selected: each === value }, name)),
  );
  return select;
}

export class App implements Shell {
  readonly page: Page;
  readonly #root: ShadowRoot;
  readonly #frame = html("div", { class: "page" });
  readonly #status = html("p", { class: "toast", role: "status" });
  #draws = 0;
  #announced?: number;

  /** A shadow root keeps the host's styles and ours apart. `signal` ends the refreshing. */
  constructor(container: HTMLElement, styles: string, link: Link, place: Place, signal?: AbortSignal) {
    this.page = new Page(link, this, place);
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    this.#root = container.appendChild(html("div")).attachShadow({ mode: "open" });
    this.#root.adoptedStyleSheets = [sheet];
    this.#root.append(this.#frame, this.#status);
    const timer = setInterval(() => this.#isIdle() && this.#refresh(), REFRESH_MS);
    signal?.addEventListener("abort", () => clearInterval(timer));
  }

  /** With the control that has the focus now. */
  place(): Place {
    const focused = document.hasFocus() ? this.#root.activeElement : null;
    return { ...this.page.place, focus: focused ? (focused.getAttribute("data-key") ?? "") : undefined };
  }

  async show(tab = this.page.place.tab): Promise<void> {
    const { page } = this;
    if (tab !== page.place.tab) Object.assign(page.place, { tab, filter: {}, expanded: false });
    const draw = ++this.#draws;
    let content: Child;
    try {
      await page.loadWords();
      content = await VIEWS[tab]?.(page);
    } catch (error) {
      content = this.#failure(messageOf(error));
    }
    if (draw !== this.#draws) return;
    const focus = page.place.focus ?? this.place().focus;
    page.place.focus = undefined;
    const panel = html("div", { class: "stack", role: "tabpanel", "aria-labelledby": tab, tabindex: -1 }, content);
    fill(this.#frame, page.hasWords && [this.#header(), this.#tabs()], panel).lang = page.place.language;
    this.#reveal();
    if (focus === undefined || this.#root.activeElement) return;
    (this.#root.querySelector<HTMLElement>(`[data-key="${CSS.escape(focus)}"]`) ?? panel).focus({
      preventScroll: true,
    });
  }

  announce(text: string): void {
    this.#status.textContent = text;
    clearTimeout(this.#announced);
    this.#announced = setTimeout(() => fill(this.#status), ANNOUNCED_MS);
  }

  openDialog(dialog: HTMLDialogElement): void {
    dialog.lang = this.page.place.language;
    dialog.addEventListener("close", () => dialog.remove());
    this.#root.appendChild(dialog).showModal();
  }

  /** Only Today changes with the clock, and it is never drawn anew under someone who is choosing or copying. */
  #isIdle(): boolean {
    const busy = this.#root.querySelector("dialog, select:focus") || getSelection()?.toString();
    return this.page.place.tab === "today" && !document.hidden && !busy;
  }

  #refresh(): void {
    this.page.link.expire?.();
    void this.show();
  }

  /** On a phone the tabs scroll sideways. */
  #reveal(): void {
    const tab = this.#root.getElementById(this.page.place.tab);
    const strip = tab?.parentElement;
    if (strip) strip.scrollLeft = tab.offsetLeft - (strip.clientWidth - tab.offsetWidth) / 2;
  }

  /** The words come from the engine, so there are none if it never answered. */
  #failure(cause: string): Child {
    const { page } = this;
    const retry = button(page.hasWords ? page.say("retry") : "↻", { key: "retry" }, () => this.#refresh());
    const title = page.hasWords ? page.say("failed") : "Kith";
    return html("div", { class: "card", role: "alert" }, empty(page, "refresh", title, [cause, html("br"), retry]));
  }

  #header(): Child {
    const { page } = this;
    const agents = page.agents.map((id): [string, string] => [id, id]);
    const refresh = { type: "button", "aria-label": page.say("refresh"), "data-key": "refresh" };
    return html(
      "header",
      { class: "top" },
      html("div", { class: "brand" }, icon("heart"), html("h1", {}, "Kith"), aside(page.say("tagline"))),
      !page.link.canWrite() && badge(page.say("read_only")),
      agents.length > 1 &&
        picker(page.say("agent"), agents, page.place.agent ?? "", (agent) => {
          [page.place.agent, page.place.filter] = [agent, {}];
          void this.show();
        }),
      picker(page.say("language"), Object.entries(LANGUAGES), page.place.language, (language) => {
        page.place.language = language as Language;
        void this.show();
      }),
      html("button", { ...refresh, class: "plain", onclick: () => this.#refresh() }, icon("refresh")),
    );
  }

  #tabs(): Child {
    const onkeydown = (event: Event): void => {
      const at = TABS.indexOf(this.page.place.tab);
      const moves: Record<string, number> = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 };
      const move = moves[(event as KeyboardEvent).key];
      if (move === undefined) return;
      event.preventDefault();
      const tab = TABS.at(move % TABS.length) ?? this.page.place.tab;
      this.#root.getElementById(tab)?.focus();
      void this.show(tab);
    };
    const tabs = TABS.map((tab) => {
      const selected = tab === this.page.place.tab;
      const state = { role: "tab", "aria-selected": String(selected), tabindex: selected ? 0 : -1 };
      const attributes = { type: "button", id: tab, "data-key": `tab ${tab}`, onclick: () => this.show(tab) };
      return html("button", { ...attributes, ...state }, this.page.say(`tab.${tab}`));
    });
    return html("div", { class: "tabs", role: "tablist", "aria-label": this.page.say("sections"), onkeydown }, tabs);
  }
}
