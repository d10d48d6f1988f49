import { type Field, perform } from "../actions.js";
import { type Child, html } from "../dom.js";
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

function fieldFor(page: Page, key: string, { label, value, choices }: Setting): Field {
  const written = Array.isArray(value) ? value.join(", ") : String(value ?? "");
  const kind = typeof value === "number" ? "number" : "text";
  const hint = page.say(Array.isArray(value) ? "settings.hint.list" : "settings.hint.text");
  return {
    label,
    choices,
    value: written,
    kind: CLOCKS.includes(key) ? "time" : kind,
    hint: choices.length > 0 ? undefined : hint,
    blank: "default",
  };
}

function control(page: Page, key: string, setting: Setting): Child {
  const { label, value, choices } = setting;
  if (typeof value === "boolean")
    return toggle(label, value, () =>
      perform(page, { name: "set", words: `${key} ${value ? "off" : "on"}`, title: label }),
    );
  const field = fieldFor(page, key, setting);
  const shown = choices.find((choice) => choice.value === value)?.label ?? (field.value || page.say("unset"));
  return button(shown, { key, about: label }, () =>
    perform(page, { name: "set", words: key, title: page.say("change"), field }),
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
  const ontoggle = (): void => {
    page.place.expanded = rest.open;
  };
  const rest = html(
    "details",
    { class: "card", open: page.place.expanded, ontoggle },
    html("summary", { "data-key": "rest" }, page.say("settings.rest")),
    rows(Object.keys(all).filter((key) => !grouped.includes(key))),
  );
  return columns([group("day"), rest], [group("care"), group("voice")]);
};
