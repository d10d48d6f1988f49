// What each section of the page costs the engine and Chromium with 1,000 plans and 10,000 notes, beside the same page
// with none. The times are CPU time: the engine's call, and the browser's script, style and layout.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PageStandIn } from "../cli/page-stand-in.mjs";

const RUNS = 5;
const NOTES_A_DAY = 274;
const DAY_MS = 86_400_000;
const SECTIONS = ["plans", "memory", "activity", "today"];
const site = new PageStandIn();

/** Every tenth note is about one of 97 people. */
function writeNotes(folder, count) {
  mkdirSync(folder, { recursive: true });
  for (let first = 0; first < count; first += NOTES_A_DAY) {
    const time = new Date(Date.now() - (first / NOTES_A_DAY) * DAY_MS).toISOString().replace(/\.\d+/, "");
    const notes = Array.from({ length: Math.min(NOTES_A_DAY, count - first) }, (_, index) => {
      const n = first + index;
      const about = n % 10 === 0 ? `about: [friend ${n % 97}]\n` : "";
      const fields = `time: ${time}\nlayer: episodic\nimportance: 0.50\nconfidence: 0.90\nstatus: active\n${about}`;
      return `### mem:n${n}\n${fields}---\nWalked trail${n % 997} and counted ${n} birds\n`;
    });
    writeFileSync(join(folder, `${time.slice(0, 10)}.md`), notes.join("\n"));
  }
}

async function call(tool, args) {
  const answer = await site.call(tool, args);
  if (!answer.ok) throw new Error(answer.error.message);
}

async function measure(home, plans, notes) {
  writeNotes(join(home, "workspace/memory/episodic"), notes);
  await site.use(home);
  await call("kith_maintain", { job: "reindex" });
  for (let n = 0; n < plans; n++) {
    const repeat = n % 20 === 0 ? "FREQ=DAILY" : undefined;
    await call("kith_track", { action: "add", text: `post parcel ${n}`, when: `in ${1 + (n % 300)} hours`, repeat });
  }
  let engineMs = 0;
  const plainCall = site.call.bind(site);
  site.call = async (...request) => {
    const before = process.cpuUsage();
    const answer = await plainCall(...request);
    const { user, system } = process.cpuUsage(before);
    engineMs += (user + system) / 1000;
    return answer;
  };
  const tab = await site.open();
  const session = await tab.context().newCDPSession(tab);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const browserMs = async () =>
    1000 * (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  const runs = [];
  for (const name of Array(RUNS).fill(SECTIONS).flat()) {
    const [engine, browser] = [engineMs, await browserMs()];
    const elements = await tab.evaluate(async (name) => {
      const root = document.querySelector("body > div").shadowRoot;
      const drawn = new Promise((done) => new MutationObserver(done).observe(root, { childList: true, subtree: true }));
      root.getElementById(name).click();
      await drawn;
      await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      return root.querySelectorAll("*").length;
    }, name);
    runs.push({ name, engine: engineMs - engine, browser: (await browserMs()) - browser, elements });
  }
  await site.closeTabs();
  site.call = plainCall;
  return runs;
}

function median(runs, name, key) {
  const values = runs.flatMap((run) => (run.name === name ? run[key] : []));
  return values.sort((a, b) => a - b)[Math.floor(RUNS / 2)];
}

const root = mkdtempSync(join(tmpdir(), "kith-bench-"));
try {
  await site.start();
  const empty = await measure(join(root, "empty"), 0, 0);
  const full = await measure(join(root, "full"), 1000, 10_000);
  console.log(`An empty store → 1,000 plans and 10,000 notes, medians of ${RUNS}`);
  for (const name of SECTIONS) {
    const figures = ["engine", "browser", "elements"].map((key) => {
      const [from, to] = [median(empty, name, key), median(full, name, key)];
      return `${key} ${from.toFixed()} → ${to.toFixed()}${key === "elements" ? "" : " ms"} (${(to / from).toFixed(1)}×)`;
    });
    console.log(`  ${name.padEnd(9)} ${figures.join(", ")}`);
  }
} finally {
  await site.stop();
  rmSync(root, { recursive: true });
}
