import assert from "node:assert/strict";
import { test } from "node:test";
import { breaks, current, recorded } from "../compat/interface.mjs";

const now = current();

test("every released symbol, tool, argument, setting and flag is still there", () => {
  assert.deepEqual(breaks(recorded(), now), []);
});

test("what is new has been recorded", () => {
  assert.deepEqual(now, recorded(), "run: node tests/compat/interface.mjs");
});

test("each kind of break is noticed, and growth is not one", () => {
  const after = (change) => {
    const changed = structuredClone(now);
    change(changed, changed.get("tool kith_recall"), changed.get("tool kith_data").schema.properties);
    return breaks(now, changed).join();
  };
  for (const [change, found] of [
    [(all) => all.delete("symbol kith_due"), /kith_due has gone/],
    [(all) => all.set("kith_host member 2", "int now"), /member 2 has changed/],
    [(all) => all.delete("command kith doctor --fix"), /--fix has gone/],
    [(_, recall) => Object.assign(recall, { callers: "user" }), /fewer callers/],
    [(_, recall) => delete recall.schema.properties.limit, /limit has gone/],
    [(_, recall) => recall.schema.required.push("limit"), /limit is required/],
    [(_, recall) => recall.schema.properties.limit.maximum--, /limit: maximum/],
    [(_, __, data) => data.action.enum.pop(), /action: enum/],
    [(_, __, data) => Object.assign(data.confirm, { type: "string" }), /confirm: type/],
    [(_, __, data) => data.action.enum.push("more") && Object.assign(data, { extra: {} }), /^$/],
  ])
    assert.match(after(change), found);
});
