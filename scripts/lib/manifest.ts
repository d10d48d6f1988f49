// Everything that derives from manifest/.
import { readdirSync, readFileSync } from "node:fs";

export interface Schema {
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  enum?: string[];
  writeOnly?: boolean;
  required?: string[];
  properties?: Record<string, Schema>;
}

export interface Tool {
  name: string;
  callers: "agent" | "user" | "host";
  description: string;
  parameters: Schema;
  /** Arguments that the tool takes beside those of the file that `parameters` names. */
  more_properties?: Schema["properties"];
}

function read<T>(path: string): T {
  return JSON.parse(readFileSync(path, "utf8")) as T;
}

export const project = read<{
  name: string;
  version: string;
  description: string;
  license?: string;
  repository?: unknown;
  engines: object;
  openclaw: { install: { minHostVersion: string } };
}>("package.json");

export const tools: Tool[] = readdirSync("manifest/tools")
  .sort()
  .map((file) => {
    const { name, callers, description, parameters, more_properties: more } = read<Tool>(`manifest/tools/${file}`);
    const schema = typeof parameters === "string" ? read<Schema>(parameters) : parameters;
    return {
      name,
      callers,
      description,
      parameters: more ? { ...schema, properties: { ...schema.properties, ...more } } : schema,
    };
  });

/** The host lists other tools by one line and has the model look them up. These are needed in ordinary turns. */
const ALWAYS_SHOWN = new Set(["kith_track", "kith_remember", "kith_recall", "kith_forget"]);

/** These schemas are paid for in every request. Their limits are seldom reached, and the engine's refusal names them. */
function withoutLengths(schema: Schema): Schema {
  const lengths = ["minLength", "maxLength", "maxItems"];
  return JSON.parse(JSON.stringify(schema, (key, value) => (lengths.includes(key) ? undefined : value))) as Schema;
}

/** As the model sees them: without the host's own arguments, and without defaults, which a host might fill in. */
export const agentTools = tools
  .filter((tool) => tool.callers === "agent")
  .map(({ name, description, parameters }) => {
    const fields = Object.entries(parameters.properties ?? {})
      .filter(([, field]) => !field.description?.startsWith("For the host only"))
      .map(([key, { default: _default, ...field }]) => [key, field]);
    const shown = { ...parameters, properties: Object.fromEntries(fields) };
    return ALWAYS_SHOWN.has(name)
      ? { name, description, parameters: withoutLengths(shown), catalogMode: "direct-only" }
      : { name, description, parameters: shown };
  });

const configSchema = {
  type: "object",
  additionalProperties: false,
  properties: Object.fromEntries(
    readdirSync("manifest/config")
      .sort()
      .map((file) => [file.replace(".json", ""), read<Schema>(`manifest/config/${file}`)]),
  ),
};

/** For the host's settings form. A field that is `writeOnly` is a secret, which the host then hides. */
const uiHints = Object.fromEntries(
  Object.entries({ ...configSchema.properties, ...flattened(configSchema).properties }).map(([key, field]) => [
    key,
    { label: field.title, help: field.description, sensitive: field.writeOnly },
  ]),
);

const pluginManifest = {
  id: "kith",
  name: "Kith",
  description: project.description,
  version: project.version,
  activation: { onStartup: true },
  contracts: { tools: agentTools.map((tool) => tool.name) },
  // Without this, these tool profiles hide every plugin's tools. The minimal one is left as its operator meant it.
  toolMetadata: Object.fromEntries(agentTools.map((tool) => [tool.name, { profiles: ["coding", "messaging"] }])),
  cliCommands: [{ name: "kith", description: "Reminders, follow-ups and Kith's doctor", hasSubcommands: true }],
  skills: ["./skills"],
  controlUi: { entry: "dist/page/native.js" },
  // The host's backup then takes a consistent snapshot of each database.
  backupResources: [{ disposition: "include", scope: "state", relativePath: "kith" }],
  configContracts: { dangerousFlags: [{ path: "memory.acknowledge_risk", equals: true }] },
  configSchema,
  uiHints,
};

function table(schema: Schema, heading = "Argument"): string {
  const rows = Object.entries(schema.properties ?? {}).map(([key, field]) => {
    const type = field.enum?.map((value) => `\`${value}\``).join(", ") ?? [field.type].flat().join(" or ");
    const usual = field.default === undefined ? "" : ` Default \`${JSON.stringify(field.default)}\`.`;
    return `| \`${key}\`${schema.required?.includes(key) ? " (required)" : ""} | ${type} | ${field.description ?? ""}${usual} |`;
  });
  return rows.length > 0 ? `\n| ${heading} | Takes | Meaning |\n|---|---|---|\n${rows.join("\n")}\n` : "";
}

function flattened(schema: Schema): Schema {
  const fields = Object.entries(schema.properties ?? {}).flatMap(([key, field]) =>
    field.properties
      ? Object.entries(field.properties).map(([inner, each]) => [`${key}.${inner}`, each])
      : [[key, field]],
  );
  return { properties: Object.fromEntries(fields) };
}

const CALLERS = { agent: "Offered to the agent", user: "For the user and the host", host: "For the host only" };
const GENERATED = "Generated from `manifest/` by `node scripts/lib/stage.ts --write`.";

function toolSection({ name, description, parameters }: Tool): string {
  const fields =
    name === "kith_setup"
      ? "\nIt takes the keys of [settings.md](settings.md#your-own), and `from`, `until` and `end` for [temporary ones](times.md#trips-and-shifts).\n"
      : table(parameters);
  return `### ${name}\n\n${description}\n${fields}`;
}

function toolGroup([callers, heading]: [string, string]): string {
  const sections = tools.filter((tool) => tool.callers === callers).map(toolSection);
  return `## ${heading}\n\n${sections.join("\n")}`;
}

/** The committed files that `node scripts/lib/stage.ts --write` keeps in step with manifest/. */
export const derivedFiles: Record<string, string> = {
  "openclaw.plugin.json": `${JSON.stringify(pluginManifest, null, 2)}\n`,
  "docs/tools.md": `# Tools

${GENERATED} The descriptions are those that a model reads. Results are in
[tool-results.md](tool-results.md), and terms in the [glossary](architecture.md#glossary).

${Object.entries(CALLERS).map(toolGroup).join("\n")}`,
  "docs/settings.md": `# Settings

${GENERATED}

## Your own

Say them in chat ("never message me after 10pm"), or set them by key. Each person has their own.

\`\`\`sh
openclaw kith call kith_setup '{"timezone": "Europe/Lisbon", "proactive_care": true}'
\`\`\`
${table(read<Schema>("manifest/settings.json"), "Key")}
## The operator's

In the Control UI's plugin settings, or under \`plugins.entries.kith.config\` in OpenClaw's configuration.

\`\`\`sh
openclaw config set plugins.entries.kith.config.memory.transcript_mode off
\`\`\`
${table(flattened(configSchema), "Key")}`,
};
