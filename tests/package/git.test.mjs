// An install from a git URL, which compiles all of Kith.
import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { run, withoutKith } from "../host/installing.mjs";

test("a git install says how to build it, and delivers a reminder once it is built", async (t) => {
  const { world, openclaw, install } = await withoutKith(t);
  const repository = join(world.gateway.home, "source");
  for (const file of (await run("git", ["ls-files", "-z", "-co", "--exclude-standard"])).split("\0")) {
    if (file && existsSync(file)) cpSync(file, join(repository, file));
  }
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
  for (const words of [["init"], ["add", "."], [...author, "commit", "-qm", "Source"]])
    await run("git", words, { cwd: repository });
  await install(`git:file://${repository}`);
  assert.match((await world.gateway.openclaw("kith", "doctor")).output, /openclaw kith build/);

  // The Gateway has a home of its own, and the caches are in ours.
  Object.assign(world.gateway.extraEnv, {
    CCACHE_DIR: await run("ccache", ["-k", "cache_dir"]),
    npm_config_cache: await run("npm", ["config", "get", "cache"]),
    npm_config_userconfig: await run("npm", ["config", "get", "userconfig"]),
  });
  assert.match(await openclaw("kith", "build"), /Kith is built/);
  await world.start();
  await world.say("remind me in 10 seconds to stretch");
  await world.delivered(/stretch/);
});
