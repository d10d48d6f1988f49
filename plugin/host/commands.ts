import { type Api, agentOfSession } from "./facts.js";
import { runtime } from "./runtime.js";
import { callerOf } from "./turns.js";

const CHAT_COMMANDS = {
  care: "Reminders and check-ins: status, list, done, snooze, stop, why, setup, set, notes, history",
  clawmate: "Companion mode: on, persona, status, memories, schedule, stop",
};

export function registerChatCommands(api: Api): void {
  for (const [name, description] of Object.entries(CHAT_COMMANDS)) {
    api.registerCommand({
      name,
      description,
      acceptsArgs: true,
      async handler(context) {
        const kith = runtime(api);
        const { sessionKey: session, channel, senderId: sender, accountId: account } = context;
        const conversation = kith.conversations.arrived(
          { session, channel, sender, account, from: context.from },
          context.from,
        );
        // Only a channel's direct chat may stand in for a route that no message has shown yet.
        const origin = { to: context.from === context.to ? context.to : undefined, ...conversation.origin };
        const agentId = context.agentId ?? agentOfSession(session, context.config);
        const caller = callerOf(api, origin);
        const answer = await kith.call<{ text: string }>(
          agentId,
          "kith_command",
          { text: `/${name} ${context.args ?? ""}` },
          caller,
        );
        void kith.reconcile(agentId);
        if (answer.ok) return { text: answer.result.text };
        const known = await kith.call<{ advice?: string }>(agentId, "identify", {}, caller);
        return { text: [answer.error.message, known.ok && known.result.advice].filter(Boolean).join(" ") };
      },
    });
  }
}
