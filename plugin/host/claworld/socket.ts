import type { Json } from "../engine.js";

export interface SocketPlan {
  url: string;
  auth: Json;
  heartbeat_ms: number;
}
export type SocketState = "connected" | "down" | "replaced" | "unauthorized";

const AUTH_TIMEOUT_MS = 30_000;
const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 60_000;
const JITTER = 0.2;
/** The relay keeps one socket an agent. Coming back after these would evict the client that took over. */
const FINAL_CODES = new Set([4001, 4002]);
const FINAL_REASONS = new Set(["duplicate_connection_replaced", "stale_connection"]);

export function backoffMs(failures: number): number {
  return Math.min(FIRST_WAIT_MS * 2 ** failures, LONGEST_WAIT_MS) * (1 + JITTER * Math.random());
}

function parsed(text: string): { event?: string; data?: { code?: string } } | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The connection to the relay. It comes back after any loss but a refusal or an eviction. */
export class RelaySocket {
  readonly plan: SocketPlan;
  readonly #onFrame: (text: string) => void;
  readonly #onState: (state: SocketState) => void;
  #socket?: WebSocket;
  /** One at a time: the limit for signing in, the heartbeat, or the wait to reconnect. */
  #timer?: NodeJS.Timeout;
  #failures = 0;

  constructor(plan: SocketPlan, onFrame: (text: string) => void, onState: (state: SocketState) => void) {
    this.plan = plan;
    this.#onFrame = onFrame;
    this.#onState = onState;
    this.#connect();
  }

  close(): void {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = undefined;
    socket?.close();
  }

  #connect(): void {
    const socket = new WebSocket(this.plan.url);
    this.#socket = socket;
    this.#timer = setTimeout(() => this.#end("down"), AUTH_TIMEOUT_MS).unref();
    socket.onopen = () => socket.send(JSON.stringify(this.plan.auth));
    socket.onmessage = ({ data }) => {
      if (this.#socket === socket && typeof data === "string") this.#receive(socket, data);
    };
    socket.onclose = ({ code, reason }) => {
      if (this.#socket === socket) this.#end(FINAL_CODES.has(code) || FINAL_REASONS.has(reason) ? "replaced" : "down");
    };
  }

  #receive(socket: WebSocket, text: string): void {
    const frame = parsed(text);
    if (frame?.event === "auth.ok") {
      clearTimeout(this.#timer);
      this.#failures = 0;
      this.#timer = setInterval(() => socket.send('{"type":"heartbeat"}'), this.plan.heartbeat_ms).unref();
      this.#onState("connected");
    } else if (frame?.event === "error" && frame.data?.code === "unauthorized") {
      this.#end("unauthorized");
    } else {
      this.#onFrame(text);
    }
  }

  #end(state: SocketState): void {
    this.close();
    this.#onState(state);
    if (state === "down") this.#timer = setTimeout(() => this.#connect(), backoffMs(this.#failures++)).unref();
  }
}
