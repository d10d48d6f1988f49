// The doctor runs in the command line's process, so it asks the Gateway for what only the Gateway can find out.
import type { Json } from "./engine.js";
import type { Api } from "./facts.js";
import { runtime } from "./runtime.js";

const METHOD = "kith.examine";
/** Longer than the Gateway waits for the model. */
const TIMEOUT_MS = 45_000;

export function registerExamination(api: Api): void {
  api.registerGatewayMethod(
    METHOD,
    async ({ params, respond }) => respond(true, await runtime(api).examine(String(params.agentId))),
    { scope: "operator.write" },
  );
}

/** Facts in the form of `host_report`. There are none if the Gateway is not running with Kith in it. */
export async function askGateway(agentId: string): Promise<Json> {
  try {
    const { callGatewayFromCli } = await import("openclaw/plugin-sdk/gateway-runtime");
    return await callGatewayFromCli(METHOD, { timeout: String(TIMEOUT_MS), json: true }, { agentId });
  } catch {
    return {};
  }
}
