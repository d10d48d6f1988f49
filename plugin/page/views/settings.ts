import { asDrawn, perform } from "../actions.js";
import type { Child } from "../dom.js";
import type { Field } from "../fields.js";
import { fold } from "../lists.js";
import type { Setting } from "../overview.js";
import type { Page, View } from "../page.js";
import { button, card, columns, list, toggle } from "../widgets.js";

const CLOCKS = ["quiet_hours_start", "quiet_hours_end", "sleep_time", "wake_time"];
/** Every other setting is under "Fine tuning". */
const GROUPS = {
  day: ["timezone", ...CLOCKS],
  care: ["proactive_care", "max_proactive_per_day", "proactive_interval_hours", "tracking_keywords"],
  voice: ["care_tone", "relationship", "emoji_forbidden", "crisis_line"],
};

/** Kith reads a typed place or time only for the page, so a command for the chat needs an exact one. */
function zoneField(page: Page, field: Field): Field {
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zones = [...new Set([field.value, own, ...Intl.supportedValuesOf("timeZone")])];
  const suggestions = [{ value: own, label: page.say("settings.own_zone", { zone: own }) }];
  if (page.link.canWrite()) return { ...field, suggestions, completions: zones, hint: page.say("settings.hint.zone") };
  return { ...field, suggestions, choices: zones.map((zone) => ({ value: zone, label: zone })), hint: undefined };
}

function fieldFor(page: Page, key: string, { label, value, choices }: Setting): Field {
  const written = Array.isArray(value) ? value.join(", ") : String(value ?? "");
  const hint = choices.length > 0 ? undefined : page.say(`settings.hint.${Array.isArray(value) ? "list" : "text"}`);
  const field = { label, choices, value: written, hint, blank: "default" };
  if (key === "timezone") return zoneField(page, field);
  if (!CLOCKS.includes(key)) return field;
  return page.link.canWrite() ? { ...field, hint: page.say("settings.hint.clock") } : { ...field, kind: "time" };
}

function control(page: Page, key: string, setting: Setting): Child {
  const { label, value, choices } = setting;
  const seen = asDrawn("settings", key, setting);
  const set = (words: string) => () => perform(page, { name: "set", words: `${key} ${words}`, title: label, seen });
  if (typeof value === "boolean") return toggle(label, value, set(value ? "off" : "on"));
  // Of this number it only matters whether it is zero.
  if (key === "second_look_per_day") return toggle(label, value !== 0, set(value === 0 ? "default" : "0"));
  const field = fieldFor(page, key, setting);
  const shown = choices.find((choice) => choice.value === value)?.label ?? (field.value || page.say("unset"));
  return button(shown, { key, about: label }, () =>
    perform(page, { name: "set", words: key, title: page.say("change"), fields: [field], seen }),
  );
}

export const settings: View = async (page) => {
  const all = (await page.read("settings")).settings;
  const rows = (keys: string[]): Child =>
    list(
      keys.flatMap((key) => (all[key] ? [{ title: all[key].label, end: control(page, key, all[key]) }] : [])),
      "settings",
    );
  const group = (name: keyof typeof GROUPS): Child => card(page.say(`settings.${name}`), undefined, rows(GROUPS[name]));
  const grouped = Object.values(GROUPS).flat();
  const rest = fold(page, { key: "rest", kind: "card" }, page.say("settings.rest"), () =>
    rows(Object.keys(all).filter((key) => !grouped.includes(key))),
  );
  return columns([group("day"), group("care")], [group("voice"), rest]);
};
