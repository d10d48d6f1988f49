import { detacher } from "../detached.js";
import type { Callback, Json } from "../engine.js";
import { type Api, currentConfig, hostFacts } from "../facts.js";
import { http } from "../http.js";
import { CLAWORLD_TOOLS, managementSession } from "./setup.js";

async function runSession(api: Api, agentId: string, request: Json): Promise<Json> {
  if (!hostFacts(currentConfig(api)).permission)
    throw new Error("without conversation access, no tool can be withheld");
  const { subagent } = api.runtime;
  const sessionKey = managementSession(agentId, Number(request.event));
  try {
    const { runId } = await subagent.run({
      sessionKey,
      message: String(request.message),
      extraSystemPrompt: String(request.system),
      toolsAlsoAllow: CLAWORLD_TOOLS,
      // These keep the workspace's own files, such as the agent's memory, out of the turn.
      promptMode: "minimal",
      lightContext: true,
      deliver: false,
    });
    const run = await subagent.waitForRun({ runId, timeoutMs: Number(request.timeout_ms) });
    if (run.status !== "ok") throw new Error(`the turn ended as ${run.status}`);
    return { text: run.terminalReply?.disposition === "visible" ? run.terminalReply.text : "" };
  } finally {
    await subagent
      .deleteSession({ sessionKey })
      .catch(() => api.logger.warn("kith: a Claworld Management session was left behind"));
  }
}

/**
 * There is no `session_note`: the host would show such a note to whoever next speaks in a shared session, so a
 * report's note travels in the context of the owner's own turns.
 */
export function claworldCallbacks(api: Api): (agentId: string) => Record<string, Callback> {
  const detach = detacher();
  return (agentId) => ({ http, session_run: (request) => detach(() => runSession(api, agentId, request)) });
}
