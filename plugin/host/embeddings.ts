import { AsyncLocalStorage } from "node:async_hooks";
import type { Callback, Json } from "./engine.js";
import { type Api, type Config, currentConfig } from "./facts.js";

// The host publishes no types for this module, so these state the little of it that Kith uses.
const PROVIDERS_MODULE: string = "openclaw/plugin-sdk/embedding-providers";

interface EmbedOptions {
  inputType: string;
  signal: AbortSignal;
}

interface Provider {
  id: string;
  model: string;
  embed(text: string, options: EmbedOptions): Promise<number[]>;
  embedBatch(texts: string[], options: EmbedOptions): Promise<number[][]>;
  close?(): Promise<void> | void;
}

interface Providers {
  getEmbeddingProvider(
    id: string,
    config: Config,
  ): { defaultModel?: string; create(options: Json): Promise<{ provider: Provider | null }> } | undefined;
}

/** How long a missing provider is taken to stay missing. Adding a key changes no setting that Kith could watch. */
const RETRY_MS = 10 * 60_000;

/** The agent's settings for the host's own memory search, which name the provider. */
function searchSettings(config: Config, agentId: string) {
  const shared = config.memory?.search;
  const own = config.agents?.entries?.[agentId]?.memory?.search;
  return { ...shared, ...own, remote: { ...shared?.remote, ...own?.remote }, local: own?.local ?? shared?.local };
}

async function openProvider(api: Api, agentId: string): Promise<Provider | undefined> {
  const config = currentConfig(api);
  const { enabled, provider = "auto", model, remote, local } = searchSettings(config, agentId);
  if (enabled === false || provider === "none") return undefined;
  const id = provider === "auto" ? "openai" : provider;
  try {
    const adapter = ((await import(PROVIDERS_MODULE)) as Providers).getEmbeddingProvider(id, config);
    const agentDir = api.runtime.agent.resolveAgentDir(config, agentId);
    const options = { config, agentDir, provider: id, model: model ?? adapter?.defaultModel ?? "", remote, local };
    return (await adapter?.create(options))?.provider ?? undefined;
  } catch {
    // A provider without a key throws, which is the usual state of a host that has none.
    return undefined;
  }
}

/** The host's embedding provider for each agent. It is opened when first needed, and again when its settings change. */
export class Embeddings {
  readonly #api: Api;
  readonly #outsideRequests = AsyncLocalStorage.snapshot();
  readonly #opened = new Map<string, { settings: string; provider: Promise<Provider | undefined>; retryAt: number }>();

  constructor(api: Api) {
    this.#api = api;
  }

  /** The engine's `embed` callback. An empty answer says that there is no provider. */
  callback(agentId: string): Callback {
    return (request, signal) =>
      this.#outsideRequests(async () => {
        const provider = await this.#provider(agentId);
        if (!provider) return {};
        const texts = request.texts as string[];
        const options = { inputType: String(request.input_type), signal };
        // Some providers embed every batch as documents, whatever they are told.
        const vectors = await (options.inputType === "query"
          ? Promise.all(texts.map((text) => provider.embed(text, options)))
          : provider.embedBatch(texts, options));
        return { model: `${provider.id}/${provider.model}`, vectors };
      });
  }

  async close(): Promise<void> {
    await Promise.all([...this.#opened.keys()].map((agentId) => this.#close(agentId)));
  }

  #provider(agentId: string): Promise<Provider | undefined> {
    const settings = JSON.stringify(searchSettings(currentConfig(this.#api), agentId));
    const known = this.#opened.get(agentId);
    if (known?.settings === settings && Date.now() < known.retryAt) return known.provider;
    void this.#close(agentId);
    const opened = { settings, provider: openProvider(this.#api, agentId), retryAt: Infinity };
    this.#opened.set(agentId, opened);
    void opened.provider.then((provider) => {
      if (!provider) opened.retryAt = Date.now() + RETRY_MS;
    });
    return opened.provider;
  }

  async #close(agentId: string): Promise<void> {
    const opened = this.#opened.get(agentId);
    this.#opened.delete(agentId);
    try {
      await (await opened?.provider)?.close?.();
    } catch {
      this.#api.logger.warn("kith: the embedding provider did not close");
    }
  }
}
