// Finds the binaries for this machine. The package has a folder of them for each platform.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

const ROOT = join(import.meta.dirname, "..");
const BUILD = "Run `openclaw kith build`, then restart the Gateway.";
const FROM_GIT = "install Kith from git and run `openclaw kith build`";

function usesMusl(): boolean {
  try {
    return readFileSync("/proc/self/maps", "latin1").includes("/ld-musl-");
  } catch {
    return false;
  }
}

/** The name of this machine's folder in `native/`, such as `linux-x64` or `darwin-arm64`. */
export function platformName(): string {
  return `${process.platform}-${process.arch}${usesMusl() ? "-musl" : ""}`;
}

function hasSource(root: string): boolean {
  return existsSync(join(root, "CMakeLists.txt"));
}

/** What to do where the plugin in `root` has no binaries for `platform`. */
function adviceWithout(root: string, platform: string): string {
  const [system, processor] = platform.split("-");
  if (system === "win32") return "On Windows, run OpenClaw inside WSL2, and install Kith there.";
  if (platform.endsWith("-musl"))
    return "Kith needs glibc. Run OpenClaw on a system that has it, such as its official Docker image, which is Debian.";
  if (processor === "arm" || processor === "ia32") return "Kith needs a 64-bit system and a 64-bit Node.";
  if (hasSource(root)) return BUILD;
  if (/^(linux|darwin)-(x64|arm64)$/.test(platform))
    return `Install a package that has it, such as the one that \`scripts/package ${platform}\` makes.`;
  return system === "linux" ? `On Debian or Ubuntu, ${FROM_GIT}.` : "Run OpenClaw on Linux or macOS.";
}

/** The path of one of this platform's binaries. If there is none, the error says what to do. */
export function nativeFile(name: string, root = ROOT, platform = platformName()): string {
  const path = join(root, "native", platform, name);
  if (existsSync(path)) return path;
  throw new Error(`This copy of Kith has no binary for ${platform}. ${adviceWithout(root, platform)}`);
}

/** What to do about a binary that is there, but does not load or run. */
export function adviceIfBroken(root = ROOT): string {
  return hasSource(root)
    ? BUILD
    : `Install Kith again with --force, then restart the Gateway. If that does not help, ${FROM_GIT}.`;
}
