// What can be done to one plan.
import { type Action, offer, perform } from "../actions.js";
import type { Child } from "../dom.js";
import type { Plan } from "../overview.js";
import type { Page } from "../page.js";
import { button } from "../widgets.js";
import { planForm } from "./plan-form.js";

const HOUR_MS = 3_600_000;
const SNOOZED_HOURS = { hour: 1, day: 24, week: 7 * 24 };

/** The user's own clock time, so many hours on. */
function hoursAfter(iso: string, hours: number): string {
  return new Date(Date.parse(`${iso.slice(0, 16)}Z`) + hours * HOUR_MS).toISOString().slice(0, 16).replace("T", " ");
}

function actionOn(page: Page, { item, revision, text }: Plan, name: string): Action {
  const row = String(item);
  return { name, words: row, title: page.say(name), subject: text, seen: { section: "followups", row, revision } };
}

function snooze(page: Page, plan: Plan): Action {
  const suggestions = Object.entries(SNOOZED_HOURS).map(([entry, hours]) => ({
    value: hoursAfter(plan.snooze_from, hours),
    label: page.say(`snooze.${entry}`),
  }));
  const hint = page.say("snooze.present", { state: plan.state });
  const field = { label: page.say("snooze.until"), value: suggestions[0]?.value ?? "", suggestions, hint };
  return { ...actionOn(page, plan, "snooze"), fields: [field] };
}

function firstActions(page: Page, plan: Plan): Action[] {
  if (plan.closed_at) return [actionOn(page, plan, "reopen")];
  return plan.paused ? [actionOn(page, plan, "resume")] : [actionOn(page, plan, "done"), snooze(page, plan)];
}

function otherActions(page: Page, plan: Plan): Action[] {
  if (plan.closed_at) return [];
  const drop = actionOn(page, plan, "drop");
  const ofSeries = plan.repeats && !plan.paused ? ["skip", "pause"].map((name) => actionOn(page, plan, name)) : [];
  return [{ ...planForm(page, plan), seen: drop.seen }, ...ofSeries, drop];
}

export function planButtons(page: Page, plan: Plan): Child {
  const control = (name: string) => ({ key: `${name} ${plan.item}`, about: plan.text });
  const others = otherActions(page, plan);
  return [
    firstActions(page, plan).map((action) => button(action.title, control(action.name), () => perform(page, action))),
    others.length > 0 &&
      button(page.say("others"), { ...control("others"), tone: "plain" }, () =>
        offer(page, plan.text, plan.state, others),
      ),
  ];
}
