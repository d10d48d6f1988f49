import assert from "node:assert/strict";
import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, truncateSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { promisify } from "node:util";
import { freshHome, kith } from "../support/cli.mjs";

/** With 1 GiB of address space, 60 s of CPU, and standard input that never ends. */
function withEndlessInput(words) {
  const script = 'ulimit -v 1048576 -t 60; yes | tr -d "\\n" | build/kith "$@"';
  return spawnSync("bash", ["-c", script, "bash", "--home", freshHome(), ...words], { encoding: "utf8" });
}

test("input that never ends is refused", () => {
  for (const words of [
    "call kith_status -",
    "memory remember -",
    "style check gmail -",
    "replay",
    "replay /dev/zero",
  ]) {
    const { status, stdout, stderr } = withEndlessInput(words.split(" "));
    assert.match(stdout + stderr, /larger than 64 MiB/, words);
    assert.equal(status, 1);
  }
});

test("a script or a persona whose lines end in CR alone is read", () => {
  const script = '{"at": "2027-01-04T10:00Z", "say": "Remind me at 3 to call"}\n{"at": "2027-01-05T10:00Z"}\n';
  const timeline = (input) => kith(["--home", freshHome(), "replay"], input).stdout;
  assert.match(timeline(script), /Reminder: call/);
  assert.equal(timeline(script.replaceAll("\n", "\r")), timeline(script));

  const home = freshHome();
  mkdirSync(`${home}/workspace/kith/personas`, { recursive: true });
  writeFileSync(`${home}/workspace/kith/personas/own.txt`, "# Mine\r@en.name Robin\r@en.voice\rDry, and kind.\r");
  const { stdout } = kith(["--home", home, "call", "kith_companion", '{"action": "enable", "persona": "Robin"}']);
  assert.equal(JSON.parse(stdout).persona, "own");
});

test("doctor --fix and restore --replace work over a database that does not open", () => {
  const home = freshHome();
  const run = (...words) => kith(["--home", home, ...words]);
  const database = `${home}/kith/main/kith.db`;
  run("call", "kith_track", '{"action": "add", "text": "oil the gate", "when": "in 9 days"}');
  run("doctor", "--fix");
  truncateSync(database);
  assert.match(run("status").stderr, /has been emptied.*doctor --fix/);
  assert.match(run("doctor", "--fix").stdout, /brought back from the snapshot/);
  assert.match(run("status").stdout, /oil the gate/);

  run("call", "kith_track", '{"action": "add", "text": "prune the vine", "when": "in 9 days"}');
  run("data", "export", `${home}/export.json`);
  truncateSync(database, 6000);
  assert.match(run("data", "restore", `${home}/export.json`).stderr, /is damaged/);
  assert.equal(run("data", "restore", `${home}/export.json`, "--replace").stdout, "Restored.\n");
  assert.match(run("status").stdout, /prune the vine/);
});

test("commands write while a long-lived host does", async () => {
  const home = ["--home", freshHome(), "--json"];
  const writesOf = (word) => [
    ["kith_remember", { text: `Owns a kayak named ${word}` }],
    ["kith_track", { action: "add", text: `water ${word}`, when: "in 400 days" }],
  ];
  const words = [];
  const nextWrites = () => {
    words.push(`plant${words.length}x`);
    return writesOf(words.at(-1));
  };

  const host = spawn("build/kith", [...home, "replay"]);
  const answers = createInterface({ input: host.stdout })[Symbol.asyncIterator]();
  let commandsDone = false;
  const hosting = (async () => {
    while (!commandsDone && words.length < 400) {
      for (const [tool, args] of nextWrites()) {
        host.stdin.write(`${JSON.stringify({ tool, args })}\n`);
        assert.equal(JSON.parse((await answers.next()).value).ok, true);
      }
    }
  })().finally(() => host.stdin.end());
  const commands = Array.from({ length: 6 }, nextWrites).flat();
  const running = Promise.all(
    commands.map(([tool, args]) => promisify(execFile)("build/kith", [...home, "call", tool, JSON.stringify(args)])),
  ).finally(() => {
    commandsDone = true;
  });
  await Promise.all([running, hosting, once(host, "exit")]);

  const { tables, files } = JSON.parse(kith([...home, "call", "kith_data", '{"action": "export"}']).stdout).result;
  const notes = Object.values(files.memory).join("");
  assert.deepEqual(notes.match(/(?<=named )\w+/g).sort(), words.toSorted());
  assert.equal(tables.items.length, words.length);
});
