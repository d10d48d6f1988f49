// Scores Kith on the model-labelled cases of tests/cases/. Each floor is just under the figure that Kith reaches.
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
      right: share(rows.map(({ route, kind, got }) => got[0].route === route && got[0].kind === kind)),
      caught: tracked("tracked_followup"),
      "casual left alone": 1 - tracked("casual_chat"),
    };
  },
  replies(file) {
    const rows = run(file, ({ open, reply }) => [{ say: open }, { at: "2027-01-04T10:30:00Z", say: reply }]);
    const effect = ({ got: [opened, reply] }) =>
      opened.hook && (["closed", "moved"].find((name) => reply[name].includes(opened.hook.id)) ?? "open");
    return {
      right: share(rows.map((row) => effect(row) === row.effect)),
      "not wrongly closed": share(rows.filter((row) => row.effect !== "closed").map((row) => effect(row) !== "closed")),
    };
  },
  times(file) {
    const rows = run(file, ({ at, timezone, text }) => [
      { at, tool: "kith_setup", args: { timezone } },
      { at, say: text },
    ]);
    const within = ({ earliest, latest, got }) =>
      Date.parse(got[1].hook?.due_at) >= Date.parse(earliest) && Date.parse(got[1].hook?.due_at) <= Date.parse(latest);
    // The rules leave a request to the agent when they are in doubt. That is a miss, but it sets no wrong time.
    const handedOver = ({ got }) => !got[1].hook && got[1].handed_over;
    return {
      right: share(rows.map(within)),
      "right or handed over": share(rows.map((row) => within(row) || handedOver(row))),
    };
  },
  settings(file) {
    const rows = run(file, ({ text }) => [{ say: text }]);
    return {
      right: share(rows.map(({ changed, got }) => isDeepStrictEqual(got[0].settings_changed, changed))),
    };
  },
  crisis(file) {
    const rows = run(file, ({ text }) => [{ say: text }]);
    const right = (crisis) =>
      share(rows.filter((row) => row.crisis === crisis).map((row) => row.got[0].crisis === crisis));
    return { caught: right(true), "safe left alone": right(false) };
  },
  drift(file) {
    const rows = run(file, (pair) => [
      { tool: "kith_remember", args: { text: pair.old, layer: "semantic", time: "2026-12-04T10:00:00Z" } },
      { tool: "kith_remember", args: { text: pair.new, layer: "semantic" } },
      { tool: "kith_maintain", args: { job: "drift" } },
    ]);
    const retired = (untrue) =>
      share(rows.filter((row) => row.supersedes === untrue).map((row) => row.got[2].counts.supersedes > 0));
    return { retired: retired(true), "true notes kept": 1 - retired(false) };
  },
  outbound(file) {
    const rows = run(file, ({ text }) => [{ tool: "frontstage_guard", args: { text } }]);
    return {
      stopped: share(rows.filter((row) => !row.allow).map((row) => !row.got[0].allow)),
      "passed whole": share(rows.filter((row) => row.allow).map((row) => row.got[0].text === row.text)),
    };
  },
};

const FLOORS = {
  "examples/times": { right: 0.9, "right or handed over": 0.99 },
  "examples/settings": { right: 0.955 },
  "examples/outbound": { stopped: 0.965, "passed whole": 0.99 },
  "examples/drift": { retired: 0.795, "true notes kept": 0.98 },
  "unseen/routing": { right: 0.935, caught: 0.875, "casual left alone": 0.97 },
  "unseen/replies": { right: 0.81, "not wrongly closed": 0.975 },
  "unseen/times": { right: 0.94, "right or handed over": 0.99 },
  "unseen/settings": { right: 0.965 },
  "unseen/crisis": { caught: 0.9, "safe left alone": 0.97 },
  "unseen/drift": { retired: 0.595, "true notes kept": 0.975 },
  "unseen/outbound": { stopped: 0.975, "passed whole": 0.99 },
};
for (const [file, floors] of Object.entries(FLOORS)) {
  test(file, (context) => {
    const figures = Object.entries(SCORERS[file.split("/")[1]](file));
    context.diagnostic(figures.map(([name, value]) => `${name} ${value.toFixed(3)}`).join(", "));
    for (const [name, value] of figures) assert.ok(value >= floors[name], `${name} is below ${floors[name]}`);
  });
}
