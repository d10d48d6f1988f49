// The header, the tabs and the redrawing. The frame and the native page both mount this.
import { perform } from "./actions.js";
import { type Child, fill, html } from "./dom.js";
import type { Language, Link } from "./overview.js";
import { messageOf, Page, type Place, type Shell, type View } from "./page.js";
import { Toast } from "./toast.js";
import { activity } from "./views/activity.js";
import { claworld } from "./views/claworld.js";
import { memory } from "./views/memory.js";
import { plans } from "./views/plans.js";
import { profile } from "./views/profile.js";
import { relationship } from "./views/relationship.js";
import { settings } from "./views/settings.js";
import { today } from "./views/today.js";
import { aside, badge, button, empty, icon } from "./widgets.js";

const VIEWS: Record<string, View> = { today, plans, memory, activity, relationship, profile, claworld, settings };
const TABS = Object.keys(VIEWS);
const LANGUAGES: Record<Language, string> = { en: "English", "zh-CN": "简体中文", "zh-TW": "繁體中文" };
/** The frame has to load itself anew for fresh data, so it does so less often. */
const REFRESH_MS = { native: 15_000, frame: 60_000 };
/** Longer than the pause within a double tap, and shorter than it takes to aim at another row. */
const SETTLING_MS = 600;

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
  readonly #toast = new Toast();
  #draws = 0;
  #acting = false;
  #settling?: number;

  /** A shadow root keeps the host's styles and ours apart. `signal` ends the refreshing. */
  constructor(container: HTMLElement, styles: string, link: Link, place: Place, signal?: AbortSignal) {
    this.page = new Page(link, this, place);
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    this.#root = container.appendChild(html("div")).attachShadow({ mode: "open" });
    this.#root.adoptedStyleSheets = [sheet];
    this.#root.append(this.#frame, this.#toast.element);
    const freshen = (): unknown => this.#isIdle() && this.#refresh();
    const timer = setInterval(freshen, link.expire ? REFRESH_MS.frame : REFRESH_MS.native);
    document.addEventListener("visibilitychange", freshen, { signal });
    this.#frame.addEventListener(
      "keydown",
      ({ altKey, code }) => altKey && code === "KeyZ" && this.#toast.pressButton(),
    );
    signal?.addEventListener("abort", () => clearInterval(timer));
  }

  /** With the control that has the focus now. */
  place(): Place {
    const focused = document.hasFocus() ? this.#root.activeElement : null;
    return { ...this.page.place, focus: focused ? (focused.getAttribute("data-key") ?? "") : undefined };
  }

  async show(tab = this.page.place.tab): Promise<void> {
    const { page } = this;
    if (tab !== page.place.tab) Object.assign(page.place, { tab, filter: {}, unfolded: [], part: undefined });
    const draw = ++this.#draws;
    let content: Child;
    try {
      await page.loadWords();
      content = await (VIEWS[tab] ?? today)(page);
    } catch (error) {
      content = this.#failure(messageOf(error));
    }
    if (draw === this.#draws) this.#draw(content);
  }

  announce(text: string, control?: Child): void {
    this.#toast.show(text, control);
  }

  async alone(work: () => Promise<void>): Promise<void> {
    if (this.#acting) return;
    this.#acting = true;
    clearTimeout(this.#settling);
    this.#root.host.classList.add("settling");
    try {
      await work();
      await this.show();
    } finally {
      this.#acting = false;
      this.#settle();
    }
  }

  openDialog(dialog: HTMLDialogElement): void {
    dialog.lang = this.page.place.language;
    dialog.addEventListener("close", () => dialog.remove());
    this.#root.appendChild(dialog).showModal();
  }

  #draw(content: Child): void {
    const { place, link, hasWords } = this.page;
    const focus = place.focus ?? this.place().focus;
    const { reveal } = place;
    place.focus = place.reveal = undefined;
    link.keep?.(place);
    const labelled = { role: "tabpanel", "aria-labelledby": place.tab, tabindex: -1 };
    const panel = html("div", { class: "stack", ...labelled }, content);
    const drawn = html("div", { lang: place.language }, hasWords && [this.#header(), this.#tabs()], panel);
    // Drawing the same again would only disturb a screen reader.
    if (drawn.isEqualNode(this.#frame.firstChild)) return;
    fill(this.#frame, drawn);
    this.#centreTab();
    if (reveal) this.#keyed(reveal)?.scrollIntoView();
    if (focus !== undefined && !this.#root.activeElement) (this.#keyed(focus) ?? panel).focus({ preventScroll: true });
  }

  #keyed(key: string): HTMLElement | null {
    return this.#root.querySelector(`[data-key="${CSS.escape(key)}"]`);
  }

  /** Rows may just have moved, so for a moment the style sheet lets no pointer reach their buttons. */
  #settle(): void {
    this.#root.host.classList.add("settling");
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#root.host.classList.remove("settling"), SETTLING_MS);
  }

  /** The page is never drawn anew under someone who is choosing, typing or copying. */
  #isIdle(): boolean {
    const typing = [...this.#root.querySelectorAll("input")].some((input) => input.value !== input.defaultValue);
    const busy = typing || this.#root.querySelector("dialog, select:focus") || getSelection()?.toString();
    return !document.hidden && !this.#acting && !busy;
  }

  async #refresh(): Promise<void> {
    const before = this.#frame.firstChild;
    this.page.link.expire?.();
    await this.show();
    if (this.#frame.firstChild !== before) this.#settle();
  }

  /** On a phone the tabs scroll sideways. */
  #centreTab(): void {
    const tab = this.#root.getElementById(this.page.place.tab);
    const strip = tab?.parentElement;
    if (strip) strip.scrollLeft = tab.offsetLeft - (strip.clientWidth - tab.offsetWidth) / 2;
  }

  /** The words come from the engine, so there are none if it never answered. */
  #failure(cause: string): Child {
    const { page } = this;
    const retry = button(page.hasWords ? page.say("retry") : "↻", { key: "retry" }, () => {
      // The agent or the search that was kept over a reload may be the cause, and without words there is no way to
      // choose another.
      if (!page.hasWords) [page.place.agent, page.place.filter] = [undefined, {}];
      return this.#refresh();
    });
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
        const adopt = page.assumedLanguage && page.link.canWrite();
        void (adopt ? perform(page, { name: "language", words: language, title: "" }) : this.show());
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
