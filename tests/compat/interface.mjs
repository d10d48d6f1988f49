// What programs can rely on. interface.jsonl records it, and it may only grow: `node tests/compat/interface.mjs` adds
// what is new, and refuses if anything recorded has gone or takes less than it did.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { derivedFiles, tools } from "../../scripts/lib/manifest.ts";

const FILE = "tests/compat/interface.jsonl";
const ROLES = ["agent", "user", "host"];
const PROSE = new Set(["description", "title", "writeOnly"]);
const LIMITS = ["type", "enum", "minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"];

const run = (program, ...words) => execFileSync(program, words, { encoding: "utf8" });
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

function withoutProse(schema) {
  const isProse = (key, value) => PROSE.has(key) && typeof value !== "object";
  return JSON.parse(JSON.stringify(schema, (key, value) => (isProse(key, value) ? undefined : value)));
}

function commands(words = []) {
  const [options, subcommands = ""] = run("build/kith", ...words, "--help").split("Subcommands:");
  const flags = matches(options, /^ {2}(?:-\w,)?(--[\w-]+)/gm).filter((flag) => flag !== "--help");
  const name = ["command kith", ...words].join(" ");
  return [
    ...[name, ...flags.map((flag) => `${name} ${flag}`)].map((each) => [each, true]),
    ...matches(subcommands, /^ {2}([\w-]+)/gm).flatMap((word) => commands([...words, word])),
  ];
}

export function current() {
  const header = readFileSync("plugin/include/kith.h", "utf8");
  const hostTable = /typedef struct kith_host \{(.*?)\}/s.exec(header)[1].replaceAll(/\/\*.*?\*\//gs, "");
  const oneLine = (text) => text.trim().replaceAll(/\s+/g, " ");
  const declared = matches(header, /^KITH_API ([^;]+);/gm).map(oneLine);
  const schemaOf = (path) => ({ schema: withoutProse(JSON.parse(readFileSync(path, "utf8"))) });
  return new Map([
    ...matches(run("nm", "-D", "--defined-only", "build/libkith.so"), / T (\w+)/g).map((symbol) => [
      `symbol ${symbol}`,
      declared.find((declaration) => declaration.includes(` ${symbol}(`)) ?? "undeclared",
    ]),
    ...matches(hostTable, /([^;]+);/g).map((member, index) => [`kith_host member ${index}`, oneLine(member)]),
    ...readdirSync("core/store/migrations").map((file) => [
      `migration ${file}`,
      createHash("sha256")
        .update(readFileSync(`core/store/migrations/${file}`))
        .digest("hex"),
    ]),
    ["options", schemaOf("manifest/options.json")],
    ["caller", schemaOf("manifest/caller.json")],
    ["config", { schema: withoutProse(JSON.parse(derivedFiles["openclaw.plugin.json"]).configSchema) }],
    ...tools.map(({ name, callers, parameters }) => [`tool ${name}`, { callers, schema: withoutProse(parameters) }]),
    ...commands(),
  ]);
}

export function recorded() {
  return new Map(readFileSync(FILE, "utf8").trim().split("\n").map(JSON.parse));
}

function takesAsMuch(limit, old, now) {
  if (now === undefined) return true;
  if (old === undefined) return false;
  if (limit.startsWith("min")) return now <= old;
  if (limit.startsWith("max")) return now >= old;
  return [old].flat().every((value) => [now].flat().includes(value));
}

/** Where `now` refuses a value that `old` took. */
function narrowings(old, now, path) {
  if (typeof old !== "object") return now === old || old === false ? [] : [`${path} has changed`];
  if (typeof now !== "object") return [`${path} has gone`];
  const inner = (key) => (key in now ? narrowings(old[key] ?? {}, now[key], `${path}.${key}`) : []);
  return [
    ...LIMITS.filter((limit) => !takesAsMuch(limit, old[limit], now[limit])).map((limit) => `${path}: ${limit}`),
    ...(now.required ?? []).filter((key) => !old.required?.includes(key)).map((key) => `${path}.${key} is required`),
    ...Object.entries(old.properties ?? {}).flatMap(([key, field]) =>
      narrowings(field, now.properties?.[key], `${path}.${key}`),
    ),
    ...inner("items"),
    ...inner("additionalProperties"),
  ];
}

export function breaks(old, now) {
  return [...old].flatMap(([name, was]) => {
    const is = now.get(name);
    if (!is || !was.schema) return is === was ? [] : [`${name} has ${is ? "changed" : "gone"}`];
    const stricter = ROLES.indexOf(is.callers) > ROLES.indexOf(was.callers);
    return [...(stricter ? [`${name} has fewer callers`] : []), ...narrowings(was.schema, is.schema, name)];
  });
}

if (import.meta.main) {
  const now = current();
  const broken = breaks(recorded(), now);
  if (broken.length > 0) throw new Error(`The interface may only grow:\n${broken.join("\n")}`);
  writeFileSync(FILE, [...now].map((entry) => `${JSON.stringify(entry)}\n`).join(""));
}
