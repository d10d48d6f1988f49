import { matchesGlob } from "node:path";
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

/** Replaces each `accessGroup:NAME` by the senders that the group lists, as `channel:id` or, for any channel, as `id`. */
function withGroupMembers(config: Config, entries: unknown[], channel?: string): string[] {
  return entries.map(String).flatMap((entry) => {
    const group = config.accessGroups?.[/^accessGroup:(.+)/.exec(entry)?.[1] ?? ""];
    if (group?.type !== "message.senders") return [entry];
    return Object.entries(group.members)
      .filter(([name]) => !channel || name === channel || name === "*")
      .flatMap(([name, ids]) => ids.map((id) => (name === "*" || id.startsWith(`${name}:`) ? id : `${name}:${id}`)));
  });
}

/** Who may write to the agent. The engine decides from this who the owner is. */
export function accessOf(config: Config): Json {
  const channels: Json = {};
  for (const [name, channel] of Object.entries((config.channels ?? {}) as Record<string, ChannelConfig>)) {
    if (NOT_CHANNELS.has(name) || channel.enabled === false) continue;
    const accounts = [channel, ...Object.values(channel.accounts ?? {})];
    channels[name] = {
      allow: [
        ...new Set(
          withGroupMembers(
            config,
            accounts.flatMap((account) => account.allowFrom ?? account.dm?.allowFrom ?? []),
            name,
          ),
        ),
      ],
      groups: accounts.some(
        (account) => account.groupPolicy === "open" || Object.keys(account.groups ?? {}).length > 0,
      ),
    };
  }
  return {
    owners: withGroupMembers(config, config.commands?.ownerAllowFrom ?? []),
    owner_entries: config.commands?.ownerAllowFrom?.length ?? 0,
    channels,
    people: pluginConfig(config).people ?? {},
  };
}

/** The model that the operator has named for Kith's own calls, and whether the host lets Kith choose it. */
export function namedModel(config: Config): { model: string | undefined; allowed: boolean } {
  return {
    model: pluginConfig(config).model as string | undefined,
    allowed: config.plugins?.entries?.kith?.subagent?.allowModelOverride === true,
  };
}

/** The key of the configuration that keeps `kith_track` from the agent, or an empty string. */
function hidingTools(config: Config, agentId: string): string {
  const coversKith = (list: string[] = []): boolean =>
    list.some((entry) => ["kith", "group:plugins"].includes(entry) || matchesGlob("kith_track", entry));
  const own = config.agents?.entries?.[agentId]?.tools;
  const ownKey = `agents.entries.${agentId}.tools`;
  for (const [key, policy] of [
    ["tools", config.tools],
    [ownKey, own],
  ] as const) {
    if (coversKith(policy?.deny)) return `${key}.deny`;
    if (policy?.allow?.length && !coversKith([...policy.allow, ...(policy.alsoAllow ?? [])])) return `${key}.allow`;
  }
  const minimal = (own?.profile ?? config.tools?.profile) === "minimal";
  return minimal && !coversKith(own?.alsoAllow ?? config.tools?.alsoAllow)
    ? `${own?.profile || own?.alsoAllow ? ownKey : "tools"}.profile`
    : "";
}

interface HostFacts extends Json {
  permission: boolean;
  scheduler: boolean;
  timezone: string;
}

/** The arguments of `host_report` that the configuration alone gives. */
export function hostFacts(config: Config, agentId = "main"): HostFacts {
  const hooks = config.plugins?.entries?.kith?.hooks;
  const { model, allowed } = namedModel(config);
  return {
    permission: hooks?.allowConversationAccess === true,
    injection: hooks?.allowPromptInjection !== false,
    scheduler: config.cron?.enabled !== false,
    tools_hidden_by: hidingTools(config, agentId),
    native_page: config.gateway?.controlUi?.experimental?.customPlugins === true,
    model_refused: Boolean(model) && !allowed,
    access: accessOf(config),
    timezone: config.agents?.defaults?.userTimezone ?? Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC",
  };
}
