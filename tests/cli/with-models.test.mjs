// `scripts/with-models` with its real models. The first run downloads them.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";

const RUN_THE_FLAG = 'eval "set -- $KITH_FLAGS"; echo "$1"; sh -c "$2"';

/** Gives the flag that the script sets, and what that flag's command answers to the request. */
function ask(options, request) {
  const run = spawnSync("scripts/with-models", [...options, "sh", "-c", RUN_THE_FLAG], {
    input: JSON.stringify(request),
    encoding: "utf8",
    env: { ...process.env, KITH_FLAGS: "", LLAMA_ARG_THREADS: "1" },
  });
  assert.equal(run.status, 0, run.stderr);
  const [flag, ...answer] = run.stdout.split("\n");
  return { flag, answer: answer.join("\n") };
}

test("a question is nearest to the note that answers it, in either language and at any length", () => {
  const notes = ["Theo is allergic to peanuts.", "My sister lives in Lisbon.", "我養了一隻貓。".repeat(2000)];
  const questions = ["What snack can Theo eat?", "我姐姐住在哪里？", "Which cat food should I buy?"];
  const { flag, answer } = ask([], { input: [...notes, ...questions] });
  assert.equal(flag, "--embed-command");
  const vectors = JSON.parse(answer).data.map((item) => item.embedding);
  const nearest = vectors.slice(notes.length).map((question) => {
    const cosines = notes.map((_, note) => question.reduce((sum, value, at) => sum + value * vectors[note][at], 0));
    return cosines.indexOf(Math.max(...cosines));
  });
  assert.deepEqual(nearest, [0, 1, 2]);
});

test("the chat model answers a plain question", () => {
  const request = { purpose: "other", system: "Answer briefly.", prompt: "What is the capital of France?" };
  const { flag, answer } = ask(["--chat=135M"], request);
  assert.equal(flag, "--model-command");
  assert.match(answer, /Paris/);
});

test("a signal reaches the command, whose status is returned, and the server stops", async () => {
  const script = 'trap "exit 7" TERM; echo "$KITH_CHAT_URL"; while sleep 0.1; do :; done';
  const run = spawn("scripts/with-models", ["--chat=135M", "sh", "-c", script], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const models = `${String(await once(run.stdout, "data")).trim()}/models`;
  const served = await fetch(models).finally(() => run.kill("SIGTERM"));
  assert.equal(served.status, 200);
  assert.deepEqual(await once(run, "exit"), [7, null]);
  await assert.rejects(fetch(models));
});
