import type { Json } from "../engine.js";

export interface SocketPlan {
  url: string;
  auth: Json;
  heartbeat_ms: number;
}
export type SocketState = "connected" | "down" | "replaced" | "unauthorized" | "refused";
type StateListener = (state: SocketState, reason?: string) => void;

const AUTH_TIMEOUT_MS = 30_000;
const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 60_000;
const LONGEST_WAIT_AFTER_REFUSAL_MS = 30 * 60_000;
const JITTER = 0.2;
/** A heartbeat that is this late means that the machine slept, and the relay has long since dropped the socket. */
const SLEPT_MS = 60_000;
const POLICY_VIOLATION = 1008;
const FIRST_PRIVATE_CODE = 4000;

export function backoffMs(failures: number, longest = LONGEST_WAIT_MS): number {
  return Math.min(FIRST_WAIT_MS * 2 ** failures, longest) * (1 + JITTER * Math.random());
}

function stateAfterClose(code: number, reason: string, signedIn: boolean): SocketState {
  // The relay keeps one socket an agent. Coming back would evict the client that took over.
  if (code === 4001 || reason === "duplicate_connection_replaced") return "replaced";
  if (signedIn || code === 4002 || reason === "stale_connection") return "down";
  return code === POLICY_VIOLATION || code >= FIRST_PRIVATE_CODE ? "refused" : "down";
}

function parsed(text: string): { event?: string; data?: { code?: string } } | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The connection to the relay. It comes back after any loss but a refused token or an eviction. */
export class RelaySocket {
  readonly plan: SocketPlan;
  readonly #onFrame: (text: string) => void;
  readonly #onState: StateListener;
  #socket?: WebSocket;
  /** One at a time: the limit for signing in, the heartbeat, or the wait to reconnect. */
  #timer?: NodeJS.Timeout;
  #failures = 0;
  #signedIn = false;

  constructor(plan: SocketPlan, onFrame: (text: string) => void, onState: StateListener) {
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
    this.#signedIn = false;
    this.#timer = setTimeout(() => this.#end("down"), AUTH_TIMEOUT_MS).unref();
    socket.onopen = () => socket.send(JSON.stringify(this.plan.auth));
    socket.onmessage = ({ data }) => {
      if (this.#socket === socket && typeof data === "string") this.#receive(socket, data);
    };
    socket.onclose = ({ code, reason }) => {
      if (this.#socket === socket) this.#end(stateAfterClose(code, reason, this.#signedIn), reason || String(code));
    };
  }

  #receive(socket: WebSocket, text: string): void {
    const frame = parsed(text);
    if (frame?.event === "auth.ok") {
      clearTimeout(this.#timer);
      this.#failures = 0;
      this.#signedIn = true;
      this.#beat(socket);
      this.#onState("connected");
    } else if (frame?.event === "error" && !this.#signedIn) {
      const code = String(frame.data?.code ?? "unknown");
      this.#end(code === "unauthorized" ? code : "refused", code);
    } else {
      this.#onFrame(text);
    }
  }

  #beat(socket: WebSocket): void {
    let last = Date.now();
    this.#timer = setInterval(() => {
      if (Date.now() - last > this.plan.heartbeat_ms + SLEPT_MS) this.#end("down");
      else socket.send('{"type":"heartbeat"}');
      last = Date.now();
    }, this.plan.heartbeat_ms).unref();
  }

  #end(state: SocketState, reason?: string): void {
    this.close();
    this.#onState(state, reason);
    if (state !== "down" && state !== "refused") return;
    const wait = backoffMs(this.#failures++, state === "refused" ? LONGEST_WAIT_AFTER_REFUSAL_MS : LONGEST_WAIT_MS);
    this.#timer = setTimeout(() => this.#connect(), wait).unref();
  }
}
