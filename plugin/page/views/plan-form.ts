// The form that adds or changes a reminder, a repeat or an appointment.
import type { Action } from "../actions.js";
import type { Field } from "../fields.js";
import type { Choice, Plan } from "../overview.js";
import type { Page } from "../page.js";

/** By the name of the wording that labels each. */
const REPEATS = {
  none: "none",
  daily: "FREQ=DAILY",
  weekdays: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR",
  weekly: "FREQ=WEEKLY",
  fortnightly: "FREQ=WEEKLY;INTERVAL=2",
  monthly: "FREQ=MONTHLY",
  yearly: "FREQ=YEARLY",
};
const LEADS = { none: "none", half_hour: "30m", hour: "1h", evening: "1d@20:00,1h", day: "1d,1h", week: "1w,1d" };
const NAGS = { none: "0", quarter: "15", half_hour: "30", hour: "60" };
const NEW_PLAN: Plan["form"] = { text: "", when: "", repeat: "none", leads: "", nag: "0" };

/** A value that the form cannot make, such as a lunar repeat from the chat, is offered as it is. */
function picker(page: Page, name: string, known: Record<string, string>, value: string): Field {
  const choices = Object.entries(known).map(([entry, each]) => ({
    value: each,
    label: page.say(`plan.${name}.${entry}`),
  }));
  if (!Object.values(known).includes(value)) choices.unshift({ value, label: page.say("plan.as_it_is") });
  return { label: page.say(`plan.${name}`), value, choices };
}

function timesFromNow(page: Page): Choice[] {
  return page
    .say("snooze.choices")
    .split("\n")
    .map((words) => ({ value: words, label: words }));
}

/** Of a plan that exists, only the fields that the user changed are sent. */
export function planForm(page: Page, plan?: Plan): Action {
  const form = plan?.form ?? NEW_PLAN;
  const fields: Field[] = [
    { label: page.say("plan.text"), value: form.text, kind: form.text.includes("\n") ? "long" : "text" },
    {
      label: page.say("plan.when"),
      value: form.when,
      suggestions: plan ? undefined : timesFromNow(page),
      hint: page.say("plan.when.hint"),
      // A matter that Kith only keeps in mind has no time, and needs none.
      blank: plan && !form.when ? " " : undefined,
      takesBlame: true,
    },
    picker(page, "repeat", REPEATS, form.repeat),
    picker(page, "leads", LEADS, form.leads || LEADS.none),
    picker(page, "nag", NAGS, form.nag),
  ];
  const compose = (values: string[]): string => {
    const [text, when, repeat, leads, nag] = values.map((value, index) =>
      value.trim() === fields[index]?.value ? undefined : value,
    );
    return JSON.stringify({
      text,
      // A new repeat takes its weekday or date from the time.
      when: repeat ? values[1] : when,
      repeat,
      leads: leads === LEADS.none ? [] : leads?.split(","),
      nag_minutes: nag && Number(nag),
    });
  };
  return {
    name: "plan",
    words: String(plan?.item ?? ""),
    title: page.say(plan ? "plan.edit" : "plan.add"),
    fields,
    compose,
  };
}
