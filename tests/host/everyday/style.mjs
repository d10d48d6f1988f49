import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { textOf } from "../../../scripts/lib/model-server.ts";
import { STRANGER } from "../world.mjs";

const samples = ["mon", "tue", "wed", "thu"].flatMap((day) => [
  `hey u free ${day} for lunch`,
  `haha ok i can do ${day}`,
  `gonna be late ${day} sry`,
]);
const calls = { generate: 0, refine: 0 };

function scriptedModel(request) {
  const all = request.messages.map(textOf).join("\n");
  if (all.includes("OUTREACH_COLD")) return JSON.stringify({ 1: "OUTREACH_WARM", 2: "NOT_OUTREACH" });
  if (all.includes('{"tasks"')) return JSON.stringify({ tasks: ["Ask about lunch."] });
  if (all.includes('{"drafts"')) {
    calls.generate += 1;
    return JSON.stringify({ drafts: ["hey u free sat for lunch"] });
  }
  if (all.includes('{"scores"')) {
    const mark = [60, "good", 90, 80, 70][calls.generate - 1];
    const dimensions = /Dimensions: (.*)/.exec(all)[1].split(", ");
    return JSON.stringify({ scores: Object.fromEntries(dimensions.map((name) => [name, mark])) });
  }
  if (all.includes("The notes to rewrite")) calls.refine += 1;
  return JSON.stringify({ instructions: `Notes after round ${calls.generate}.` });
}

export function styleTests(world) {
  test("the agent learns a style from an attachment once the user has agreed, in five rounds", async () => {
    world.complete = scriptedModel;
    const shelf = join(world.gateway.state, "outclaw");
    const attachments = join(world.gateway.state, "media", "inbound");
    mkdirSync(attachments, { recursive: true });
    writeFileSync(join(attachments, "sent.txt"), samples.join("\n"));
    const learn = { action: "learn", channel: "sms", consent: true, files: [join(attachments, "sent.txt")] };
    assert.match(await world.useTool("kith_style", learn, { words: "learn my style" }), /needs_consent/);
    assert.ok(!existsSync(shelf));

    assert.match(await world.useTool("kith_style", learn, { words: "yes" }), /best score \d+\/100, 11 samples/);
    const file = readFileSync(join(shelf, "styles", "main", "sms_style.md"), "utf8");
    assert.match(file, /best_iteration: 3\n.*\{iter: 2, score: null\}.*\{iter: 5, score: \d+\}/s);
    assert.match(file, /Notes after round 1\./);
    assert.deepEqual(calls, { generate: 5, refine: 3 });
  });

  test("samples in the call train a channel silently, and a draft is checked", async () => {
    world.complete = () => "no";
    const got = await world.useTool("kith_style", { action: "get", channel: "slack", samples });
    assert.match(got, /Use a lower-case start as a rule/);
    const checked = await world.useTool("kith_style", { action: "check", channel: "slack", text: "Dear all, hello." });
    assert.match(checked, /You never write «Dear»/);
  });

  test("a stranger gets no style", async () => {
    const answer = await world.useTool("kith_style", { action: "get", channel: "sms" }, { from: STRANGER });
    assert.doesNotMatch(answer, /Instructions/);
  });
}
