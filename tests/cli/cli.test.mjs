import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { derivedFiles } from "../../scripts/lib/manifest.ts";
import { freshHome, kith, replay } from "../support/cli.mjs";

const REQUEST = { at: "2027-01-04T10:00:00Z", say: "Remind me tomorrow at 3 to call the bank" };

test("state and jobs outlive a replay", () => {
  const home = freshHome();
  assert.equal(replay([REQUEST], home)[0].result.hook.due_at, "2027-01-05T15:00:00+00:00");
  assert.match(kith(["--home", home, "status"]).stdout, /call the bank/);
  assert.deepEqual(replay([{ at: "2027-01-06T10:00:00Z" }], home)[0].sent, [
    {
      at: "2027-01-05T15:00:00+00:00",
      person: "owner",
      kind: "delegated_task",
      text: "Reminder: call the bank",
      tone: "usual",
    },
  ]);
});

test("a bad line gets its error, and the run goes on", () => {
  const lines = ["{", '{"say": 4}', '{"at": "Monday"}', '{"say": "\xff"}', "[".repeat(1e5), JSON.stringify(REQUEST)];
  const { stdout, status } = kith(["--home", freshHome(), "replay", "--json"], Buffer.from(lines.join("\n"), "latin1"));
  const answers = stdout.trim().split("\n").map(JSON.parse);
  for (const [index, cause] of [/JSON/, /say must be/, /ISO 8601/, /UTF-8/, /nested/].entries())
    assert.match(answers[index].error.message, cause);
  assert.equal(answers[5].ok, true);
  assert.equal(status, 1);
});

test("a file with a byte order mark and CRLF gives the same timeline", () => {
  const clean = `${JSON.stringify(REQUEST)}\n{"at": "2027-01-06T10:00:00Z"}\n`;
  const timeline = (input) => kith(["--home", freshHome(), "replay"], input).stdout;
  assert.match(timeline(clean), /2027-01-05T15:00 {2}Kith → owner: Reminder: call the bank/);
  assert.equal(timeline(`\uFEFF${clean.replaceAll("\n", "\r\n")}\r\n`), timeline(clean));
});

test("exit codes are honest", () => {
  const home = ["--home", freshHome()];
  assert.equal(kith(["--help"]).status, 0);
  assert.equal(kith(["nonsense"]).status, 2);
  assert.equal(kith(["replay"]).status, 2);
  assert.equal(kith([...home, "replay", "missing.jsonl"]).status, 1);
  assert.equal(kith([...home, "call", "kith_setup", '{"timezone": "Asia/Tokyo"}']).status, 0);
  assert.equal(kith([...home, "call", "kith_setup", '{"timezone": "Nowhere"}']).status, 1);
  assert.equal(kith([...home, "doctor"]).status, 0);
  assert.equal(kith([...home, "doctor", "--strict"]).status, 1);
  const denied = kith([...home, "doctor", "--host-facts", '{"permission": false}']);
  assert.match(denied.stdout, /fix: .*allowConversationAccess true/);
  assert.equal(denied.status, 1);
});

test("what derives from manifest/ is up to date", () => {
  for (const [path, text] of Object.entries(derivedFiles)) {
    assert.equal(readFileSync(path, "utf8"), text, "run: node scripts/lib/stage.ts --write");
  }
});
