import { readFileSync } from "node:fs";
import type { AnyAgentTool, OpenClawPluginToolContext } from "openclaw/plugin-sdk/plugin-entry";
import { eventOfSession, offersTool, registersTool } from "./claworld/setup.js";
import type { Json } from "./engine.js";
import { type Api, agentOfSession, currentConfig } from "./facts.js";
import { AS_HOST, runtime } from "./runtime.js";

interface ToolManifest {
  name: string;
  description: string;
  parameters: Json;
  catalogMode?: "direct-only";
}

/** A tool acts for whoever began the run, as the prompt hook saw it. A run that it did not see is nobody's. */
function toolCaller(api: Api, context: OpenClawPluginToolContext): Json {
  const run = runtime(api).conversations.run(context.sessionKey);
  const sender = run?.conversation.origin.sender;
  const sameSender = !context.requesterSenderId || !sender || context.requesterSenderId === sender;
  return run && sameSender ? { ...run.caller, role: "agent", hook: undefined } : { role: "agent", group: true };
}

function agentTool(api: Api, manifest: ToolManifest, context: OpenClawPluginToolContext): AnyAgentTool {
  return {
    ...manifest,
    label: manifest.name,
    async execute(_id: string, args: unknown) {
      const agentId = context.agentId ?? agentOfSession(context.sessionKey, currentConfig(api));
      const event = eventOfSession(context.sessionKey);
      const answer = await (event === undefined
        ? runtime(api).call(agentId, manifest.name, args ?? {}, toolCaller(api, context))
        : runtime(api).call(agentId, "claworld_act", { event, tool: manifest.name, args: args ?? {} }, AS_HOST));
      if (!answer.ok) throw new Error(answer.error.message);
      void runtime(api).reconcile(agentId);
      return { content: [{ type: "text", text: JSON.stringify(answer.result) }], details: answer.result };
    },
  };
}

export function registerTools(api: Api): void {
  const manifests = JSON.parse(readFileSync(new URL("../tools.json", import.meta.url), "utf8")) as ToolManifest[];
  for (const manifest of manifests.filter(({ name }) => registersTool(api.config, name))) {
    api.registerTool(
      (context) => (offersTool(context.sessionKey, manifest.name) ? agentTool(api, manifest, context) : null),
      { name: manifest.name },
    );
  }
}
