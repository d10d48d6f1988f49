// Everything that derives from manifest/.
import { readdirSync, readFileSync } from "node:fs";

export interface Schema {
  type?: string;
  description?: string;
  default?: unknown;
  enum?: string[];
  required?: string[];
  properties?: Record<string, Schema>;
}

export interface Tool {
  name: string;
  callers: "agent" | "user" | "host";
  description: string;
  parameters: Schema;
}

function read<T>(path: string): T {
  return JSON.parse(readFileSync(path, "utf8")) as T;
}

export const project = read<{ version: string; description: string; engines: object }>("package.json");

export const tools: Tool[] = readdirSync("manifest/tools")
  .sort()
  .map((file) => {
    const { name, callers, description, parameters } = read<Tool>(`manifest/tools/${file}`);
    return {
      name,
      callers,
      description,
      parameters: typeof parameters === "string" ? read<Schema>(parameters) : parameters,
    };
  });

/** As the model sees them: without the host's own arguments, and without defaults, which a host might fill in. */
export const agentTools = tools
  .filter((tool) => tool.callers === "agent")
  .map(({ name, description, parameters }) => {
    const fields = Object.entries(parameters.properties ?? {})
      .filter(([, field]) => !field.description?.startsWith("For the host only"))
      .map(([key, { default: _default, ...field }]) => [key, field]);
    return { name, description, parameters: { ...parameters, properties: Object.fromEntries(fields) } };
  });

const pluginManifest = {
  id: "kith",
  name: "Kith",
  description: project.description,
  version: project.version,
  activation: { onStartup: true },
  contracts: { tools: agentTools.map((tool) => tool.name) },
  cliCommands: [{ name: "kith", description: "Reminders, follow-ups and Kith's doctor", hasSubcommands: true }],
  skills: ["./skills"],
  configSchema: {
    type: "object",
    additionalProperties: false,
    properties: Object.fromEntries(
      readdirSync("manifest/config")
        .sort()
        .map((file) => [file.replace(".json", ""), read<Schema>(`manifest/config/${file}`)]),
    ),
  },
};

function table(schema: Schema): string {
  const rows = Object.entries(schema.properties ?? {}).map(([key, field]) => {
    const type = field.enum?.map((value) => `\`${value}\``).join(", ") ?? field.type;
    const usual = field.default === undefined ? "" : ` Default \`${JSON.stringify(field.default)}\`.`;
    return `| \`${key}\`${schema.required?.includes(key) ? " (required)" : ""} | ${type} | ${field.description ?? ""}${usual} |`;
  });
  return rows.length > 0 ? `\n| Argument | Takes | Meaning |\n|---|---|---|\n${rows.join("\n")}\n` : "";
}

function flattened(schema: Schema): Schema {
  const fields = Object.entries(schema.properties ?? {}).flatMap(([key, field]) =>
    field.properties
      ? Object.entries(field.properties).map(([inner, each]) => [`${key}.${inner}`, each])
      : [[key, field]],
  );
  return { properties: Object.fromEntries(fields) };
}

const CALLERS = { agent: "", user: " Not offered to the model.", host: " For the host only." };

/** The committed files that `node scripts/lib/stage.ts --write` keeps in step with manifest/. */
export const derivedFiles: Record<string, string> = {
  "openclaw.plugin.json": `${JSON.stringify(pluginManifest, null, 2)}\n`,
  "docs/tools.md": `# Tools

Generated from \`manifest/\` by \`node scripts/lib/stage.ts --write\`. Results are in [results.md](results.md).

${tools.map((tool) => `## ${tool.name}\n\n${tool.description}${CALLERS[tool.callers]}\n${table(tool.parameters)}`).join("\n")}
## Operator settings

Under \`plugins.entries.kith.config\` in OpenClaw's configuration.
${table(flattened(pluginManifest.configSchema))}`,
};
