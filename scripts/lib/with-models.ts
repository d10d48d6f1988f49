// The part of `scripts/with-models` that serves an installed model and runs the command beside it.
import { type ChildProcess, spawn } from "node:child_process";
import { constants } from "node:os";
import { basename, join } from "node:path";
import { serveEmbeddings } from "./embedding-server.ts";
import { startLlama } from "./llama.ts";

const [kind, program, file, name, ...args] = process.argv.slice(2) as [string, string, string, string, ...string[]];
const model = basename(file, ".gguf");
const modelFlags = ["--model", file, "--alias", model];

/** Joins words so that a POSIX shell, or Python's `shlex.split`, gives them back unchanged. */
function quote(...words: string[]): string {
  return words.map((word) => (/^[\w@:./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`)).join(" ");
}

/** Flags that are set already stay, so that one `with-models` can run inside another. */
function flagsWith(flag: string, command: string[]): string {
  return `${process.env.KITH_FLAGS ?? ""} ${quote(flag, quote(...command))}`.trim();
}

async function embeddingEnvironment(): Promise<NodeJS.ProcessEnv> {
  const url = `${await serveEmbeddings(program, modelFlags)}/v1`;
  const curl = ["curl", "-fsS", "--noproxy", "127.0.0.1", `${url}/embeddings`, "--data-binary", "@-"];
  return { KITH_EMBED_URL: url, KITH_EMBED_MODEL: model, KITH_FLAGS: flagsWith("--embed-command", curl) };
}

async function chatEnvironment(): Promise<NodeJS.ProcessEnv> {
  const flags = ["--jinja", "--ctx-size", "8192", "--parallel", "1", "--cache-prompt", "--cache-ram", "2048"];
  // conda-forge's build converts 16-bit floats in software, which made attention most of the cost of a long prompt.
  flags.push("--flash-attn", "off", "--cache-type-k", "f32", "--cache-type-v", "f32");
  const url = `${await startLlama(program, [...modelFlags, ...flags])}/v1`;
  const client = [process.execPath, join(import.meta.dirname, "model-command.ts"), url];
  return { KITH_CHAT_URL: url, KITH_CHAT_MODEL: model, KITH_FLAGS: flagsWith("--model-command", client) };
}

function statusOf(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}

function fail(error: Error, status: number): never {
  console.error(`with-models: ${error.message}`);
  process.exit(status);
}

let command: ChildProcess | undefined;
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const)
  process.on(signal, () => (command ? command.kill(signal) : process.exit(statusOf(signal))));

const served = await (kind === "chat" ? chatEnvironment() : embeddingEnvironment()).catch((error) => fail(error, 1));
command = spawn(name, args, { stdio: "inherit", env: { ...process.env, ...served } })
  .on("error", (error) => fail(new Error(`Cannot run ${name}: ${error.message}`), 127))
  .on("exit", (status, signal) => process.exit(signal ? statusOf(signal) : status));
