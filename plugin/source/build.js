import { spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdtemp, rename, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";

/** What a build adds to the source. The adapter comes last, since the entry takes it as the sign of a whole build. */
const BUILT = ["native", "tools.json", "dist"];
const NOT_SOURCE = new Set([...BUILT, ".git", ".cache", "build", "node_modules"]);

/**
 * `openclaw kith build`. It compiles in a folder of its own, since the host copies the plugin's whole folder each
 * time that it loads it.
 * @param {import("openclaw/plugin-sdk/plugin-entry").OpenClawPluginApi} api
 * @returns {Promise<void>}
 */
export async function build(api) {
  const root = api.rootDir ?? join(import.meta.dirname, "../..");
  const work = await mkdtemp(join(tmpdir(), "kith-build-"));
  try {
    console.error("Building Kith. This takes some minutes.");
    await cp(root, work, { recursive: true, filter: (path) => !NOT_SOURCE.has(relative(root, path)) });
    // The Node that runs OpenClaw is one that suits it.
    const env = { ...process.env, PATH: `${dirname(process.execPath)}:${process.env.PATH}` };
    const [code] = await once(spawn("bash", [join(work, "scripts/build")], { stdio: "inherit", env }), "exit");
    if (code !== 0) {
      console.error("The build failed, for the reason above. The installed plugin is unchanged.");
      process.exitCode = 1;
      return;
    }
    for (const name of BUILT) {
      const draft = join(root, `${name}.new`);
      await cp(join(work, "build/package", name), draft, { recursive: true });
      await rm(join(root, name), { recursive: true, force: true });
      await rename(draft, join(root, name));
    }
    console.log("Kith is built. Next: openclaw gateway restart, then openclaw kith doctor");
  } finally {
    await rm(work, { recursive: true, force: true });
  }
}
