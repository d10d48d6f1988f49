// Scores Kith on the model-labelled cases of tests/cases/. The floors catch a fall; docs/language.md has the figures.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { replay } from "../support/cli.mjs";

const MONDAY = "2027-01-04T10:00:00Z";
const share = (rows) => rows.filter(Boolean).length / rows.length;

/** Runs each case's requests as a person of its own, and gives each case with its results. */
function run(file, requests) {
  const cases = readFileSync(`tests/cases/${file}.jsonl`, "utf8").trim().split("\n").map(JSON.parse);
  const answers = replay(
    cases.flatMap((each) => requests(each).map((request) => ({ at: MONDAY, person: each.id, ...request }))),
  );
  return cases.map((each) => ({
    ...each,
    got: answers.splice(0, requests(each).length).map((answer) => answer.result),
  }));
}

const SCORERS = {
  routing(file) {
    const rows = run(file, ({ text }) => [{ say: text }]);
    const tracked = (route) =>
      share(rows.filter((row) => row.route === route).map((row) => row.got[0].route === "tracked_followup"));
    return {
      right: [share(rows.map(({ route, kind, got }) => got[0].route === route && got[0].kind === kind)), 0.85],
      caught: [tracked("tracked_followup"), 0.85],
      "casual left alone": [1 - tracked("casual_chat"), 0.97],
    };
  },
  replies(file) {
    const rows = run(file, ({ open, reply }) => [{ say: open }, { at: "2027-01-04T10:30:00Z", say: reply }]);
    const effect = ({ got: [opened, reply] }) =>
      opened.hook && (["closed", "moved"].find((name) => reply[name].includes(opened.hook.id)) ?? "open");
    return {
      right: [share(rows.map((row) => effect(row) === row.effect)), 0.8],
      "not wrongly closed": [
        share(rows.filter((row) => row.effect !== "closed").map((row) => effect(row) !== "closed")),
        0.95,
      ],
    };
  },
  times(file) {
    const rows = run(file, ({ at, timezone, text }) => [
      { at, tool: "kith_setup", args: { timezone } },
      { at, say: text },
    ]);
    const within = ({ earliest, latest, got }) =>
      Date.parse(got[1].hook?.due_at) >= Date.parse(earliest) && Date.parse(got[1].hook?.due_at) <= Date.parse(latest);
    return { right: [share(rows.map(within)), 0.92] };
  },
  settings(file) {
    const rows = run(file, ({ text }) => [{ say: text }]);
    return {
      right: [share(rows.map(({ changed, got }) => isDeepStrictEqual(got[0].settings_changed, changed))), 0.85],
    };
  },
  crisis(file) {
    const rows = run(file, ({ text }) => [{ say: text }]);
    const right = (crisis) =>
      share(rows.filter((row) => row.crisis === crisis).map((row) => row.got[0].crisis === crisis));
    return { caught: [right(true), 0.88], "safe left alone": [right(false), 0.88] };
  },
  drift(file) {
    const rows = run(file, (pair) => [
      { tool: "kith_remember", args: { text: pair.old, layer: "semantic", time: "2026-12-04T10:00:00Z" } },
      { tool: "kith_remember", args: { text: pair.new, layer: "semantic" } },
      { tool: "kith_maintain", args: { job: "drift" } },
    ]);
    const retired = (untrue) =>
      share(rows.filter((row) => row.supersedes === untrue).map((row) => row.got[2].counts.supersedes > 0));
    return { retired: [retired(true), 0.55], "true notes kept": [1 - retired(false), 0.96] };
  },
  outbound(file) {
    const rows = run(file, ({ text }) => [{ tool: "frontstage_guard", args: { text } }]);
    return {
      stopped: [share(rows.filter((row) => !row.allow).map((row) => !row.got[0].allow)), 0.88],
      "passed whole": [share(rows.filter((row) => row.allow).map((row) => row.got[0].text === row.text)), 0.96],
    };
  },
};

const FILES = [
  ...["times", "settings", "outbound", "drift"].map((name) => `examples/${name}`),
  ...Object.keys(SCORERS).map((name) => `unseen/${name}`),
];
for (const file of FILES) {
  test(file, (context) => {
    const figures = Object.entries(SCORERS[file.split("/")[1]](file));
    context.diagnostic(figures.map(([name, [value]]) => `${name} ${value.toFixed(3)}`).join(", "));
    for (const [name, [value, floor]] of figures) assert.ok(value >= floor, `${name} is below ${floor}`);
  });
}
