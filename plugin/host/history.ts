// `openclaw kith history` runs in the command line's process, and only the Gateway has the transcripts and the model.
import { messageOf } from "./engine.js";
import type { Api } from "./facts.js";
import { runtime } from "./runtime.js";

const METHOD = "kith.history";
const TIMEOUT_MS = 60_000;
const ACTIONS = ["status", "start", "stop"];

export function registerHistory(api: Api): void {
  api.registerGatewayMethod(
    METHOD,
    async ({ params, respond }) => {
      const agentId = String(params.agentId);
      const text = `/care history ${String(params.action)}`;
      respond(true, await runtime(api).call(agentId, "kith_command", { text }, { person: "owner" }));
      void runtime(api).reconcile(agentId);
    },
    { scope: "operator.admin" },
  );
}

export async function runHistory(agentId: string, action = "status", asJson = false): Promise<void> {
  if (!ACTIONS.includes(action)) {
    console.error(`Usage: openclaw kith history [${ACTIONS.join("|")}]`);
    process.exitCode = 2;
    return;
  }
  try {
    const { callGatewayFromCli } = await import("openclaw/plugin-sdk/gateway-runtime");
    const answer = await callGatewayFromCli(METHOD, { timeout: String(TIMEOUT_MS), json: true }, { agentId, action });
    if (!answer.ok) throw new Error((answer.error as { message: string }).message);
    console.log(asJson ? JSON.stringify(answer) : (answer.result as { text: string }).text);
  } catch (error) {
    console.error(`kith: history needs a running Gateway with Kith in it: ${messageOf(error)}`);
    process.exitCode = 1;
  }
}
