import { createRequire } from "node:module";
import { adviceIfBroken, nativeFile } from "./native.js";

export type Json = Record<string, unknown>;
export type Answer<T = Json> = { ok: true; result: T } | { ok: false; error: { code: string; message: string } };
export type Callback = (request: Json, signal: AbortSignal) => Promise<Json>;

export interface HostSide {
  callbacks: Record<string, Callback>;
  log(level: number, message: string): void;
}

interface NativeEngine {
  open(id: number, options: string): void;
  call(id: number, tool: string, args: string, caller: string): void;
  close(id: number): void;
  answer(id: number, json: string): void;
  keepAlive(keep: boolean): void;
  release(): void;
}

interface Addon {
  Engine: new (receive: (kind: string, id: number, text: string) => void) => NativeEngine;
}

const DEFAULT_CALLBACK_TIMEOUT_MS = 30_000;

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function failure(message: string): Answer<never> {
  return { ok: false, error: { code: "host", message } };
}

function loadAddon(): Addon {
  const file = nativeFile("kith.node");
  try {
    return createRequire(import.meta.url)(file) as Addon;
  } catch (error) {
    throw new Error(`Kith's native library did not load (${messageOf(error).split("\n")[0]}). ${adviceIfBroken()}`);
  }
}

/** Text cut in the middle of an emoji holds half a surrogate pair, which is not UTF-8. */
function encode(value: unknown): string {
  return JSON.stringify(value, (_key, each: unknown) => (typeof each === "string" ? each.toWellFormed() : each));
}

/** One agent's native engine, as promises that never reject. */
export class Engine {
  readonly opened: Promise<Answer>;
  readonly #host: HostSide;
  readonly #waiting = new Map<number, (answer: Answer) => void>();
  readonly #closing = new AbortController();
  #native?: NativeEngine;
  #lastId = 0;

  constructor(options: Json, host: HostSide) {
    this.#host = host;
    this.opened = this.#send((id) => {
      this.#native = new (loadAddon().Engine)((kind, number, text) => this.#receive(kind, number, text));
      this.#native.open(id, encode(options));
    });
  }

  async call<T = Json>(tool: string, args: unknown, caller: Json): Promise<Answer<T>> {
    const opened = await this.opened;
    if (!opened.ok) return opened;
    if (this.#closing.signal.aborted) return failure("Kith is stopping");
    return (await this.#send((id) => this.#native?.call(id, tool, encode(args), encode(caller)))) as Answer<T>;
  }

  async close(): Promise<void> {
    if (this.#closing.signal.aborted) return;
    this.#closing.abort();
    await this.opened;
    if (!this.#native) return;
    await this.#send((id) => this.#native?.close(id));
    this.#native.release();
  }

  #send(start: (id: number) => void): Promise<Answer> {
    return new Promise((resolve) => {
      const id = ++this.#lastId;
      try {
        start(id);
        this.#waiting.set(id, resolve);
        this.#native?.keepAlive(true);
      } catch (error) {
        resolve(failure(messageOf(error)));
      }
    });
  }

  #receive(kind: string, id: number, text: string): void {
    if (kind === "log") {
      this.#host.log(id, text);
    } else if (kind === "result") {
      this.#waiting.get(id)?.(JSON.parse(text) as Answer);
      this.#waiting.delete(id);
      this.#native?.keepAlive(this.#waiting.size > 0);
    } else {
      void this.#askHost(kind, JSON.parse(text) as Json).then((reply) => this.#native?.answer(id, encode(reply)));
    }
  }

  /** Answers in time even if the host ignores the signal, since a worker thread is waiting. */
  async #askHost(name: string, request: Json): Promise<Json> {
    const limit = new AbortController();
    const timer = setTimeout(() => limit.abort(), Number(request.timeout_ms ?? DEFAULT_CALLBACK_TIMEOUT_MS)).unref();
    const signal = AbortSignal.any([limit.signal, this.#closing.signal]);
    const aborted = new Promise<Json>((resolve) =>
      signal.addEventListener("abort", () => resolve({ error: "timed out" })),
    );
    try {
      return await Promise.race([this.#host.callbacks[name]?.(request, signal) ?? { error: "not offered" }, aborted]);
    } catch (error) {
      return { error: messageOf(error) };
    } finally {
      clearTimeout(timer);
    }
  }
}
