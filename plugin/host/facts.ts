import type { OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";
import type { Json } from "./engine.js";

export type Api = OpenClawPluginApi;
export type Config = Api["config"];

interface ChannelConfig {
  enabled?: boolean;
  allowFrom?: unknown[];
  dm?: { allowFrom?: unknown[] };
  groupPolicy?: string;
  groups?: Json;
  accounts?: Record<string, ChannelConfig>;
}

/** Keys under `channels` that configure no channel. */
const NOT_CHANNELS = new Set(["defaults", "modelByChannel"]);

export function currentConfig(api: Api): Config {
  return api.runtime.config.current() as Config;
}

export function pluginConfig(config: Config): Json {
  return config.plugins?.entries?.kith?.config ?? {};
}

export function agentIds(config: Config): string[] {
  const ids = Object.keys(config.agents?.entries ?? {});
  return ids.length > 0 ? ids : ["main"];
}

export function agentOfSession(sessionKey: string | undefined, config: Config): string {
  return /^agent:([^:]+):/.exec(sessionKey ?? "")?.[1] ?? agentIds(config)[0] ?? "main";
}

/** Who may write to the agent. The engine decides from this who the owner is. */
export function accessOf(config: Config): Json {
  const channels: Json = {};
  for (const [name, channel] of Object.entries((config.channels ?? {}) as Record<string, ChannelConfig>)) {
    if (NOT_CHANNELS.has(name) || channel.enabled === false) continue;
    const accounts = [channel, ...Object.values(channel.accounts ?? {})];
    channels[name] = {
      allow: [...new Set(accounts.flatMap((account) => account.allowFrom ?? account.dm?.allowFrom ?? []).map(String))],
      groups: accounts.some(
        (account) => account.groupPolicy === "open" || Object.keys(account.groups ?? {}).length > 0,
      ),
    };
  }
  return {
    owners: (config.commands?.ownerAllowFrom ?? []).map(String),
    channels,
    people: pluginConfig(config).people ?? {},
  };
}

/** The arguments of `host_report` that the configuration alone gives. */
export function hostFacts(config: Config): { permission: boolean; scheduler: boolean; access: Json; timezone: string } {
  return {
    permission: config.plugins?.entries?.kith?.hooks?.allowConversationAccess === true,
    scheduler: config.cron?.enabled !== false,
    access: accessOf(config),
    timezone: config.agents?.defaults?.userTimezone ?? Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC",
  };
}
