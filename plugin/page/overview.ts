// The arguments and the result of `kith_overview`. Times are ISO 8601 in the user's own zone.

export type Language = "en" | "zh-CN" | "zh-TW";
export type Answer<T> = { ok: true; result: T } | { ok: false; error: { code: string; message: string } };

export interface Choice {
  value: string;
  label: string;
}

export interface Message {
  at: string;
  state: "sent" | "planned" | "held" | "trouble";
  text: string;
  why: string;
  purpose?: string;
  item?: number;
  /** The open plans that it is about. */
  plans?: Plan[];
}

type Outcome = "unanswered" | "done" | "skipped" | "missed";

export interface Plan {
  item: number;
  revision: string;
  text: string;
  asked: boolean;
  due_at: string | null;
  state: string;
  held: string;
  words: string;
  closed_at: string | null;
  dropped: boolean;
  repeats: boolean;
  appointment: boolean;
  paused: boolean;
  /** A snooze that counts from here never brings a message forward. */
  snooze_from: string;
  record: { at: string; outcome: Outcome }[];
  form: Record<"text" | "when" | "repeat" | "times" | "leads" | "nag", string>;
}

export interface CalendarEntry {
  item: number;
  at: string;
  whole_day: boolean;
  text: string;
  closed: boolean;
  outcome: Outcome | null;
}

/** An event of one of the user's own calendars. One that takes up several days stands on each of them. */
export interface CalendarEvent {
  /** When it begins on that day. */
  at: string;
  whole_day: boolean;
  starts_at: string;
  /** Its start and end, in words. */
  when: string;
  text: string;
  place: string;
}

export interface Change {
  change: number;
  at: string;
  text: string;
  reader: "rules" | "agent" | "reading" | "user";
  words: string;
  undone: boolean;
  can_undo: boolean;
  /** It can be undone once the later changes to the same thing have been. */
  changed_since: boolean;
}

export interface Paged<Row> {
  rows: Row[];
  total: number;
  page_size: number;
  next: number | null;
}

/** In minutes after midnight, which it may wrap. */
export interface DailyWindow {
  start: number;
  end: number;
}

export interface Day {
  day: string;
  messages: number;
  low: number;
  happy: number;
  warmth: number;
}

export interface Note {
  id: string;
  text: string;
  revision: string;
  shelf: string;
  retired: boolean;
  pinned: boolean;
  /** What the user said, where the note is in other words. */
  words: string;
  at: string;
  file: string;
}

export interface Setting {
  label: string;
  value: string | number | boolean | string[] | null;
  choices: Choice[];
}

export interface Trait {
  dimension: string;
  value: string;
  text: string | null;
  confidence: string;
  corrected: boolean;
  choices: Choice[];
}

export interface Sections {
  page: { words: Record<string, string>; commands: Record<string, string> };
  today: { rows: Message[]; more: boolean; quiet: DailyWindow; sleep: DailyWindow; reachable: boolean };
  followups: Paged<Plan> & { check_ins_need: string | null };
  week: { days: { day: string; entries: CalendarEntry[]; events: CalendarEvent[]; more: number }[] };
  activity: Paged<Change> & {
    boundaries: { id: number; text: string }[];
    spells: { until: string; words: string }[];
    temporary: string[];
    usage: { day: string; readings: number; failures: number; tokens: number }[];
  };
  knowledge: { profile: string; people: { name: string; relation: string; total: number; facts: Note[] }[] };
  messages: { sent: Message[]; held: Message[] };
  settings: Record<string, Setting>;
  companion: {
    enabled: boolean;
    automatic: boolean;
    persona: string;
    name: string;
    days: number;
    warmth: number;
    growth: number;
    observations: number;
    stages: { title: string; current: boolean }[];
    personas: { id: string; name: string; summary: string }[];
    faults: string[];
    greetings: { type: string; on: boolean; time: string | null }[];
    history: Day[];
    keepsakes: { day: string; kind: string; text: string }[];
    traits: Trait[];
  };
  memory: Paged<Note> & { problems: { file: string; line: number; message: string }[] };
  style: { styles: { channel: string; text: string }[] };
  claworld:
    | { standing: "off" | "misconfigured" | "standing_down" }
    | {
        standing: "on";
        connected: boolean;
        paused: boolean;
        goals: string;
        reports: { at: string; text: string; stage: string }[];
      };
}

export interface Filter {
  skip?: number;
  query?: string;
  retired?: boolean;
  note?: string;
  search?: string;
  closed?: boolean;
  week?: number;
}

export type Overview<Name extends keyof Sections> = Pick<Sections, Name> & {
  now: string;
  timezone: string;
  /** False while the host's zone stands in for the user's. */
  has_timezone: boolean;
  /** The language of Kith's messages. */
  language: Language;
  has_written: boolean;
  /** Why a section is missing. */
  faults: Partial<Record<Name, string>>;
  agents: string[];
};

/** How the page reaches the Gateway. */
export interface Link {
  read(request: Record<string, unknown>): Promise<Answer<unknown>>;
  act?(request: Record<string, unknown>): Promise<Answer<{ text: string; change?: number }>>;
  /** Asked at each use, since the connection's scopes can change. */
  canWrite(): boolean;
  /** Has the next read ask the Gateway, for a link that keeps an answer. */
  expire?(): void;
  /** Stores where the reader is, so that a reload returns there. */
  keep?(place: object): void;
}

export function resultOf<T>(answer: Answer<T>): T {
  if (!answer.ok) throw new Error(answer.error.message);
  return answer.result;
}
