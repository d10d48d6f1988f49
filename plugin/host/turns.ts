import type { Conversation, Origin, Run } from "./conversations.js";
import type { Json } from "./engine.js";
import { type Api, accessOf, agentOfSession, currentConfig } from "./facts.js";
import { runtime } from "./runtime.js";
import { isCommand, textOfContent, wordsOfAttachment, wordsOfMessage, wordsOfPrompt } from "./words.js";

/** Past this a reply goes on without Kith's context. */
const TURN_TIMEOUT_MS = 5000;
/** The limit of `reply_to` in `intercept_message`. */
const LONGEST_QUOTED_MESSAGE = 4000;
const NEW_SESSION_REASONS = new Set(["new", "reset", "idle", "daily"]);

/** The outside chat that the session delivers to. It matters for WebChat, and where a channel has not shown its own. */
function sessionPeer(api: Api, origin: Origin): Origin {
  if (!origin.session || (origin.sender && origin.to && origin.channel !== "webchat")) return {};
  const agentId = agentOfSession(origin.session, currentConfig(api));
  const delivery = api.runtime.agent.session.getSessionEntry({ agentId, sessionKey: origin.session })?.delivery;
  return delivery?.kind === "external"
    ? {
        session_channel: delivery.context.channel,
        session_to: delivery.context.to,
        session_account: delivery.context.accountId,
      }
    : {};
}

export function callerOf(api: Api, origin: Origin, hook?: string): Json {
  return {
    role: "host",
    hook,
    origin: { ...origin, ...sessionPeer(api, origin), access: accessOf(currentConfig(api)) },
  };
}

function lastAnswer(messages: unknown[]): string {
  const last = messages.at(-1) as { role?: string; content?: unknown } | undefined;
  return last?.role === "assistant" ? textOfContent(last.content) : "";
}

async function feed(api: Api, run: Run, messages: Conversation["unread"], continues: boolean): Promise<void> {
  for (const [index, { id, text = "", quoted }] of messages.entries()) {
    run.caller = { ...run.caller, turn: id };
    await runtime(api).call(
      run.agentId,
      "intercept_message",
      { text, reply_to: quoted?.slice(0, LONGEST_QUOTED_MESSAGE) },
      { ...run.caller, continues: continues || index > 0 },
    );
  }
}

function registerInbound(api: Api): void {
  api.on("message_received", (event, context) => {
    const origin = {
      session: context.sessionKey,
      channel: context.channelId,
      sender: context.senderId,
      account: context.accountId,
      to: event.metadata?.originatingTo as string | undefined,
      thread: event.threadId?.toString() ?? "",
      from: event.from,
    };
    runtime(api).conversations.arrived(origin, event.from);
  });

  api.on(
    "before_dispatch",
    async (event, context) => {
      const kith = runtime(api);
      const session = context.sessionKey;
      const { channelId: channel, senderId: sender, accountId: account } = context;
      const conversation = kith.conversations.arrived(
        { session, channel, sender, account, group: event.isGroup },
        context.conversationId,
      );
      kith.conversations.spoke(conversation);
      const agentId = agentOfSession(session, currentConfig(api));
      const known = await kith.call(agentId, "identify", {}, callerOf(api, conversation.origin, "before_dispatch"));
      if (known.ok && known.result.person && !isCommand(event.content)) {
        conversation.unread.push({
          id: `${context.channelId}:${event.messageId ?? crypto.randomUUID()}`,
          text: wordsOfMessage(event),
          quoted: event.replyToBody,
        });
      }
    },
    { timeoutMs: TURN_TIMEOUT_MS },
  );

  // Only this hook, which comes next, is told that a single message was forwarded. Kith never takes over its dispatch.
  api.on("reply_dispatch", ({ ctx: message, sessionKey }) => {
    if (!message.ForwardedFrom) return;
    const channel = (message.OriginatingChannel ?? message.Provider)?.toLowerCase();
    const { unread } = runtime(api).conversations.of({ session: sessionKey, channel, sender: message.SenderId });
    const forwarded = unread.find(({ id }) => id === `${channel}:${message.MessageSidFull ?? message.MessageSid}`);
    if (forwarded) forwarded.text = "";
  });
}

