import type { Callback } from "./engine.js";
import type { Api } from "./facts.js";

/** The engine's `complete` callback. The host lets a plugin use only the default agent's model. */
export function completion(api: Api): Callback {
  return async (request, signal) => {
    const { text } = await api.runtime.llm.complete({
      systemPrompt: String(request.system),
      messages: [{ role: "user", content: String(request.prompt) }],
      purpose: `kith.${request.purpose}`,
      maxTokens: Number(request.max_tokens),
      temperature: Number(request.temperature),
      signal,
    });
    return { text };
  };
}
