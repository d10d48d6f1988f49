import { detacher } from "./detached.js";
import type { Callback } from "./engine.js";
import { type Api, currentConfig, namedModel } from "./facts.js";

/** No language averages more characters a token than this. */
const MOST_CHARACTERS_A_TOKEN = 8;

/** Makes the engine's `complete` callback for each agent. It asks that agent's own model, through its own runtime. */
export function completions(api: Api): (agentId: string) => Callback {
  const detach = detacher();
  return (agentId) => async (request, signal) => {
    const { model, allowed } = namedModel(currentConfig(api));
    const complete = () =>
      api.runtime.subagent.complete({
        agentId,
        message: String(request.prompt),
        extraSystemPrompt: String(request.system),
        timeoutMs: Number(request.timeout_ms),
        signal,
        ...(model && allowed ? { model } : {}),
      });
    const { text } = await detach(complete);
    if (!text.trim()) throw new Error("the model's answer was empty");
    // The host takes no token limit and does not say why the model stopped. An answer that ran into the model's own
    // limit is far longer than the one that was asked for.
    if (text.length > Number(request.max_tokens) * MOST_CHARACTERS_A_TOKEN)
      throw new Error("the model's answer ran past its limit");
    return { text };
  };
}
