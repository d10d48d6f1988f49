import { parseArgs } from "node:util";

const LANGUAGES = ["en", "zh-CN", "zh-TW"];

export const USAGE = `Usage: openclaw kith setup [OPTIONS]

Takes you through Kith's settings, and ends with the doctor. An option answers
its question. Without a terminal nothing is asked, and only what an option
names is changed.

  --permission, --no-permission      Let Kith read your direct messages
  --timezone ZONE                    A zone or a city, such as Europe/Lisbon
  --check-ins, --no-check-ins        Let your agent ask how things went
  --page, --no-page                  Let Kith's page edit. This lets every
                                     installed plugin run code in the Control UI
  --reading, --no-reading            Let your model read each conversation
  --history, --no-history            Have your model read your past, or pause it
  --test-message, --no-test-message  Send yourself a reminder now
  --no-questions                     Ask nothing, even in a terminal
  --language en|zh-CN|zh-TW          The language of the questions
  --agent ID                         The agent, if not the first one`;

const SWITCH = { type: "boolean" } as const;
const TEXT = { type: "string" } as const;
/** Each has the name of its step. */
const ANSWERS = {
  permission: SWITCH,
  timezone: TEXT,
  "check-ins": SWITCH,
  page: SWITCH,
  reading: SWITCH,
  history: SWITCH,
  "test-message": SWITCH,
};

export interface Flags {
  /** By step, as they would be typed. */
  answers: Record<string, string>;
  questions: boolean;
  help: boolean;
  agent?: string;
  language?: string;
}

/** Throws for wrong usage. `words` still hold the word `setup`. */
export function readFlags(words: string[]): Flags {
  const options = { ...ANSWERS, questions: SWITCH, help: { ...SWITCH, short: "h" }, agent: TEXT, language: TEXT };
  const { values, positionals } = parseArgs({ args: words, options, allowNegative: true, allowPositionals: true });
  // In `--check-ins no` the flag means yes, so the stray word must not be passed over.
  if (positionals.length > 1) throw new Error(`Unexpected argument '${positionals[1]}'`);
  const { questions = true, help = false, agent, language, ...given } = values;
  if (language !== undefined && !LANGUAGES.includes(language)) throw new Error(`There is no language '${language}'`);
  const typed = (value: string | boolean): string => (value === true ? "yes" : value === false ? "no" : value);
  const answers = Object.fromEntries(Object.entries(given).map(([step, value]) => [step, typed(value)]));
  return { answers, questions, help, agent, language };
}
