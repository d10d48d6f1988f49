import type { Child } from "./dom.js";
import { type Filter, type Language, type Link, type Overview, resultOf, type Sections } from "./overview.js";

export type View = (page: Page) => Promise<Child>;

/** What a view may ask of the frame around it. */
export interface Shell {
  /** Without a tab, the present one is drawn again. */
  show(tab?: string): Promise<void>;
  /** `control` is a button beside the text. */
  announce(text: string, control?: Child): void;
  /** Runs an action and draws the page anew. Meanwhile, and for a moment after, no other begins. */
  alone(work: () => Promise<void>): Promise<void>;
  openDialog(dialog: HTMLDialogElement): void;
}

/** Where the reader is. */
export interface Place {
  tab: string;
  language: Language;
  agent?: string;
  /** These three last as long as the reader stays on a tab. */
  filter: Filter;
  /** The keys of the folds that are open. */
  unfolded?: string[];
  /** The part of a tab that has several. */
  part?: string;
  /** The key of the element that is to be scrolled into view. */
  reveal?: string;
  /** The key of the control that is to have the focus. */
  focus?: string;
}

export function startingPlace(locale: string): Place {
  const { language, script } = new Intl.Locale(locale).maximize();
  const chinese = script === "Hant" ? "zh-TW" : "zh-CN";
  return { tab: "today", language: language === "zh" ? chinese : "en", filter: {} };
}

/** All that a view needs: the data, the words, and where the reader is. */
export class Page {
  readonly link: Link;
  readonly shell: Shell;
  readonly place: Place;
  agents: string[] = [];
  /** The language of Kith's messages, as long as the user has written none that could show it. */
  assumedLanguage: Language | undefined;
  #section: Sections["page"] | undefined;
  #loadedIn: Language | undefined;

  constructor(link: Link, shell: Shell, place: Place) {
    this.link = link;
    this.shell = shell;
    this.place = place;
  }

  async read<Name extends keyof Sections>(...sections: Name[]): Promise<Overview<Name>> {
    const { filter, language, agent } = this.place;
    const overview = resultOf(await this.link.read({ ...filter, language, agent, sections })) as Overview<Name>;
    const fault = sections.map((section) => overview.faults[section]).find(Boolean);
    if (fault) throw new Error(fault);
    this.assumedLanguage = overview.has_written ? undefined : overview.language;
    return overview;
  }

  async loadWords(): Promise<void> {
    const { language } = this.place;
    if (this.#loadedIn === language) return;
    const { page, agents } = await this.read("page");
    if (language === this.place.language) [this.#section, this.#loadedIn, this.agents] = [page, language, agents];
  }

  get hasWords(): boolean {
    return this.#section !== undefined;
  }

  /** An entry of data/wording/LANGUAGE/page.txt. A blank is filled once, so a value is never read as a template. */
  say(entry: string, blanks: Record<string, string | number> = {}): string {
    const form = this.#section?.words[entry];
    if (form === undefined) throw new Error(`no wording named page.${entry}`);
    return form.replace(/\{(\w+)\}/g, (whole, name: string) => String(blanks[name] ?? whole));
  }

  commandFor(action: string, words: string): string {
    return `${this.#section?.commands[action]} ${words}`.trim();
  }

  /** Changes what a list shows. It starts from its first row again, unless `filter` says otherwise. */
  refine(filter: Filter): void {
    this.place.filter = { ...this.place.filter, skip: undefined, ...filter };
    void this.shell.show();
  }

  /** The day as the user's own clocks show it, wherever this browser is. */
  day(iso: string, parts: Intl.DateTimeFormatOptions = { month: "short", day: "numeric" }): string {
    const locale = this.place.language === "en" ? "en-GB" : this.place.language;
    return new Date(`${iso.slice(0, 10)}T00:00Z`).toLocaleDateString(locale, { ...parts, timeZone: "UTC" });
  }
}

export function clockOf(iso: string): string {
  return iso.slice(11, 16);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
