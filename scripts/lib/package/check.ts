// usage: check.ts PLATFORM FOLDER
// Fails unless the binaries in FOLDER suit PLATFORM, need nothing but its system, and export only their interface.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { binariesOf } from "../stage.ts";
import { signatureFault } from "./signature.ts";

const NEWEST_GLIBC_MINOR = 28;
const OLDEST_MACOS = "13.5";
const GLIBC_FILES = /^(lib(c|m|dl|pthread|rt)\.so\.\d|ld-linux-(x86-64|aarch64)\.so\.\d)$/;
const MACOS_FILES = ["/usr/lib/libSystem.B.dylib", "/usr/lib/libiconv.2.dylib"];
const NODE_API = /^(napi|node_api)_/;

type Role = keyof ReturnType<typeof binariesOf>;

const [platform = "", folder = ""] = process.argv.slice(2);
const onArm = platform.endsWith("arm64");

function run(tool: string, ...words: string[]): string {
  return execFileSync(tool, words, { encoding: "utf8", maxBuffer: 1 << 28 });
}

function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map((match) => match[1] ?? "");
}

const C_INTERFACE = [
  ...new Set(captures(readFileSync("plugin/include/kith.h", "utf8"), /^KITH_API .*\b(kith_\w+)\(/gm)),
];
const EXPORTS: Record<Role, string[]> = {
  library: C_INTERFACE,
  addon: ["napi_register_module_v1", "node_api_module_get_api_version_v1"],
  program: [],
};

function* exportFaults(role: Role, exported: string[]): Generator<string> {
  for (const name of EXPORTS[role]) if (!exported.includes(name)) yield `does not export ${name}`;
  // A program shares its process with no other copy of a library.
  if (role === "program") return;
  for (const name of exported) if (!EXPORTS[role].includes(name)) yield `exports ${name}`;
}

function* linuxFaults(role: Role, file: string): Generator<string> {
  const headers = run("llvm-readelf", "--file-header", "--dynamic-table", "--version-info", file);
  if (!headers.includes(onArm ? "AArch64" : "X86-64")) yield "is for another processor";
  for (const library of captures(headers, /\(NEEDED\).*\[(.+)\]/g)) {
    if (!GLIBC_FILES.test(library) && library !== "libkith.so") yield `needs ${library}`;
  }
  for (const minor of new Set(captures(headers, /Name: GLIBC_2\.(\d+)/g))) {
    if (Number(minor) > NEWEST_GLIBC_MINOR) yield `needs glibc 2.${minor}`;
  }
  const searched = captures(headers, /\(R(?:UN)?PATH\).*\[(.+)\]/g).join(":");
  if (searched !== "$ORIGIN") yield `looks for libraries in "${searched}"`;
  if (role !== "program" && !headers.includes("NODELETE")) yield "can be unloaded";

  const symbols = run("llvm-nm", "--dynamic", file);
  yield* exportFaults(role, captures(symbols, /^[\da-f]+ \w (\S+)/gm));
  for (const name of captures(symbols, /^ +U (\S+)/gm)) {
    const provided =
      name.includes("@GLIBC_") || C_INTERFACE.includes(name) || (role === "addon" && NODE_API.test(name));
    if (!provided) yield `leaves ${name} undefined`;
  }
}

function* macosFaults(role: Role, file: string): Generator<string> {
  const headers = run("llvm-objdump", "--macho", "--private-headers", file);
  const kind = role === "program" ? "EXECUTE" : "(DYLIB|BUNDLE)";
  if (!new RegExp(`MH_MAGIC_64 +${onArm ? "ARM64" : "X86_64"} .* ${kind} `).test(headers))
    yield "is for another processor, or of another kind";
  const [oldest] = captures(headers, /minos (\S+)/g);
  if (oldest !== OLDEST_MACOS) yield `needs macOS ${oldest}`;
  for (const library of captures(headers, /cmd LC_LOAD_\w+\s+cmdsize \d+\s+name (\S+) \(offset/g)) {
    if (![...MACOS_FILES, "/usr/lib/dyld", "@rpath/libkith.dylib"].includes(library)) yield `needs ${library}`;
  }
  const searched = captures(headers, /^ +path (\S+) \(offset/gm).join(":");
  if (searched !== "@loader_path") yield `looks for libraries in "${searched}"`;
  // Apple silicon runs no unsigned code. An Intel Mac does, but refuses a signature that is wrong.
  const [start] = captures(headers, /LC_CODE_SIGNATURE\s+cmdsize \d+\s+dataoff (\d+)/g);
  const fault = start ? signatureFault(readFileSync(file), Number(start)) : onArm && "is not signed";
  if (fault) yield fault;

  const exported = captures(run("llvm-objdump", "--macho", "--exports-trie", file), /^0x\w+ +_?(\S+)/gm);
  // libc++ never hides `new` and `delete`. They only call malloc and free, as the system's do. The other two
  // names are the linker's marks of the file's own start.
  yield* exportFaults(
    role,
    exported.filter((name) => !/^(_Z(nw|na|dl|da)|__dso_handle$|_mh_dylib_header$)/.test(name)),
  );
  for (const name of captures(run("llvm-nm", "-m", "--undefined-only", file), / _(\S+) \(dynamically looked up\)/g)) {
    if (role !== "addon" || !NODE_API.test(name)) yield `leaves ${name} undefined`;
  }
}

const faultsOf = platform.startsWith("darwin") ? macosFaults : linuxFaults;
for (const [role, name] of Object.entries(binariesOf(platform))) {
  for (const fault of faultsOf(role as Role, `${folder}/${name}`)) {
    console.error(`${platform}: ${name} ${fault}`);
    process.exitCode = 1;
  }
}
