// Stages the plugin's folder. The host copies that folder each time it loads it, so this holds only what runs.
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { platformName } from "../../plugin/host/native.ts";
import { agentTools, derivedFiles, project } from "./manifest.ts";

export function binariesOf(platform: string): { program: string; addon: string; library: string } {
  return {
    program: "kith",
    addon: "kith.node",
    library: platform.startsWith("darwin") ? "libkith.dylib" : "libkith.so",
  };
}

/** `builds` has each platform's build folder. Unless the package is `publishable`, npm refuses to publish it. */
export function stage(folder: string, builds: Record<string, string>, publishable = false): void {
  rmSync(folder, { recursive: true, force: true });
  for (const [platform, build] of Object.entries(builds)) {
    for (const file of Object.values(binariesOf(platform)))
      cpSync(`${build}/${file}`, `${folder}/native/${platform}/${file}`);
  }
  cpSync("build/dist", `${folder}/dist`, { recursive: true });
  cpSync("plugin/page/page.css", `${folder}/dist/page/page.css`);
  for (const name of ["assets", "skills"]) cpSync(name, `${folder}/${name}`, { recursive: true });
  writeFileSync(`${folder}/openclaw.plugin.json`, derivedFiles["openclaw.plugin.json"] ?? "");
  writeFileSync(`${folder}/tools.json`, JSON.stringify(agentTools));

  // There is no `os` or `cpu` field, since npm's refusal of another platform would not say what to do.
  const { name, version, description, license, repository, engines, openclaw } = project;
  const manifest = {
    name,
    version,
    description,
    license,
    repository,
    private: publishable ? undefined : true,
    type: "module",
    engines,
    peerDependencies: { openclaw: openclaw.install.minHostVersion },
    peerDependenciesMeta: { openclaw: { optional: true } },
    openclaw: { ...openclaw, extensions: ["./dist/index.js"] },
  };
  writeFileSync(`${folder}/package.json`, JSON.stringify(manifest, null, 2));
}

if (import.meta.main) {
  if (process.argv.includes("--write")) {
    for (const [path, text] of Object.entries(derivedFiles)) writeFileSync(path, text);
  }
  stage("build/package", { [platformName()]: "build" });
}
