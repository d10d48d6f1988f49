import type { Callback } from "../engine.js";
import type { Api } from "../facts.js";

export function claworldCallbacks(_api: Api, _agentId: string): Record<string, Callback> {
  return {};
}
