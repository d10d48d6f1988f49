import type { Json } from "../engine.js";
import type { Api, Config } from "../facts.js";

/** Where OpenClaw's configuration holds each setting that the engine may ask to have changed. */
const PATHS = {
  permission: ["plugins", "entries", "kith", "hooks", "allowConversationAccess"],
  reading: ["plugins", "entries", "kith", "config", "reading", "enabled"],
  native_page: ["gateway", "controlUi", "experimental", "customPlugins"],
};

export type HostSettings = Partial<Record<keyof typeof PATHS, boolean>>;

function setPath(parent: Json, [key = "", ...rest]: string[], value: boolean): void {
  parent[key] ??= {};
  if (rest.length === 0) parent[key] = value;
  else setPath(parent[key] as Json, rest, value);
}

function apply(config: Config, settings: HostSettings): void {
  for (const [name, value] of Object.entries(settings)) setPath(config, PATHS[name as keyof typeof PATHS], value);
}

/** Writes the settings to OpenClaw's configuration, and gives a copy of `config` that has them. */
export async function saveSettings(api: Api, config: Config, settings: HostSettings): Promise<Config> {
  await api.runtime.config.mutateConfigFile({
    afterWrite: { mode: "auto" },
    mutate: (draft) => apply(draft, settings),
  });
  const changed = structuredClone(config);
  apply(changed, settings);
  return changed;
}
