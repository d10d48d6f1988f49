// The arguments and the result of `kith_overview`. Times are ISO 8601 in the user's own zone.

export type Language = "en" | "zh-CN" | "zh-TW";
export type Answer<T> = { ok: true; result: T } | { ok: false; error: { message: string } };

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
}

export interface FollowUp {
  item: number;
  text: string;
  asked: boolean;
  due_at: string | null;
  state: string;
  words: string;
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
  shelf: string;
  retired: boolean;
  at: string;
  file: string;
}

export interface Setting {
  label: string;
  value: string | number | boolean | string[] | null;
  choices: Choice[];
}

export interface Sections {
  page: { words: Record<string, string>; commands: Record<string, string> };
  today: { rows: Message[]; more: boolean; quiet: DailyWindow; sleep: DailyWindow; reachable: boolean };
  followups: { rows: FollowUp[]; next: number | null; check_ins_need: string | null };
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
    traits: { dimension: string; value: string; text: string | null; confidence: string; choices: Choice[] }[];
  };
  memory: { rows: Note[]; next: number | null; problems: { file: string; line: number; message: string }[] };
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
}

export type Overview<Name extends keyof Sections> = Pick<Sections, Name> & {
  now: string;
  timezone: string;
  /** Why a section is missing. */
  faults: Partial<Record<Name, string>>;
  agents: string[];
};

/** How the page reaches the Gateway. */
export interface Link {
  read(request: Record<string, unknown>): Promise<Answer<unknown>>;
  act?(request: Record<string, unknown>): Promise<Answer<{ text: string }>>;
  /** Asked at each use, since the connection's scopes can change. */
  canWrite(): boolean;
  /** Has the next read ask the Gateway, for a link that keeps an answer. */
  expire?(): void;
}

export function resultOf<T>(answer: Answer<T>): T {
  if (!answer.ok) throw new Error(answer.error.message);
  return answer.result;
}
