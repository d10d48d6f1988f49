import type { OpenClawPluginServiceContext } from "openclaw/plugin-sdk/plugin-entry";
import { claworldCallbacks } from "./claworld/callbacks.js";
import { Conversations } from "./conversations.js";
import { Embeddings } from "./embeddings.js";
import { type Answer, type Callback, Engine, failure, type Json, messageOf } from "./engine.js";
import { type Api, agentIds, currentConfig, hostFacts, pluginConfig } from "./facts.js";
import { completions } from "./model.js";
import { schedulerCallbacks } from "./scheduler.js";
import { pastMessages } from "./transcripts.js";

/** How soon what another process wrote gets its job, and how many such looks pass between full ones. */
const POLL_MS = 10_000;
const POLLS_A_FULL_CHECK = 30;
const MODEL_TEST = { system: "This is a connection test.", prompt: "Say OK.", max_tokens: 400, timeout_ms: 30_000 };
const LOG_LEVELS = ["debug", "info", "warn", "error"] as const;
const SHARED = Symbol.for("kith.runtime");

type Service = Pick<OpenClawPluginServiceContext, "stateDir" | "getCron">;

export const AS_HOST = { role: "host" };

/** The engines of this process, one an agent. */
export class Runtime {
  readonly conversations = new Conversations();
  /** The jobs whose message has been handed to the host and not yet reported on. */
  readonly deliveringJobs = new Set<string>();
  readonly #api: Api;
  readonly #completion: (agentId: string) => Callback;
  readonly #claworld: ReturnType<typeof claworldCallbacks>;
  readonly #embeddings: Embeddings;
  /** The agents whose notes are being embedded. */
  readonly #embedding = new Set<string>();
  readonly #service: Service | undefined;
  readonly #engines = new Map<string, Engine>();
  readonly #lastFault = new Map<string, string>();
  #poll?: NodeJS.Timeout;
  #stopped = false;

  constructor(api: Api, service?: Service) {
    this.#api = api;
    this.#service = service;
    this.#completion = completions(api);
    this.#claworld = claworldCallbacks(api);
    this.#embeddings = new Embeddings(api);
  }

