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
const LEADS = { none: "none", half_hour: "30m", hour: "1h", evening: "1d@20:00,1h", day: "1d,1h", week: "7d,1d" };
const NAGS = { none: "0", quarter: "15", half_hour: "30", hour: "60" };
const NEW_PLAN: Plan["form"] = { text: "", when: "", repeat: "none", times: "", leads: "", nag: "0" };
const LONGEST = { text: 2000, time: 200 };
const BETWEEN_TIMES = /[,;，、；和]|\band\b/;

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
function changes(before: Plan["form"], values: string[]): string {
  const [text = "", when = "", repeat = "", times = "", leads = "", nag = ""] = values.map((value) => value.trim());
  const newRepeat = repeat !== before.repeat;
  // A new repeat takes its weekday or date from the time, and so does one that goes back to once a day.
  const sendsWhen = when !== before.when || newRepeat || (!times && before.times !== "");
  const sendsTimes = repeat !== REPEATS.none && (times !== before.times || (sendsWhen && times !== ""));
  const newLeads = leads === LEADS.none ? [] : leads.split(",");
  return JSON.stringify({
    text: text === before.text ? undefined : text,
    when: sendsWhen ? when : undefined,
    repeat: newRepeat ? repeat : undefined,
    times: sendsTimes ? times.split(BETWEEN_TIMES).flatMap((each) => each.trim() || []) : undefined,
    leads: leads === (before.leads || LEADS.none) ? undefined : newLeads,
    nag_minutes: nag === before.nag ? undefined : Number(nag),
  });
}

/** `suggested` fills in fields of a new plan. */
export function planForm(page: Page, plan?: Plan, suggested: Partial<Plan["form"]> = {}): Action {
  const before = plan?.form ?? NEW_PLAN;
  const form = { ...before, ...suggested };
  const isAboutTimes = (refusal: string): boolean => refusal === page.say("error.times");
  const fields: Field[] = [
    {
      label: page.say("plan.text"),
      value: form.text,
      kind: form.text.includes("\n") ? "long" : "text",
      longest: LONGEST.text,
    },
    {
      label: page.say("plan.when"),
      value: form.when,
      suggestions: form.text ? undefined : timesFromNow(page),
      hint: page.say("plan.when.hint"),
      longest: LONGEST.time,
      // A matter that Kith only keeps in mind has no time, and needs none.
      blank: plan && !form.when ? " " : undefined,
      takesBlame: (refusal) => !isAboutTimes(refusal),
    },
    picker(page, "repeat", REPEATS, form.repeat),
    {
      label: page.say("plan.times"),
      value: form.times,
      hint: page.say("plan.times.hint"),
      blank: " ",
      takesBlame: isAboutTimes,
      applies: ([, , repeat]) => repeat !== REPEATS.none,
    },
    picker(page, "leads", LEADS, form.leads || LEADS.none),
    picker(page, "nag", NAGS, form.nag),
  ];
  return {
    name: "plan",
    words: String(plan?.item ?? ""),
    title: page.say(plan ? "plan.edit" : "plan.add"),
    fields,
    compose: (values) => changes(before, values),
  };
}
