// Stages build/package. The host copies a plugin's folder each time it loads it, so this holds only what runs.
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { agentTools, derivedFiles, project } from "./manifest.ts";

if (process.argv.includes("--write")) {
  for (const [path, text] of Object.entries(derivedFiles)) writeFileSync(path, text);
}

const folder = "build/package";
rmSync(folder, { recursive: true, force: true });
mkdirSync(`${folder}/native`, { recursive: true });
const library = process.platform === "darwin" ? "libkith.dylib" : "libkith.so";
for (const file of ["kith", "kith.node", library]) cpSync(`build/${file}`, `${folder}/native/${file}`);
cpSync("build/dist", `${folder}/dist`, { recursive: true });
cpSync("plugin/page/page.css", `${folder}/dist/page/page.css`);
for (const name of ["assets", "skills"]) cpSync(name, `${folder}/${name}`, { recursive: true });
writeFileSync(`${folder}/openclaw.plugin.json`, derivedFiles["openclaw.plugin.json"] ?? "");
writeFileSync(`${folder}/tools.json`, JSON.stringify(agentTools));

const { version, description, engines, openclaw } = project;
const manifest = {
  name: "kith",
  version,
  description,
  type: "module",
  engines,
  openclaw: { ...openclaw, extensions: ["./dist/index.js"] },
};
writeFileSync(`${folder}/package.json`, JSON.stringify(manifest, null, 2));
