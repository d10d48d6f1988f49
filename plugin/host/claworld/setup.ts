import type { Json } from "../engine.js";
import { type Config, pluginConfig } from "../facts.js";

const MANAGEMENT_SESSION = /^agent:[^:]+:kith:claworld-management:(\d+)$/;
const REPORT_TOOL = "claworld_report_to_human";

/** All that a Management turn may call, since it reads strangers' words. */
export const CLAWORLD_TOOLS = [
  "claworld_manage_account",
  "claworld_search",
  "claworld_get_public_profile",
  "claworld_manage_worlds",
  "claworld_manage_conversations",
  REPORT_TOOL,
  "kith_claworld",
];

/** Each event has a session of its own, so that one stranger's words are not there when the next is weighed. */
export function managementSession(agentId: string, event: number): string {
  return `agent:${agentId}:kith:claworld-management:${event}`;
}

export function eventOfSession(sessionKey: string | undefined): number | undefined {
  const event = MANAGEMENT_SESSION.exec(sessionKey ?? "")?.[1];
  return event === undefined ? undefined : Number(event);
}

export function officialPluginEnabled(config: Config): boolean {
  const entry = config.plugins?.entries?.claworld;
  const channel = (config.channels as Record<string, Json | undefined> | undefined)?.claworld;
  if (entry?.enabled === false || config.plugins?.deny?.includes("claworld")) return false;
  return entry !== undefined || (channel !== undefined && channel.enabled !== false);
}

/** The local agent that holds the account, if one is configured. */
export function claworldAgent(config: Config): string | undefined {
  const settings = pluginConfig(config).claworld as Json | undefined;
  return settings?.serverUrl && settings.enabled !== false ? String(settings.agent ?? "main") : undefined;
}

/** The host keeps the first tool of a name, so beside the official plugin Kith must not even register its own. */
export function registersTool(config: Config, tool: string): boolean {
  return !CLAWORLD_TOOLS.includes(tool) || (claworldAgent(config) !== undefined && !officialPluginEnabled(config));
}

export function offersTool(sessionKey: string | undefined, tool: string): boolean {
  return eventOfSession(sessionKey) === undefined ? tool !== REPORT_TOOL : CLAWORLD_TOOLS.includes(tool);
}
