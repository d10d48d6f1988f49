import { isDeepStrictEqual } from "node:util";
import type { Answer, Json } from "../engine.js";
import { type Api, currentConfig } from "../facts.js";
import { AS_HOST, runtime } from "../runtime.js";
import { officialPluginEnabled } from "./setup.js";
import { backoffMs, RelaySocket, type SocketPlan } from "./socket.js";

/** How soon a new token or a postponed event is noticed. */
const LOOK_MS = 5000;
const TURNS_AT_ONCE = 4;
const MOST_UNSTORED = 1000;

/** Carries the relay's frames to one agent's engine, and lends it the threads on which its turns run. */
export class Relay {
  readonly #api: Api;
  readonly #agentId: string;
  readonly #ready: Promise<void>;
  /** In the order of arrival. One leaves only when the engine has taken it, since the relay will not send it again. */
  readonly #unstored: Json[] = [];
  #storing = false;
  #turns = 0;
  #socket?: RelaySocket;
  #timer?: NodeJS.Timeout;
  #stopped = false;

  /** Frames are stored at once, but no turn runs before `ready`, since it would fail and use up an attempt. */
  constructor(api: Api, agentId: string, ready: Promise<void>) {
    this.#ready = ready;
    this.#api = api;
    this.#agentId = agentId;
    void this.#look(0);
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
    this.#socket?.close();
  }

  #call<T>(args: Json): Promise<Answer<T>> {
    return runtime(this.#api).call<T>(this.#agentId, "claworld_relay", args, AS_HOST);
  }

  async #look(failures: number): Promise<void> {
    const official = officialPluginEnabled(currentConfig(this.#api));
    const plan = await this.#call<{ socket?: SocketPlan; failed?: boolean }>({ action: "plan", official });
    if (this.#stopped) return;
    if (plan.ok) this.#follow(plan.result.socket);
    void this.#store();
    void this.#work();
    const failed = !plan.ok || plan.result.failed;
    const wait = failed ? backoffMs(failures) : LOOK_MS;
    this.#timer = setTimeout(() => void this.#look(failed ? failures + 1 : 0), wait).unref();
  }

  /** A socket that has ended for good stays so until the plan changes, as with a new token. */
  #follow(plan: SocketPlan | undefined): void {
    if (isDeepStrictEqual(plan, this.#socket?.plan)) return;
    this.#socket?.close();
    this.#socket = undefined;
    if (plan && !URL.canParse(plan.url)) {
      this.#api.logger.error("kith: claworld.serverUrl is not an address");
    } else if (plan) {
      this.#socket = new RelaySocket(
        plan,
        (frame) => this.#queue({ action: "receive", frame }),
        (state, reason) => this.#queue({ action: "socket", state, reason }),
      );
    }
  }

  #queue(args: Json): void {
    if (this.#unstored.length < MOST_UNSTORED) this.#unstored.push(args);
    else this.#api.logger.error("kith: a Claworld frame was lost, since too many are waiting to be stored");
    void this.#store();
  }

  async #store(): Promise<void> {
    if (this.#storing) return;
    this.#storing = true;
    for (let next = this.#unstored[0]; next; next = this.#unstored[0]) {
      const taken = await this.#call(next);
      if (!taken.ok && ["storage", "host"].includes(taken.error.code)) break;
      this.#unstored.shift();
      void this.#work();
    }
    this.#storing = false;
  }

  async #work(): Promise<void> {
    if (this.#turns >= TURNS_AT_ONCE) return;
    this.#turns++;
    await this.#ready;
    while (!this.#stopped) {
      const turn = await this.#call<{ worked: boolean }>({ action: "work" });
      if (!turn.ok || !turn.result.worked) break;
      void runtime(this.#api).reconcile(this.#agentId);
    }
    this.#turns--;
  }
}
