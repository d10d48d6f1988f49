// The terminal chat of scripts/run.
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { Gateway } from "./gateway.ts";
import { type ModelRequest, serveModel, textOf } from "./model-server.ts";
import { openWebChat } from "./webchat.ts";

const { values: options } = parseArgs({
  options: {
    model: { type: "string", default: process.env.KITH_MODEL },
    home: { type: "string", default: ".cache/run" },
    wait: { type: "string", default: "300" },
  },
});

/** Kith is the only plugin that this Gateway has from outside, so the setting trusts nothing else. */
const WRITABLE_PAGE = { gateway: { controlUi: { experimental: { customPlugins: true } } } };

/** Says what it is, and shows what Kith told it. Asked to word a message it declines, so Kith's own words go out. */
function standIn(request: ModelRequest): string {
  if (!request.tools?.length) return "NO_REPLY";
  const turn = request.messages.slice(request.messages.findLastIndex((message) => message.role === "assistant") + 1);
  const context = turn
    .filter((message) => message.role === "user")
    .map(textOf)
    .join("\n");
  const notes =
    /<kith>(.*?)<\/kith>/s
      .exec(context)?.[1]
      ?.split("\n")
      .filter((line) => line.startsWith("- ")) ?? [];
  return (
    [
      "(offline stand-in, not a model)",
      notes.length > 0 ? "Kith's notes for this turn:" : "Kith had no notes for this turn.",
    ].join(" ") + notes.map((line) => `\n  ${line}`).join("")
  );
}

/** Whether something that the user asked for is due, or still on its way, by then. */
function reminderDueBy(gateway: Gateway, end: number): boolean {
  const { result } = JSON.parse(
    execFileSync("build/kith", ["--home", gateway.state, "--json", "status"], { encoding: "utf8" }),
  ) as {
    result: { items: { origin: string; due_at: string | null }[]; sent: { outcome: string; at: string }[] };
  };
  return (
    result.items.some((item) => item.origin === "request" && item.due_at && Date.parse(item.due_at) <= end) ||
    result.sent.some((send) => send.outcome === "handed" && Date.parse(send.at) > Date.now() - 60_000)
  );
}

const gateway = new Gateway(resolve(options.home));
const model = options.model ? undefined : await serveModel(standIn);
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
  process.once(signal, () => void gateway.stop().then(() => process.exit(130)));
try {
  console.error(
    `Starting a private Gateway in ${options.home}, with ${options.model ?? "an offline stand-in for a model"}…`,
  );
  await gateway.configure(
    model?.config ?? { agents: { defaults: { model: { primary: options.model } } } },
    WRITABLE_PAGE,
  );
  await gateway.start();
  const interactive = process.stdin.isTTY;
  let prompt = (): void => {};
  const chat = await openWebChat(gateway, (text) => {
    console.log(`${interactive ? "\r\x1b[K\x07" : ""}kith> ${text}`);
    prompt();
  });
  console.error(`Kith's page: http://127.0.0.1:${gateway.port}/kith#token=${gateway.token}`);
  console.error(`Try "remind me in 1 minute to stretch" or /care status. Ctrl-D leaves.`);
  const lines = createInterface({
    input: process.stdin,
    output: interactive ? process.stdout : undefined,
    prompt: "you> ",
  });
  if (interactive) prompt = () => lines.prompt(true);
  lines.once("close", () => {
    prompt = () => {};
  });
  prompt();
  for await (const line of lines) {
    if (line.trim()) {
      if (!interactive) console.log(`you> ${line.trim()}`);
      console.log(`agent> ${await chat.say(line.trim())}`);
    }
    prompt();
  }
  const end = Date.now() + Number(options.wait) * 1000;
  while (!interactive && Date.now() < end + 60_000 && reminderDueBy(gateway, end)) await sleep(1000);
  chat.close();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
} finally {
  await gateway.stop();
  model?.close();
}
