import { type Answer, failure, type Json } from "./engine.js";
import { type Api, agentIds, currentConfig } from "./facts.js";
import { FRAME_PATH, frameHandler } from "./page-frame.js";
import { runtime } from "./runtime.js";

/** Whoever is signed in to the Control UI is the owner, as in WebChat. No request can name anyone else. */
const AS_OWNER = { role: "user" };

async function callForPage(api: Api, tool: string, { agent, ...args }: Json): Promise<Answer> {
  const agents = agentIds(currentConfig(api));
  const agentId = agents.find((id) => id === (agent ?? agents[0]));
  if (!agentId) return failure("There is no such agent");
  const answer = await runtime(api).call(agentId, tool, args, AS_OWNER);
  return answer.ok ? { ok: true, result: { ...answer.result, agent: agentId, agents } } : answer;
}

/** One tab. The host shows the native page in it where the operator allows that, and else the read-only frame. */
export function registerPage(api: Api): void {
  const read = (request: Json): Promise<Answer> => callForPage(api, "kith_overview", request);
  api.session.controls.registerControlUiDescriptor({
    surface: "tab",
    id: "kith",
    slug: "kith",
    label: "Kith",
    description: "What your agent keeps in mind for you.",
    icon: "bookmark",
    group: "agent",
    path: FRAME_PATH,
    requiredScopes: ["operator.read"],
  });
  api.registerHttpRoute({ path: FRAME_PATH, match: "exact", auth: "gateway", handler: frameHandler(read) });
  api.registerGatewayMethod("kith.overview", async ({ params, respond }) => respond(true, await read(params)), {
    scope: "operator.read",
  });
  api.registerGatewayMethod(
    "kith.act",
    async ({ params, respond }) => {
      const answer = await callForPage(api, "kith_page_action", params);
      if (answer.ok) void runtime(api).reconcile(String(answer.result.agent));
      respond(true, answer);
    },
    { scope: "operator.write" },
  );
}
