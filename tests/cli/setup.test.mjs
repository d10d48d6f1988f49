// `openclaw kith setup` from its flags and keys to what is stored. tests/engine/setup_steps_test.cc has each step's rules.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

const QUESTION = /\[[^\]\n]+\]:? /g;
const PERMITTED = { plugins: { entries: { kith: { hooks: { allowConversationAccess: true } } } } };

function installation(t, config = {}) {
  const state = mkdtempSync(join(tmpdir(), "kith-setup-"));
  t.after(() => rmSync(state, { recursive: true }));
  writeFileSync(join(state, "openclaw.json"), JSON.stringify(config));
  return {
    config: () => JSON.parse(readFileSync(join(state, "openclaw.json"), "utf8")),
    settings: (agent = "main") =>
      JSON.parse(execFileSync("build/kith", ["--home", state, "--agent", agent, "--json", "call", "kith_setup"])).result
        .settings,
    /** With `keys` there is a terminal, and each is typed once a question waits. `piped` is input without one. */
    async setup(flags, { keys, piped = "", ...situation } = {}) {
      const words = [state, JSON.stringify({ terminal: Boolean(keys), ...situation }), ...flags];
      const child = spawn(process.execPath, ["tests/cli/setup-stand-in.mjs", ...words], {
        env: { ...process.env, LC_ALL: "C", TZ: "UTC" },
        timeout: 120_000,
      });
      let output = "";
      let typed = 0;
      for (const stream of [child.stdout, child.stderr]) {
        stream.setEncoding("utf8").on("data", (more) => {
          output += more;
          if (keys && (output.match(QUESTION)?.length ?? 0) > typed) child.stdin.write(keys[typed++] ?? "\x04");
        });
      }
      if (!keys) child.stdin.end(piped);
      const [code] = await once(child, "close");
      return { code, output };
    },
  };
}

test("a newcomer's answers are stored, and an unclear one is asked again", async (t) => {
  const kith = installation(t, { gateway: { port: 1 } });
  const keys = ["sure?\r", "y\r", "Atlantis\r", "lisbon\r", "y\r", "y\r", "n\r"];
  const { code, output } = await kith.setup([], { keys });
  assert.equal(code, 0, output);
  assert.match(output, /type y or n.*no city or zone "Atlantis".*every installed plugin.*Start the Gateway/s);
  assert.deepEqual(kith.config(), {
    gateway: { port: 1, controlUi: { experimental: { customPlugins: true } } },
    plugins: {
      entries: { kith: { hooks: { allowConversationAccess: true }, config: { reading: { enabled: false } } } },
    },
  });
  const { timezone, proactive_care } = kith.settings();
  assert.deepEqual([timezone, proactive_care], ["Europe/Lisbon", true]);
});

test("Ctrl-C keeps the answers so far", async (t) => {
  const kith = installation(t);
  const { code, output } = await kith.setup([], { keys: ["y\r", "\x03"] });
  assert.equal(code, 130, output);
  assert.doesNotMatch(output, /Check-ins/);
  assert.deepEqual(kith.config(), PERMITTED);
});

test("without a terminal, piped input agrees to nothing and the missing permission is a failure", async (t) => {
  const kith = installation(t);
  const { code, output } = await kith.setup([], { piped: "y\n".repeat(7) });
  assert.equal(code, 1, output);
  assert.match(output, /openclaw kith setup --permission/);
  assert.deepEqual(kith.config(), {});
  assert.equal(kith.settings().proactive_care, false);
});

test("flags change only what they name, for the agent that is named, and a bad one loses no other", async (t) => {
  const agents = { entries: { main: {}, work: {} } };
  const kith = installation(t, { agents });
  const flags = ["--no-questions", "--agent", "work", "--permission", "--timezone", "Mars/Olympus", "--check-ins"];
  const { code, output } = await kith.setup(flags, { keys: [] });
  assert.equal(code, 1, output);
  assert.deepEqual(kith.config(), { agents, ...PERMITTED });
  assert.deepEqual([kith.settings("work").proactive_care, kith.settings("main").proactive_care], [true, false]);
});

test("wrong usage changes nothing", async (t) => {
  const kith = installation(t);
  for (const wrong of [["--page", "no"], ["--pgae"], ["--agent", "nobody"], ["--language", "fr"]]) {
    const { code, output } = await kith.setup(["--permission", ...wrong]);
    assert.equal(code, 2, output);
    assert.match(output, /Usage: openclaw kith setup/);
  }
  assert.deepEqual(kith.config(), {});
});

test("a configuration that cannot be written is not said to be saved", async (t) => {
  const { code, output } = await installation(t, PERMITTED).setup(["--page"], { readOnly: true });
  assert.equal(code, 1, output);
  assert.match(output, /Not saved.*read-only/);
  assert.doesNotMatch(output, /Saved:/);
});

test("it waits for a Gateway that takes up changes, and asks to restart one that does not", async (t) => {
  const reloaded = await installation(t).setup(["--permission"], { gateway: "reloading" });
  assert.match(reloaded.output, /Waiting for the Gateway.*does not know yet where to reach you/s);
  assert.doesNotMatch(reloaded.output, /gateway restart/);
  const never = { gateway: { reload: { mode: "off" } } };
  const { output } = await installation(t, never).setup(["--permission"], { gateway: "fixed" });
  assert.match(output, /openclaw gateway restart/);
  assert.doesNotMatch(output, /Waiting/);
});
