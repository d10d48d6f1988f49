// Compares data/chinese-calendar.txt with implementations that share nothing with the script that wrote it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const DAY = 86_400_000;
const table = readFileSync(new URL("../../data/chinese-calendar.txt", import.meta.url), "utf8");
const [years, terms] = table
  .split(/^@\w+\n/m)
  .slice(1)
  .map((section) =>
    section
      .trim()
      .split("\n")
      .map((line) => line.split(" ")),
  );
const iso = (time) => new Date(time).toISOString().slice(0, 10);

function* months() {
  for (const [first, leapMonth, ...lengths] of years) {
    const labels = Array.from({ length: 12 }, (_, index) => String(index + 1));
    if (leapMonth !== "0") labels.splice(Number(leapMonth), 0, `${leapMonth}bis`);
    assert.equal(lengths.length, labels.length, first);
    let begins = Date.parse(first);
    for (const [index, label] of labels.entries()) {
      yield { label, begins, days: Number(lengths[index]) };
      begins += lengths[index] * DAY;
    }
  }
}

// ICU's astronomy is approximate, so it errs where a new moon or a solar term falls close to midnight. For each of
// these months the table agrees with sxtwl, and with lunar_python except in 2057, when the new moon is too close to
// midnight for any prediction to be sure.
const WRONG_IN_ICU = new Set(
  `1954-02-03 1955-02-22 1987-07-26 1987-08-24 1999-01-17 2012-08-17 2018-11-08 2027-02-06 2030-02-03
  2057-09-28 2070-03-12`.split(/\s+/),
);

test("every month begins on the day that ICU gives", () => {
  const icu = new Intl.DateTimeFormat("en-u-ca-chinese", { month: "numeric", day: "numeric", timeZone: "UTC" });
  const differing = [...months()]
    .filter(({ label, begins }) => icu.format(begins) !== `${label}/1`)
    .map(({ begins }) => iso(begins));
  assert.deepEqual(
    differing.filter((day) => !WRONG_IN_ICU.has(day)),
    [],
  );
});

test("the months follow one another without a gap", () => {
  const all = [...months()];
  assert.equal(years.length, 170);
  for (const [index, { begins, days }] of all.slice(0, -1).entries())
    assert.equal(iso(begins + days * DAY), iso(all[index + 1].begins));
});

/** The sun's apparent longitude in degrees, by the almanac's short formula, which is good to about 0.02 degrees. */
function sunLongitude(time) {
  const days = (time - Date.UTC(2000, 0, 1, 12)) / DAY;
  const anomaly = ((357.528 + 0.9856003 * days) * Math.PI) / 180;
  return 280.46 + 0.9856474 * days + 1.915 * Math.sin(anomaly) + 0.02 * Math.sin(2 * anomaly);
}

test("the sun reaches each solar term on its day", () => {
  for (const [year, ...days] of terms) {
    assert.equal(days.length, 24);
    for (const [term, day] of days.entries()) {
      const midnight = Date.UTC(year, Math.floor(term / 2), day, -8);
      const past = (time) => Math.sin(((sunLongitude(time) - 285 - 15 * term) * Math.PI) / 180) * (180 / Math.PI);
      assert.ok(past(midnight) < 0.02 && past(midnight + DAY) > -0.02, `term ${term} of ${year}`);
    }
  }
});
