// Installs this machine's build outside the checkout. tests/package has the slow tests, of the cross-built package and
// of an install from git.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { adviceIfBroken, nativeFile } from "../../build/package/dist/native.js";
import { project } from "../../scripts/lib/manifest.ts";
import { withoutKith } from "./installing.mjs";

function emptyFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "kith-install-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("OpenClaw installs the tarball, and its addon and its command line then share a reminder", async (t) => {
  const { world, openclaw, install, pack, installed } = await withoutKith(t);
  await install(`npm-pack:${await pack(resolve("build/package"))}`);

  const [folder] = installed(project.name);
  const { Engine } = await import(`${folder}/dist/engine.js`);
  const engine = new Engine({ home: world.gateway.state }, { callbacks: {}, log() {} });
  const answer = await engine.call("intercept_message", { text: "remind me in 3 days at 9am to call the bank" }, {});
  await engine.close();
  assert.ok(answer.ok, answer.error?.message);
  assert.match(await openclaw("kith", "status"), /call the bank/);
});

test("each platform gets its own binary, or else advice that suits it", (t) => {
  const root = emptyFolder(t);
  for (const platform of ["linux-x64", "darwin-arm64"]) {
    mkdirSync(join(root, "native", platform), { recursive: true });
    writeFileSync(join(root, "native", platform, "kith.node"), "");
  }
  const find = (platform) => () => nativeFile("kith.node", root, platform);
  assert.equal(find("darwin-arm64")(), join(root, "native/darwin-arm64/kith.node"));
  assert.throws(find("win32-x64"), /no binary for win32-x64.*WSL2/);
  assert.throws(find("linux-x64-musl"), /needs glibc/);
  assert.throws(find("linux-arm"), /64-bit/);
  assert.throws(find("linux-arm64"), /scripts\/package linux-arm64/);
  assert.throws(find("linux-ppc64"), /from git/);
  assert.match(adviceIfBroken(root), /^Install Kith again/);

  // Only a copy that has the source can build itself.
  writeFileSync(join(root, "CMakeLists.txt"), "");
  assert.throws(find("linux-ppc64"), /\. Run `openclaw kith build`/);
  assert.match(adviceIfBroken(root), /^Run `openclaw kith build`/);
});

test("a copy of the source says how to build it, in the log and in the chat", async (t) => {
  const root = emptyFolder(t);
  for (const path of ["package.json", "openclaw.plugin.json", "plugin/source"])
    cpSync(path, join(root, path), { recursive: true });
  const said = [];
  const { default: plugin } = await import(join(root, project.openclaw.extensions[0]));
  plugin.register({
    logger: { warn: (text) => said.push(text) },
    registerCli() {},
    registerService: (service) => service.start(),
    registerCommand: (command) => command.name === "care" && said.push(command.handler().text),
  });
  assert.equal(said.length, 2);
  for (const text of said) assert.match(text, /openclaw kith build/);
});
