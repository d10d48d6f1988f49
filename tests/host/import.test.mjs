import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { OWNER, World } from "./world.mjs";

const world = new World();
before(() => world.open());
after(() => world.close());

function writeOld(path, content) {
  const file = join(world.gateway.workspace, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify(content));
}

async function openclaw(...words) {
  const { code, output } = await world.gateway.openclaw(...words);
  assert.equal(code, 0, output);
  return output;
}

test("an import removes ClawMate's job and no other, and an imported reminder gets its own", async () => {
  for (const name of ["clawmate-watchdog", "about-clawmate-backups"]) {
    await openclaw("cron", "add", "--name", name, "--every", "24h", "--message", "hello", "--no-deliver");
  }
  const due = new Date(Math.ceil(Date.now() / 60_000) * 60_000 + 86_400_000).toISOString();
  writeOld("skills/clawmate/memory/user_profile.json", {
    daysSinceFirstChat: "12",
    delivery: { channel: "telegram", to: `${OWNER}`, accountId: "default" },
  });
  writeOld("personal-hooks/hooks.json", {
    hooks: [{ id: "HK-1", type: "progress_followup", trigger_at: due, source_summary: "Remind me to oil the gate" }],
  });
  assert.match(await openclaw("kith", "import", "--yes", "--remove-jobs"), /days: 12.*oil the gate/s);

  const jobs = await world.gateway.until(
    async () => {
      const output = await openclaw("cron", "list", "--all", "--json");
      const all = JSON.parse(output.slice(output.indexOf("{"))).jobs;
      const names = all.map((job) => job.name);
      return names.includes("Kith message") && !names.includes("clawmate-watchdog") && all;
    },
    180,
    "the old job to go, and the reminder's to come",
  );
  assert.ok(jobs.some((job) => job.name === "about-clawmate-backups"));
  const reminder = jobs.find((job) => job.name === "Kith message");
  assert.deepEqual([reminder.schedule.at, reminder.delivery.to], [due, `${OWNER}`]);
  assert.deepEqual(world.sent, []);
});
