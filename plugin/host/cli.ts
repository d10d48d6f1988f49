import { spawn } from "node:child_process";
import { once } from "node:events";
import { parseArgs } from "node:util";
import { askGateway } from "./doctor.js";
import { messageOf } from "./engine.js";
import { type Api, agentIds, type Config, hostFacts } from "./facts.js";
import { runHistory } from "./history.js";
import { adviceIfBroken, nativeFile } from "./native.js";
import { runSetup } from "./setup/command.js";

export type Build = (api: Api) => Promise<void>;

const COMMAND = { name: "kith", description: "Reminders, follow-ups and Kith's doctor", hasSubcommands: true };

async function refuseBuild(): Promise<void> {
  console.error("This copy of Kith came built, without its source. To build on this machine, install Kith from git.");
  process.exitCode = 1;
}

async function runProgram(api: Api, config: Config, words: string[]): Promise<void> {
  const [agentId = "main"] = agentIds(config);
  const options = { agent: { type: "string" }, home: { type: "string" }, json: { type: "boolean" } } as const;
  const { values, positionals } = parseArgs({ args: words, options, strict: false });
  // Before the Gateway's first start the database cannot say where the workspace is.
  const elsewhere = values.agent !== undefined || values.home !== undefined;
  const examined = String(values.agent ?? agentId);
  if (positionals[0] === "setup") return runSetup(api, config, words);
  if (positionals[0] === "history" && values.home === undefined)
    return runHistory(examined, positionals[1], values.json === true);
  const live = positionals[0] === "doctor" && values.home === undefined ? await askGateway(examined) : {};
  const env = {
    ...process.env,
    OPENCLAW_STATE_DIR: api.runtime.state.resolveStateDir(),
    KITH_AGENT: agentId,
    KITH_WORKSPACE: elsewhere ? undefined : api.runtime.agent.resolveAgentWorkspaceDir(config, agentId),
    KITH_HOST_FACTS: JSON.stringify({ ...hostFacts(config, examined), ...live }),
  };
  let binary: string | undefined;
  try {
    binary = nativeFile("kith", api.rootDir);
    const [code] = await once(spawn(binary, words, { stdio: "inherit", env }), "exit");
    process.exitCode = code ?? 1;
  } catch (error) {
    console.error(
      `fail  binary: ${binary ? `${binary} cannot be run.\n      fix: ${adviceIfBroken()}` : messageOf(error)}`,
    );
    process.exitCode = 1;
  }
}

/** `openclaw kith …` is the `kith` program, pointed at this installation. */
export function registerCli(api: Api, build: Build = refuseBuild): void {
  api.registerCli(
    ({ program, config }) => {
      program
        .command(COMMAND.name)
        .description(COMMAND.description)
        .helpOption(false)
        .allowUnknownOption()
        .argument("[arguments...]")
        .action((words: string[]) => (words[0] === "build" ? build(api) : runProgram(api, config, words)));
    },
    { descriptors: [COMMAND] },
  );
}