function registerPrompt(api: Api): void {
  api.on(
    "before_prompt_build",
    async (event, context) => {
      const kith = runtime(api);
      const { sessionKey: session, runId, trigger } = context;
      const agentId = context.agentId ?? agentOfSession(session, currentConfig(api));
      const conversation = kith.conversations.running(
        { session, channel: context.channel, sender: context.senderId, account: context.accountId },
        context.chatId,
      );
      let run = kith.conversations.run(session);
      // The hook may run again for one message, when the host retries.
      if (!run || !runId || run.id !== runId) {
        const origin = {
          ...conversation.origin,
          chat: context.chatId,
          trigger: trigger ?? "unknown",
          provenance: context.inputProvenance?.kind,
        };
        run = { id: runId, agentId, caller: callerOf(api, origin, "before_prompt_build"), conversation };
        kith.conversations.began(session, run);
        const known = await kith.call(agentId, "identify", {}, run.caller);
        if (!known.ok || !known.result.person) return undefined;
        const prompt = event.currentUserMessage ?? event.prompt;
        const messages = conversation.unread.splice(0);
        const attachment = messages.findLast((message) => message.text === undefined);
        if (attachment) attachment.text = wordsOfAttachment(prompt);
        if (messages.length === 0 && !conversation.readAhead) {
          messages.push({
            id: event.currentUserMessageId ?? runId ?? crypto.randomUUID(),
            text: wordsOfPrompt(prompt),
          });
        }
        conversation.readAhead = false;
        await feed(api, run, messages, false);
        void kith.reconcile(agentId);
      }
      const notes = await kith.call<{ stable: string; turn: string }>(agentId, "build_runtime_context", {}, run.caller);
      return notes.ok ? { appendSystemContext: notes.result.stable, prependContext: notes.result.turn } : undefined;
    },
    { timeoutMs: TURN_TIMEOUT_MS },
  );
}

function registerAftermath(api: Api): void {
  api.on("agent_end", (event, context) => {
    const kith = runtime(api);
    const run = kith.conversations.run(context.sessionKey);
    if (!run?.caller.turn || run.id !== context.runId) return;
    // A message that arrives during a run may be steered into it, and then never gets a prompt of its own.
    const steered = run.conversation.unread.splice(0);
    run.conversation.readAhead = steered.length > 0;
    void (async () => {
      await feed(api, run, steered, true);
      await kith.call(
        run.agentId,
        "agent_replied",
        { text: lastAnswer(event.messages) },
        { ...run.caller, hook: "agent_end" },
      );
      await kith.reconcile(run.agentId);
    })();
  });

  api.on("before_compaction", (_event, context) => {
    const kith = runtime(api);
    const speaker = kith.conversations.lastSpeaker(context.sessionKey);
    const caller = callerOf(api, speaker?.origin ?? { session: context.sessionKey });
    const agentId = context.agentId ?? agentOfSession(context.sessionKey, currentConfig(api));
    void kith.call(agentId, "session_compacting", {}, caller).then(() => kith.reconcile(agentId));
  });

  api.on("session_end", async (event, context) => {
    const kith = runtime(api);
    const speaker = kith.conversations.lastSpeaker(event.sessionKey);
    if (!NEW_SESSION_REASONS.has(event.reason ?? "")) return;
    // With no message before it, the reset came from the Control UI or the command line.
    const caller = callerOf(api, speaker?.origin ?? { session: event.sessionKey }, "session_end");
    const agentId = context.agentId ?? agentOfSession(event.sessionKey, currentConfig(api));
    await kith.call(agentId, "session_start", { reason: event.reason }, caller);
    void kith.reconcile(agentId, true);
  });
}

export function registerTurns(api: Api): void {
  registerInbound(api);
  registerPrompt(api);
  registerAftermath(api);
}
