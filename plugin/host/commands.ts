import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { type Api, agentIds, agentOfSession, hostFacts } from "./facts.js";
import { runtime } from "./runtime.js";
import { callerOf } from "./turns.js";

const CHAT_COMMANDS = {
  care: "Reminders and check-ins: status, list, done, snooze, stop, why, setup",
  clawmate: "Companion mode: on, persona, status, memories, schedule, stop",
};
const CLI_COMMAND = { name: "kith", description: "Reminders, follow-ups and Kith's doctor", hasSubcommands: true };

export function registerChatCommands(api: Api): void {
  for (const [name, description] of Object.entries(CHAT_COMMANDS)) {
    api.registerCommand({
      name,
      description,
      acceptsArgs: true,
      async handler(context) {
        const kith = runtime(api);
        const { sessionKey: session, channel, senderId: sender, accountId: account } = context;
        const conversation = kith.conversations.of({ session, channel, sender, account });
        // Only a channel's direct chat may stand in for a route that no message has shown yet.
        const origin = { to: context.from === context.to ? context.to : undefined, ...conversation.origin };
        const agentId = context.agentId ?? agentOfSession(session, context.config);
        const answer = await kith.call<{ text: string }>(
          agentId,
          "kith_command",
          { text: `/${name} ${context.args ?? ""}` },
          callerOf(api, origin),
        );
        void kith.reconcile(agentId);
        return { text: answer.ok ? answer.result.text : answer.error.message };
      },
    });
  }
}

/** `openclaw kith …` is the `kith` program, pointed at this installation. */
export function registerCli(api: Api): void {
  api.registerCli(
    ({ program, config }) => {
      program
        .command(CLI_COMMAND.name)
        .description(CLI_COMMAND.description)
        .helpOption(false)
        .allowUnknownOption()
        .argument("[arguments...]")
        .action(async (words: string[]) => {
          const binary = join(api.rootDir ?? join(import.meta.dirname, ".."), "native", "kith");
          const env = {
            ...process.env,
            OPENCLAW_STATE_DIR: api.runtime.state.resolveStateDir(),
            KITH_AGENT: agentIds(config)[0],
            KITH_HOST_FACTS: JSON.stringify(hostFacts(config)),
          };
          try {
            const [code] = await once(spawn(binary, words, { stdio: "inherit", env }), "exit");
            process.exitCode = code ?? 1;
          } catch {
            console.error(`fail  binary: ${binary} cannot be run.\n      fix: run scripts/install from Kith's source`);
            process.exitCode = 1;
          }
        });
    },
    { descriptors: [CLI_COMMAND] },
  );
}