  start(): void {
    let polls = 0;
    const check = (): void => {
      const full = polls++ % POLLS_A_FULL_CHECK === 0;
      for (const agentId of new Set([...agentIds(currentConfig(this.#api)), ...this.#engines.keys()])) {
        if (full) void this.#report(agentId);
        void this.reconcile(agentId, full);
        void this.#embedNotes(agentId);
      }
    };
    this.#poll = setInterval(check, POLL_MS).unref();
    check();
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    clearInterval(this.#poll);
    await Promise.all([...this.#engines.values()].map((engine) => engine.close()));
    // A provider that is still loading its model must not hold up the host.
    void this.#embeddings.close();
  }

  async call<T = Json>(agentId: string, tool: string, args: unknown, caller: Json): Promise<Answer<T>> {
    if (this.#stopped) return failure("Kith is stopping");
    try {
      const engine = this.#engines.get(agentId) ?? this.#open(agentId);
      const answer = await engine.call<T>(tool, args, caller);
      if (!answer.ok && ["storage", "newer_version", "internal"].includes(answer.error.code)) {
        this.#fault(agentId, `${tool} failed: ${answer.error.code}`);
      }
      return answer;
    } catch (error) {
      return failure(messageOf(error));
    }
  }

  /** Never awaited on the way to a reply. */
  async reconcile(agentId: string, force = false): Promise<void> {
    if (this.#service) await this.call(agentId, "reconcile", { force }, AS_HOST);
  }

  /** What only a running Gateway can tell the doctor. It asks the agent's model one short question. */
  async examine(agentId: string): Promise<Json> {
    const model = await this.#completion(agentId)(MODEL_TEST, AbortSignal.timeout(MODEL_TEST.timeout_ms)).then(
      () => ({ answers: true }),
      (error: unknown) => ({ answers: false, error: messageOf(error) }),
    );
    return { ...(await this.#facts(agentId)), model };
  }

  /** Has the engine embed the notes that lack a vector, one batch after another. */
  async #embedNotes(agentId: string): Promise<void> {
    if (this.#embedding.has(agentId)) return;
    this.#embedding.add(agentId);
    for (const person of ["owner", ...Object.keys(pluginConfig(currentConfig(this.#api)).people ?? {})]) {
      for (let more = true; more; ) {
        const answer = await this.call<{ more: boolean }>(agentId, "embed_notes", {}, { ...AS_HOST, person });
        more = answer.ok && answer.result.more;
      }
    }
    this.#embedding.delete(agentId);
  }

  async #facts(agentId: string): Promise<Json> {
    const facts = hostFacts(currentConfig(this.#api), agentId);
    try {
      return { ...facts, scheduler: (await this.#service?.getCron?.()?.isEnabled?.()) ?? facts.scheduler };
    } catch {
      // The scheduler refuses calls while it is being replaced or stopped.
      return facts;
    }
  }

  #workspace(agentId: string): string {
    return this.#api.runtime.agent.resolveAgentWorkspaceDir(currentConfig(this.#api), agentId);
  }

  async #report(agentId: string): Promise<void> {
    await this.call(
      agentId,
      "host_report",
      { ...(await this.#facts(agentId)), workspace: this.#workspace(agentId) },
      AS_HOST,
    );
  }

  #open(agentId: string): Engine {
    const config = currentConfig(this.#api);
    const options = {
      home: this.#service?.stateDir ?? this.#api.runtime.state.resolveStateDir(),
      agent: agentId,
      workspace: this.#workspace(agentId),
      timezone: hostFacts(config).timezone,
      config: pluginConfig(config),
    };
    const engine = new Engine(options, {
      callbacks: {
        ...schedulerCallbacks(agentId, () => this.#service?.getCron?.()),
        ...this.#claworld(agentId),
        complete: this.#completion(agentId),
        embed: this.#embeddings.callback(agentId),
        past_messages: pastMessages(this.#api, agentId),
      },
      log: (level, message) => this.#api.logger[LOG_LEVELS[level] ?? "info"]?.(`kith: ${message}`),
    });
    this.#engines.set(agentId, engine);
    void engine.opened.then((opened) => {
      if (opened.ok) return;
      // The next call tries again, so that mending the cause needs no restart.
      this.#fault(agentId, opened.error.message);
      this.#engines.delete(agentId);
      void engine.close();
    });
    return engine;
  }

  #fault(agentId: string, message: string): void {
    if (this.#lastFault.get(agentId) !== message) this.#api.logger.error(`kith: ${message}`);
    this.#lastFault.set(agentId, message);
  }
}

// The host registers a plugin several times, each from its own copy of this module, and only one copy runs the service.
const shared = globalThis as { [SHARED]?: Runtime };

/** Ask at each use, since a reload replaces it. A process without the service gets one that schedules nothing. */
export function runtime(api: Api): Runtime {
  shared[SHARED] ??= new Runtime(api);
  return shared[SHARED];
}

/** Leaves no job behind that would wake a model once Kith is gone. If Kith comes back, it sets them again. */
async function withdrawJobs(api: Api, service: Service): Promise<void> {
  const last = new Runtime(api, service);
  for (const agentId of agentIds(currentConfig(api))) await last.call(agentId, "withdraw_jobs", {}, AS_HOST);
  await last.stop();
}

export function registerService(api: Api): void {
  let own: Runtime | undefined;
  // The service's own scheduler refuses calls once it stops, and at a shutdown `gateway_stop` is given none.
  let getCron: Service["getCron"];
  api.on("gateway_start", (_event, context) => {
    getCron = context.getCron;
  });
  api.on("gateway_stop", async (_event, context) => {
    await own?.stop();
    getCron = context.getCron ?? getCron;
    if (own && getCron) await withdrawJobs(api, { stateDir: api.runtime.state.resolveStateDir(), getCron });
  });
  api.registerService({
    id: "kith",
    async start(service) {
      const previous = shared[SHARED];
      own = shared[SHARED] = new Runtime(api, service);
      await previous?.stop();
      own.start();
    },
    async stop() {
      await own?.stop();
    },
  });
}
