import { type Api, currentConfig } from "../facts.js";
import { Relay } from "./relay.js";
import { CLAWORLD_TOOLS, claworldAgent, eventOfSession } from "./setup.js";

/** The host's own way to reach a tool. The tool that they reach passes through the same hook. */
const TOOL_FINDERS = ["tool_search", "tool_describe", "tool_call"];

export function registerClaworld(api: Api): void {
  if (claworldAgent(api.config) === undefined) return;

  // Codex rejects a narrowed turn before it starts. The engine then runs Management through plain completions.
  api.on("before_prompt_build", (_event, { sessionKey }) =>
    eventOfSession(sessionKey) === undefined ? undefined : { toolsAllow: CLAWORLD_TOOLS },
  );
  // The host goes on without a prompt hook that fails, but not without this one.
  api.on("before_tool_call", ({ toolName }, { sessionKey }) =>
    eventOfSession(sessionKey) === undefined || [...CLAWORLD_TOOLS, ...TOOL_FINDERS].includes(toolName)
      ? undefined
      : { block: true, blockReason: "A Management turn has the Claworld tools only." },
  );

  let relay: Relay | undefined;
  // The service starts before the Gateway takes calls. This hook comes once it does, and also after a reload.
  const ready = new Promise<void>((resolve) => api.on("gateway_start", () => resolve()));
  api.registerService({
    id: "kith-claworld",
    start() {
      const agentId = claworldAgent(currentConfig(api));
      if (agentId) relay = new Relay(api, agentId, ready);
    },
    stop: () => relay?.stop(),
  });
}
