// The setup runs in the command line's process. It asks the Gateway which configuration that has taken up, and has it
// run the steps that need its transcripts or its scheduler.
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { type Answer, failure, type Json, messageOf } from "../engine.js";
import { type Api, type Config, hostFacts, pluginConfig } from "../facts.js";
import { runtime } from "../runtime.js";

const METHOD = "kith.setup";
const TIMEOUT_MS = 60_000;
/** How long a Gateway may take to load Kith again after its configuration has changed. */
const RELOAD_MS = 45_000;
const POLL_MS = 1000;

export type GatewayState = "absent" | "outdated" | "ready";

/** The settings that take effect only when the host loads Kith again. */
export function loadedSettings(config: Config): { permission: boolean; reading: boolean } {
  const reading = pluginConfig(config).reading as { enabled?: boolean } | undefined;
  return { permission: hostFacts(config).permission, reading: reading?.enabled !== false };
}

export function stepHere<T>(api: Api, agentId: string, args: unknown): Promise<Answer<T>> {
  return runtime(api).call<T>(agentId, "kith_setup_step", args, { person: "owner" });
}

export function registerSetup(api: Api): void {
  const loaded = loadedSettings(api.config);
  api.registerGatewayMethod(
    METHOD,
    async ({ params, respond }) => {
      const agentId = String(params.agentId);
      respond(true, { loaded, answer: await stepHere(api, agentId, params.args) });
      void runtime(api).reconcile(agentId);
    },
    { scope: "operator.admin" },
  );
}

async function ask<T>(agentId: string, args: Json): Promise<{ loaded: Json; answer: Answer<T> }> {
  const { callGatewayFromCli } = await import("openclaw/plugin-sdk/gateway-runtime");
  const reply = await callGatewayFromCli(METHOD, { timeout: String(TIMEOUT_MS), json: true }, { agentId, args });
  return reply as { loaded: Json; answer: Answer<T> };
}

export function stepInGateway<T>(agentId: string, args: Json): Promise<Answer<T>> {
  return ask<T>(agentId, args).then(
    ({ answer }) => answer,
    (error: unknown) => failure(messageOf(error)),
  );
}

export async function gatewayState(agentId: string, config: Config): Promise<GatewayState> {
  try {
    const { loaded, answer } = await ask(agentId, {});
    return answer.ok && isDeepStrictEqual(loaded, loadedSettings(config)) ? "ready" : "outdated";
  } catch (error) {
    // A Gateway that refuses the method runs an older Kith or none, or is loading it again.
    const { isGatewayClientRequestError } = await import("openclaw/plugin-sdk/gateway-runtime");
    return isGatewayClientRequestError(error) ? "outdated" : "absent";
  }
}

/** The Gateway's state once it has taken up a change to the configuration, or has had time enough to. */
export async function stateAfterReload(agentId: string, config: Config): Promise<GatewayState> {
  for (const end = Date.now() + RELOAD_MS; ; await sleep(POLL_MS)) {
    const state = await gatewayState(agentId, config);
    if (state !== "outdated" || Date.now() > end) return state;
  }
}
