import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { freshHome, kith } from "../support/cli.mjs";

function oldHome() {
  const home = freshHome();
  cpSync("tests/import/fixtures/personal-hooks", join(home, "workspace/personal-hooks"), { recursive: true });
  cpSync("tests/import/fixtures/clawmate", join(home, "workspace/skills/clawmate"), { recursive: true });
  return home;
}

function originals(home) {
  return ["personal-hooks", "skills/clawmate/memory"].flatMap((folder) =>
    readdirSync(join(home, "workspace", folder)).map((name) => {
      const file = join(home, "workspace", folder, name);
      return [file, readFileSync(file, "hex"), statSync(file).mtimeMs];
    }),
  );
}

const run = (home, ...words) => kith(["--home", home, "import", ...words]);
const preview = (home) => JSON.parse(run(home, "--json").stdout).result;
const onTerminal = (home, input) =>
  spawnSync("script", ["-qec", 'build/kith --home "$KITH_HOME" import', "/dev/null"], {
    input,
    encoding: "utf8",
    env: { ...process.env, KITH_HOME: home, SHELL: "/bin/sh" },
  });

test("without a terminal it only previews, until --yes", () => {
  const home = oldHome();
  const before = originals(home);
  for (const words of [[], ["--dry-run"], ["--remove-jobs"]]) {
    const { status, stdout } = run(home, ...words);
    assert.equal(status, 0);
    assert.match(stdout, /To import\n.*Persona: Cool.*Skipped\n.*hooks\.json, hooks\[5\]: .*again with --yes/s);
  }
  assert.match(run(home, "--yes").stdout, /Imported\n.*--yes --remove-jobs/s);
  assert.match(kith(["--home", home, "status"]).stdout, /renew the boat licence.*Europe\/Lisbon/s);
  assert.match(run(home, "--yes").stdout, /nothing new/);
  assert.equal(preview(home).old_jobs, "left");
  assert.deepEqual(originals(home), before);
});

test("on a terminal it asks about the import, then about the jobs", () => {
  const home = oldHome();
  assert.match(onTerminal(home, "\n").stdout, /Persona: Cool.*Import this\? \[y\/N\]/s);
  assert.notDeepEqual(preview(home).imported, []);
  assert.match(onTerminal(home, "Y\nn\n").stdout, /Remove ClawMate's scheduled jobs.*Imported\./s);
  assert.deepEqual([preview(home).imported, preview(home).old_jobs], [[], "left"]);
  assert.match(onTerminal(home, "yes\n").stdout, /The Gateway removes the clawmate-\* jobs/);
  assert.equal(preview(home).old_jobs, "to_remove");
});

test("it takes a relative path, and Continuity's own variable", () => {
  const systems = ({ stdout }) => JSON.parse(stdout).result.sources.map((source) => source.system);
  assert.deepEqual(systems(run(freshHome(), "tests/import/fixtures/clawmate", "--json")), ["clawmate"]);
  const env = { ...process.env, PERSONAL_HOOKS_DATA_DIR: "tests/import/fixtures/personal-hooks" };
  const words = ["--home", freshHome(), "import", "--json"];
  assert.deepEqual(systems(spawnSync("build/kith", words, { env, encoding: "utf8" })), ["continuity"]);
});

test("it says why when there is nothing to read", () => {
  const nothing = run(freshHome());
  assert.equal(nothing.status, 1);
  assert.match(nothing.stderr, /found no files .* kith import PATH/);
  assert.equal(JSON.parse(run(freshHome(), "no/such/folder", "--json").stdout).error.code, "not_found");
  assert.equal(run(freshHome(), "--yes", "--dry-run").status, 2);
  assert.match(run(freshHome(), "--yes", "--remove-jobs").stdout, /The Gateway removes/);
});
