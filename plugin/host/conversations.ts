import type { Json } from "./engine.js";

/** What the host says of a turn. No single hook says all of it. */
export interface Origin {
  channel?: string | undefined;
  sender?: string | undefined;
  session?: string | undefined;
  account?: string | undefined;
  to?: string | undefined;
  thread?: string | undefined;
  /** The host's names for the chat, which show a group that has no title. */
  from?: string | undefined;
  chat?: string | undefined;
  group?: boolean | undefined;
  trigger?: string | undefined;
  provenance?: string | undefined;
  session_channel?: string | undefined;
  session_to?: string | undefined;
  session_account?: string | undefined;
}

export interface Conversation {
  origin: Origin;
  /** Messages that have arrived and have not been passed on. An attachment has no text yet. */
  unread: { id: string; text: string | undefined; quoted?: string | undefined }[];
  /** The channel names no sender, so the chat's address stands in for one. */
  unnamed?: boolean;
  /** A message was passed on at the end of a run, and may still get a run of its own. */
  readAhead: boolean;
}

export interface Run {
  id: string | undefined;
  agentId: string;
  caller: Json;
  conversation: Conversation;
}

const MOST_KEPT = 500;
/** A sender that no list can name. */
const NOBODY = "*";

function keepRecent<T>(map: Map<string, T>, key: string, value: T): T {
  map.delete(key);
  map.set(key, value);
  if (map.size > MOST_KEPT) map.delete(map.keys().next().value as string);
  return value;
}

/** Joins what the hooks of one turn each know. Senders may share a session, so a session key alone is no identity. */
export class Conversations {
  readonly #bySender = new Map<string, Conversation>();
  readonly #lastSpeaker = new Map<string, Conversation>();
  readonly #runs = new Map<string, Run>();

  of(origin: Origin): Conversation {
    const key = JSON.stringify([origin.session, origin.channel, origin.sender]);
    const conversation = this.#bySender.get(key) ?? { origin: {}, unread: [], readAhead: false };
    Object.assign(
      conversation.origin,
      Object.fromEntries(Object.entries(origin).filter(([, value]) => value !== undefined)),
    );
    return keepRecent(this.#bySender, key, conversation);
  }

  /** For a message as it arrives. `address` is its chat's, and is the sender on a channel that names none, as WeChat. */
  arrived(origin: Origin, address: string | undefined): Conversation {
    if (origin.sender || origin.channel === "webchat") return this.of(origin);
    return Object.assign(this.of({ ...origin, sender: address || NOBODY }), { unnamed: true });
  }

  /** For a turn, which on such a channel has no sender either. Where it could be either of two people's, it is nobody's. */
  running(origin: Origin, address: string | undefined): Conversation {
    if (origin.sender) return this.of(origin);
    const senders = [...this.#bySender.values()]
      .filter(
        (each) => each.unnamed && each.origin.session === origin.session && each.origin.channel === origin.channel,
      )
      .map((each) => each.origin.sender);
    const named = senders.find((sender) => sender?.toLowerCase() === address?.toLowerCase());
    return this.of({ ...origin, sender: named ?? (senders.length > 1 ? NOBODY : senders[0]) });
  }

  spoke(conversation: Conversation): void {
    keepRecent(this.#lastSpeaker, conversation.origin.session ?? "", conversation);
  }

  lastSpeaker(session: string | undefined): Conversation | undefined {
    return this.#lastSpeaker.get(session ?? "");
  }

  began(session: string | undefined, run: Run): void {
    keepRecent(this.#runs, session ?? "", run);
  }

  /** The host runs one turn of a session at a time. */
  run(session: string | undefined): Run | undefined {
    return this.#runs.get(session ?? "");
  }
}
