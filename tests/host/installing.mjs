// A private OpenClaw without Kith, into which a test installs it as a user does.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { globSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { World } from "./world.mjs";

export async function run(program, words, options) {
  return (await promisify(execFile)(program, words, { maxBuffer: 1 << 26, ...options })).stdout.trim();
}

export async function withoutKith(t) {
  const world = new World();
  t.after(() => world.close());
  // The permission is already in the configuration, which saves a command.
  await world.prepare({ plugins: { load: { paths: [] } } });
  const { home, state } = world.gateway;

  async function openclaw(...words) {
    const { code, output } = await world.gateway.openclaw(...words);
    assert.equal(code, 0, output);
    return output;
  }

  return {
    world,
    openclaw,
    install: (source) => openclaw("plugins", "install", source, "--force", "--accept-capabilities"),
    pack: async (folder) => join(home, await run("npm", ["pack", "--silent", "--pack-destination", home, folder])),
    /** The folders where the host has put an npm package of this name. */
    installed: (name) => globSync(`${state}/npm/**/node_modules/${name}/package.json`).map(dirname),
    async kithJobs() {
      const { jobs } = JSON.parse(await openclaw("cron", "list", "--all", "--json"));
      return jobs.map((job) => job.name).filter((name) => name.startsWith("Kith"));
    },
  };
}
