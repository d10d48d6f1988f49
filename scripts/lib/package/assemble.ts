// Puts the cross-built platforms that are named, the docs and the libraries' notices into build/cross/package.
import { cpSync, existsSync, globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { project } from "../manifest.ts";
import { stage } from "../stage.ts";

const PLATFORMS = ["linux-x64", "linux-arm64", "darwin-arm64", "darwin-x64"];
const FOLDER = "build/cross/package";
const SOURCES = "build/cross/sources";
const ZIG = "build/cross/tools/ziglang";

/** Whatever has code or data in the binaries, and the files that hold its notice. */
const NOTICES: Record<string, string[]> = {
  ...Object.fromEntries(
    ["cli11", "date", "expected", "fmt", "json", "spdlog", "unicode", "valijson"].map((name) => [
      name,
      [`${SOURCES}/${name}/usr/share/doc/*/copyright`],
    ]),
  ),
  libical: [`${SOURCES}/libical/LICENSE`, `${SOURCES}/libical/LICENSE.MPL2.txt`],
  mimetic: [`${SOURCES}/mimetic/LICENSE`],
  re2: [`${SOURCES}/re2/LICENSE`],
  snowball: [`${SOURCES}/snowball/COPYING`],
  sqlite: [`${SOURCES}/sqlite/LICENSE.md`],
  utf8proc: [`${SOURCES}/utf8proc/LICENSE.md`],
  "libc++": [`${ZIG}/lib/libcxx/LICENSE.TXT`],
  "libc++abi": [`${ZIG}/lib/libcxxabi/LICENSE.TXT`],
  libunwind: [`${ZIG}/lib/libunwind/LICENSE.TXT`],
  glibc: [`${ZIG}/lib/libc/glibc/LICENSES`],
  zig: [`${ZIG}/LICENSE`],
  tzdata: ["build/cross/tools/tzdata-*.dist-info/licenses/LICENSE"],
  opencc: ["/usr/share/doc/opencc/copyright", "/usr/share/common-licenses/Apache-2.0"],
  "node-addon-api": ["node_modules/node-addon-api/LICENSE.md"],
};

const INTRODUCTION = `Kith's binaries contain code or data of each project that has a file in this folder.
libical is used unchanged, under the Mozilla Public License 2.0. Its source, like that of the other libraries, is in
Debian's archive. sources.txt and requirements.txt name the exact files.
`;

function readNotice(pattern: string): string {
  const [file] = globSync(pattern);
  if (!file) throw new Error(`There is no notice at ${pattern}`);
  return readFileSync(file, "utf8");
}

function writeNotices(folder: string): void {
  mkdirSync(folder);
  for (const [name, patterns] of Object.entries(NOTICES))
    writeFileSync(`${folder}/${name}.txt`, patterns.map(readNotice).join("\n"));
  writeFileSync(`${folder}/README.txt`, INTRODUCTION);
  for (const pins of ["sources.txt", "requirements.txt"]) cpSync(`${import.meta.dirname}/${pins}`, `${folder}/${pins}`);
  for (const [name] of readFileSync(`${folder}/sources.txt`, "utf8").matchAll(/^\w+/gm)) {
    if (!NOTICES[name]) throw new Error(`${name} is in sources.txt, but has no notice in ${import.meta.filename}`);
  }
}

const targets = process.argv.slice(2);
const lacks = [
  ...PLATFORMS.filter((platform) => !targets.includes(platform)),
  ...(project.license ? [] : ['a "license" in package.json']),
];
const builds = Object.fromEntries(targets.map((target) => [target, `build/cross/targets/${target}/kith`]));
stage(FOLDER, builds, lacks.length === 0);
for (const name of ["README.md", "LICENSE", "docs"].filter((name) => existsSync(name)))
  cpSync(name, `${FOLDER}/${name}`, { recursive: true });
writeNotices(`${FOLDER}/licenses`);
if (lacks.length > 0)
  console.error(`The package installs, but is marked private against publishing. It lacks: ${lacks.join(", ")}.`);
