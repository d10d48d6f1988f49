import { setImmediate as yieldToHost } from "node:timers/promises";
import type { Callback, Json } from "./engine.js";
import { type Api, accessOf, currentConfig } from "./facts.js";
import { textOfContent, wordsOfPrompt } from "./words.js";

// The host publishes no types for this module, so these state the little of it that Kith uses.
const TRANSCRIPTS_MODULE: string = "openclaw/plugin-sdk/session-transcript-runtime";

interface Entry {
  entryId: string;
  seq: number;
  message: {
    role: string;
    content?: unknown;
    timestamp?: number;
    provenance?: { kind?: string };
    __openclaw?: { senderIsOwner?: boolean; senderId?: string; transport?: { channel?: string } };
  };
}

interface Transcripts {
  readVisibleSessionTranscriptMessageEntries(session: Json): Promise<Entry[]>;
}

interface PastMessage {
  id: string;
  at_ms: number;
  text: string;
  reply: string;
  caller: Json;
}

/** More of a message than the engine reads. */
const LONGEST_TEXT = 4000;
/** The engine asks again for each batch, and reading every transcript is slow. */
const ANSWER_KEPT_MS = 10 * 60_000;

/** Each person's message with the agent's last answer to it. The engine decides from `caller` whose it is. */
function messagesOf(entries: Entry[], chat: Json): PastMessage[] {
  const messages: PastMessage[] = [];
  let latest: PastMessage | undefined;
  for (const { entryId, seq, message } of entries) {
    const text = textOfContent(message.content).slice(0, LONGEST_TEXT);
    if (message.role === "assistant" && latest && text) latest.reply = text;
    if (message.role !== "user") continue;
    const { senderIsOwner, senderId: sender, transport } = message.__openclaw ?? {};
    latest = undefined;
    // The host's own prompts, such as a heartbeat's, also have the user's role, but no sender.
    if ((!sender && !senderIsOwner) || !message.timestamp) continue;
    const origin = { ...chat, channel: transport?.channel, sender, provenance: message.provenance?.kind };
    const id = `${String(seq).padStart(9, "0")}:${entryId}`;
    latest = { id, at_ms: message.timestamp, text: wordsOfPrompt(text), reply: "", caller: { origin } };
    messages.push(latest);
  }
  return messages;
}

async function readPastMessages(api: Api, agentId: string, before: number, limit: number): Promise<PastMessage[]> {
  const transcripts = (await import(TRANSCRIPTS_MODULE)) as Transcripts;
  const access = accessOf(currentConfig(api));
  let newest: PastMessage[] = [];
  for (const { sessionKey, entry } of api.runtime.agent.session.listSessionEntries({ agentId })) {
    if (entry.chatType && entry.chatType !== "direct") continue;
    const session = { agentId, sessionKey, sessionId: entry.sessionId };
    const entries = await transcripts.readVisibleSessionTranscriptMessageEntries(session);
    newest = newest
      .concat(messagesOf(entries, { session: sessionKey, access }).filter((message) => message.at_ms < before))
      .sort((a, b) => a.at_ms - b.at_ms)
      .slice(-limit);
    await yieldToHost();
  }
  return newest;
}

/** The engine's `past_messages` callback, which reads the agent's direct chats from the host's transcripts. */
export function pastMessages(api: Api, agentId: string): Callback {
  const answers = new Map<string, PastMessage[]>();
  return async (request) => {
    const key = JSON.stringify(request);
    let messages = answers.get(key);
    if (!messages) {
      messages = await readPastMessages(api, agentId, Number(request.before_ms), Number(request.limit));
      answers.clear();
      answers.set(key, messages);
      setTimeout(() => answers.delete(key), ANSWER_KEPT_MS).unref();
    }
    return { messages };
  };
}
