import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const root = mkdtempSync(join(tmpdir(), "kith-cli-"));
process.on("exit", () => rmSync(root, { recursive: true, force: true }));

export const freshHome = () => mkdtempSync(join(root, "home-"));

export function kith(words, input) {
  return spawnSync("build/kith", words, { input, encoding: "utf8", maxBuffer: 1 << 28 });
}

export function replay(requests, home = freshHome()) {
  const input = requests.map((request) => JSON.stringify(request)).join("\n");
  return kith(["--home", home, "replay", "--json"], input).stdout.trim().split("\n").map(JSON.parse);
}
