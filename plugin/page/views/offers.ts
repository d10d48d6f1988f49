// What the browser suggests about a user whom Kith does not know yet.
import { perform } from "../actions.js";
import type { Child } from "../dom.js";
import type { Overview } from "../overview.js";
import type { Page } from "../page.js";
import { button, notice } from "../widgets.js";

const MINUTE_MS = 60_000;

/** A page that may write tells Kith its language with any action. One that may not has to ask. */
export function languageOffer(page: Page): Child {
  const { language } = page.place;
  if (page.link.canWrite() || !page.assumedLanguage || page.assumedLanguage === language) return undefined;
  const action = { name: "language", words: language, title: page.say("language.adopt") };
  return notice(
    page.say("language.differs"),
    button(action.title, { key: "adopt" }, () => perform(page, action)),
  );
}

/** Without it, a first reminder for "3pm" would come at the Gateway's three o'clock. */
export function zoneOffer(page: Page, { now, timezone, has_timezone: hasZone }: Overview<never>): Child {
  const minutesBehind = (Date.parse(now) - Date.parse(`${now.slice(0, 19)}Z`)) / MINUTE_MS;
  if (hasZone || minutesBehind === new Date(now).getTimezoneOffset()) return undefined;
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const action = { name: "set", words: `timezone ${zone}`, title: page.say("zone.adopt", { zone }) };
  return notice(
    page.say("zone.differs", { zone: timezone }),
    button(action.title, { key: "zone" }, () => perform(page, action)),
  );
}
