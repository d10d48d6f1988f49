// Installs Kith as a user does, outside the checkout, and follows it up to a delivered reminder and its removal.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { World } from "./world.mjs";

const run = async (program, words, cwd) => (await promisify(execFile)(program, words, { cwd })).stdout.trim();

async function withoutKith(t) {
  const world = new World();
  t.after(() => world.close());
  await world.prepare({ plugins: { load: { paths: [] }, entries: { kith: undefined } } });
  const openclaw = async (...words) => {
    const { code, output } = await world.gateway.openclaw(...words);
    assert.equal(code, 0, output);
    return output;
  };
  const install = async (source) => {
    await openclaw("plugins", "install", source, "--force", "--accept-capabilities");
    await openclaw("config", "set", "plugins.entries.kith.hooks.allowConversationAccess", "true");
  };
  const jobs = async () => JSON.parse(await openclaw("cron", "list", "--all", "--json")).jobs.map((job) => job.name);
  const kithJobs = async () => (await jobs()).filter((name) => name.startsWith("Kith"));
  return { world, openclaw, install, kithJobs };
}

async function remindsNowAndLater(world) {
  await world.say("remind me in 3 days at 9am to call the bank");
  await world.say("remind me in 10 seconds to stretch");
  await world.delivered(/stretch/);
}

test("the tarball brings its libraries, delivers a reminder, and leaves no job when uninstalled", async (t) => {
  const { world, openclaw, install, kithJobs } = await withoutKith(t);
  const tarball = join(world.gateway.home, "kith.tgz");
  cpSync(await run("scripts/package", []), tarball);
  await install(`npm-pack:${tarball}`);

  const library = await run("find", [join(world.gateway.state, "npm"), "-name", "libkith.so"]);
  const fromTheSystem = (await run("ldd", [library])).split("\n").filter((line) => /=> (?!.*\/native\/)/.test(line));
  assert.deepEqual(fromTheSystem.map((line) => /lib[^.]+/.exec(line)[0]).sort(), [
    "libc",
    "libgcc_s",
    "libm",
    "libstdc++",
  ]);

  await world.start();
  await remindsNowAndLater(world);
  assert.match(await openclaw("kith", "status"), /call the bank/);
  assert.ok((await kithJobs()).includes("Kith message"));
  await openclaw("plugins", "uninstall", "kith", "--force");
  assert.deepEqual(await kithJobs(), []);
  assert.ok(existsSync(join(world.gateway.state, "kith/main/kith.db")));
});

test("a git install loads unbuilt, says how to build, and works once it has been", async (t) => {
  const { world, openclaw, install, kithJobs } = await withoutKith(t);
  const repository = join(world.gateway.home, "source");
  for (const file of (await run("git", ["ls-files", "-z", "-co", "--exclude-standard"])).split("\0")) {
    if (file && existsSync(file)) cpSync(file, join(repository, file));
  }
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
  for (const words of [["init"], ["add", "."], [...author, "commit", "-qm", "Source"]])
    await run("git", words, repository);
  await install(`git:file://${repository}`);

  await world.start();
  assert.match(await world.say("/care"), /openclaw kith build/);
  assert.match(world.gateway.log, /openclaw kith build/);
  assert.match((await world.gateway.openclaw("kith", "doctor")).output, /openclaw kith build/);
  await world.gateway.stop();

  // The Gateway has a home of its own, and the caches are in ours.
  world.gateway.extraEnv = {
    CCACHE_DIR: await run("ccache", ["-k", "cache_dir"]),
    npm_config_cache: await run("npm", ["config", "get", "cache"]),
    npm_config_userconfig: await run("npm", ["config", "get", "userconfig"]),
  };
  assert.match(await openclaw("kith", "build"), /Kith is built/);
  await world.start();
  await remindsNowAndLater(world);

  // Uninstalled while the Gateway is stopped.
  assert.ok((await kithJobs()).includes("Kith message"));
  await world.gateway.stop();
  await openclaw("plugins", "uninstall", "kith", "--force");
  await world.start();
  assert.deepEqual(await kithJobs(), []);
});
