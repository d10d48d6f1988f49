// The longest time for which Kith keeps Node's event loop from turning, beside an idle loop in the same run. It drives
// the adapter's own Engine, as the Gateway does.
import { mkdtempSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Engine } from "../../build/package/dist/engine.js";

const TICK_MS = 1;
const home = resolve(mkdtempSync("build/bench-"));
let engine;

async function watch(what, work) {
  let last = performance.now();
  let longest = 0;
  const timer = setInterval(() => {
    longest = Math.max(longest, performance.now() - last - TICK_MS);
    last = performance.now();
  }, TICK_MS);
  const start = performance.now();
  await work();
  const seconds = (performance.now() - start) / 1000;
  await sleep(2 * TICK_MS);
  clearInterval(timer);
  console.log(`${what.padEnd(44)} longest stall ${longest.toFixed(1).padStart(5)} ms in ${seconds.toFixed(1)} s`);
}

async function call(tool, args, caller = {}) {
  const answer = await engine.call(tool, args, caller);
  if (!answer.ok) throw new Error(answer.error.message);
}

async function times(count, work) {
  for (let index = 0; index < count; index++) await work(index);
}

await watch("idle", () => sleep(3000));
await watch("loading the addon and opening", () => {
  engine = new Engine({ home }, { callbacks: {}, log: () => {} });
  return call("kith_status", {});
});
await watch("2,000 turns", () =>
  times(2000, async (index) => {
    const caller = { turn: `${index}` };
    await call("intercept_message", { text: `any idea for dinner number ${index}?` }, caller);
    await call("build_runtime_context", {}, caller);
  }),
);
await watch("10,000 notes, eight at once", () =>
  times(1250, (batch) =>
    Promise.all(
      Array.from({ length: 8 }, (_, index) =>
        call("kith_remember", { text: `Recipe ${batch} needs spice ${batch * 8 + index}`, layer: "semantic" }),
      ),
    ),
  ),
);
await watch("rebuilding their index, and a drift review", async () => {
  for (const job of ["reindex", "drift"]) await call("kith_maintain", { job });
});
await watch("exporting them", () => call("kith_data", { action: "export" }));
await watch("closing", () => engine.close());
rmSync(home, { recursive: true });
