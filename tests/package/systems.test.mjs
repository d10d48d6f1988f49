// The cross-built package on systems other than the builder's, where it has to answer just as build/kith does here.
// These tests need an x86-64 machine, root, debootstrap and qemu-user.
import assert from "node:assert/strict";
import {
  cpSync,
  existsSync,
  globSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { run } from "../host/installing.mjs";
import { tarballFor } from "./tarball.mjs";

// The roots are kept for the next run, outside the checkout, where the linters would follow their links.
const SYSTEMS = join(tmpdir(), "kith-debian-roots");
const CALENDARS = ["apple", "google", "outlook"];
// The first is 明天见面 in GB2312.
const MAIL_BODIES = ["w/fM7Lz7w+Y=", ...Array.from({ length: 11 }, (_, day) => btoa(`See you on day ${day}, then.`))];

const work = mkdtempSync(join(tmpdir(), "kith-systems-"));
after(() => rmSync(work, { recursive: true }));
await run("tar", ["-xf", await tarballFor("linux-x64", "linux-arm64"), "-C", work]);
cpSync("tests/package/probe.mjs", `${work}/probe.mjs`);
cpSync("tests/calendar/fixtures", work, { recursive: true });

const headers = "From: me@example.com\nContent-Type: text/plain; charset=gb2312\nContent-Transfer-Encoding: base64";
const mails = MAIL_BODIES.map((body) => `From me@example.com Mon Jan  4 09:00:00 2027\n${headers}\n\n${body}\n\n`);
writeFileSync(`${work}/sent.mbox`, mails.join(""));

// After the manual's week come requests that use each library in the package.
const REQUESTS = [
  { say: "/care set timezone US/Eastern" },
  { say: "每个月最后一个星期五下午三点提醒我交报告" },
  ...CALENDARS.map((name) => ({ tool: "kith_calendar", args: { action: "add", source: `${work}/${name}.ics` } })),
  { tool: "kith_calendar", args: { action: "events", from: "2027-01-11", until: "2027-04-01" } },
  { tool: "kith_remember", args: { text: "I run to the café on Sundays" } },
  { tool: "kith_recall", args: { query: "running" } },
  { tool: "kith_style", args: { action: "learn", channel: "gmail", files: [`${work}/sent.mbox`], consent: true } },
  { tool: "kith_style", args: { action: "get", channel: "gmail" } },
  { at: "2027-01-13T12:00Z" },
];
const lines = REQUESTS.map((request) => `${JSON.stringify(request)}\n`);
writeFileSync(`${work}/script.jsonl`, readFileSync("docs/week.jsonl", "utf8") + lines.join(""));

async function replay(start, program) {
  const output = await start(program, ["--home", `${work}/home`, "replay", "--json", `${work}/script.jsonl`]);
  rmSync(`${work}/home`, { recursive: true, force: true });
  return output.split("\n").map((line) => JSON.parse(line));
}

const expected = await replay(run, "build/kith");

async function checkOn(platform, start, node) {
  const probe = JSON.parse(await start(node, [`${work}/probe.mjs`, `${work}/package`, `${work}/${platform}`]));
  assert.equal(probe.platform, platform);
  assert.match(probe.good.result.hook.due_at, /T09:00:00\+05:30$/);
  assert.match(probe.bad.error.message, /no such file/);
  assert.deepEqual(await replay(start, `${work}/package/native/${platform}/kith`), expected);
}

/** debootstrap's first stage unpacks the essential packages, which is enough to run a program. */
async function debianRoot(release, architecture, ...options) {
  const root = `${SYSTEMS}/${release}-${architecture}`;
  if (existsSync(`${root}/ready`)) return root;
  rmSync(root, { recursive: true, force: true });
  mkdirSync(root, { recursive: true });
  await run("debootstrap", ["--foreign", "--variant=minbase", `--arch=${architecture}`, ...options, release, root]);
  if (options.length > 0) {
    const unpack = 'dpkg-deb --fsys-tarfile "$1" | tar -x --skip-old-files --keep-directory-symlink';
    for (const file of globSync(`${root}/var/cache/apt/archives/{lib,node}*.deb`))
      await run("sh", ["-c", unpack, "sh", file], { cwd: root });
  }
  rmSync(`${root}/usr/share/zoneinfo`, { recursive: true, force: true });
  writeFileSync(`${root}/ready`, "");
  return root;
}

test("on Debian 11, with none of Kith's libraries and no tzdata", async (t) => {
  const root = await debianRoot("bullseye", "amd64");
  // Debian 11's own Node is too old. conda-forge's brings its libraries.
  await run("bash", ["-c", "source scripts/lib/setup.sh && need_conda_packages node 'nodejs>=24.16,<25'"]);
  if (!existsSync(`${root}/node`)) await run("cp", ["-a", ".cache/node/", `${root}/node`]);
  // Inside a container, debootstrap leaves a link here, on which nothing can be mounted.
  if (lstatSync(`${root}/proc`).isSymbolicLink()) unlinkSync(`${root}/proc`);
  mkdirSync(`${root}/proc`, { recursive: true });
  cpSync(work, root + work, { recursive: true });
  t.after(() => rmSync(root + work, { recursive: true }));

  const inRoot = ["--pid", "--fork", "--mount-proc", `--root=${root}`];
  await checkOn("linux-x64", (program, words) => run("unshare", [...inRoot, program, ...words]), "/node/bin/node");
});

test("on Debian 13 for arm64, under emulation", async () => {
  const root = await debianRoot("trixie", "arm64", "--include=nodejs");
  const emulated = (program, words) => run("qemu-aarch64", ["-L", root, program, ...words]);
  await checkOn("linux-arm64", emulated, `${root}/usr/bin/node`);
});
