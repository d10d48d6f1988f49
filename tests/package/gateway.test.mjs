// The cross-built package in a real Gateway, outside the checkout.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { project } from "../../scripts/lib/manifest.ts";
import { run, withoutKith } from "../host/installing.mjs";
import { tarballFor } from "./tarball.mjs";

const tarball = await tarballFor(`linux-${process.arch}`);

/** Unpacks the package into `folder`, and lets `change` edit its package.json. */
async function changedCopy(folder, change) {
  mkdirSync(folder);
  await run("tar", ["-xf", tarball, "-C", folder, "--strip-components", "1"]);
  const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  change(manifest);
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
  return folder;
}

test("it replaces an install under the old npm name, delivers a reminder, and leaves no job behind", async (t) => {
  const { world, openclaw, install, pack, installed, kithJobs } = await withoutKith(t);
  const { home, state } = world.gateway;
  // KITH_OLD_PACKAGE can name the build/package of an earlier release.
  const old =
    process.env.KITH_OLD_PACKAGE ?? (await changedCopy(join(home, "old"), (it) => Object.assign(it, { name: "kith" })));
  await install(`npm-pack:${await pack(old)}`);
  await openclaw("kith", "call", "intercept_message", '{"text": "remind me in 3 days at 9am to call the bank"}');

  await install(`npm-pack:${tarball}`);
  assert.equal(installed(project.name).length, 1);
  await world.start();
  assert.doesNotMatch(world.gateway.log, /duplicate plugin/i);
  assert.match(await world.say("/care"), /call the bank/);
  await world.say("remind me in 10 seconds to stretch");
  await world.delivered(/stretch/);

  assert.ok((await kithJobs()).includes("Kith message"));
  await openclaw("plugins", "uninstall", "kith", "--force");
  assert.deepEqual(await kithJobs(), []);
  assert.ok(existsSync(join(state, "kith/main/kith.db")));
});

test("a host that is older than the package asks for refuses it", async (t) => {
  const { world, pack, installed } = await withoutKith(t);
  const demanding = await changedCopy(join(world.gateway.home, "demanding"), (manifest) => {
    manifest.openclaw.install.minHostVersion = manifest.openclaw.install.minHostVersion.replace(/\d{4}/, "2999");
  });
  const words = ["plugins", "install", `npm-pack:${await pack(demanding)}`, "--force", "--accept-capabilities"];
  const { code, output } = await world.gateway.openclaw(...words);
  assert.notEqual(code, 0);
  assert.match(output, /requires OpenClaw >=2999/);
  assert.deepEqual(installed(project.name), []);
});
