import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { openWebChat } from "../../../scripts/lib/webchat.ts";
import { OWNER } from "../world.mjs";

function writeJson(file, content) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify(content));
}

export function importTests(world) {
  test("an import removes ClawMate's job and no other, and an imported reminder gets its own", async (t) => {
    const { gateway } = world;
    const chat = await openWebChat(gateway, () => {});
    t.after(() => chat.close());
    for (const name of ["clawmate-watchdog", "about-clawmate-backups"]) {
      await chat.request("cron.add", {
        name,
        schedule: { kind: "every", everyMs: 86_400_000 },
        sessionTarget: "isolated",
        wakeMode: "now",
        payload: { kind: "agentTurn", message: "hello" },
        delivery: { mode: "none" },
      });
    }
    const due = new Date(Math.ceil(Date.now() / 60_000) * 60_000 + 86_400_000).toISOString();
    writeJson(join(gateway.workspace, "skills/clawmate/memory/user_profile.json"), {
      daysSinceFirstChat: "12",
      delivery: { channel: "telegram", to: `${OWNER}`, accountId: "default" },
    });
    writeJson(join(gateway.workspace, "personal-hooks/hooks.json"), {
      hooks: [{ id: "HK-1", type: "progress_followup", trigger_at: due, source_summary: "Remind me to oil the gate" }],
    });
    const { code, output } = await gateway.openclaw("kith", "import", "--yes", "--remove-jobs");
    assert.equal(code, 0, output);
    assert.match(output, /days: 12.*oil the gate/s);

    const isTheReminder = (job) => job.name === "Kith message" && job.schedule.at === due;
    const jobs = await gateway.until(
      async () => {
        const { jobs } = await chat.request("cron.list", { includeDisabled: true });
        return jobs.some(isTheReminder) && !jobs.some((job) => job.name === "clawmate-watchdog") && jobs;
      },
      180,
      "the old job to go, and the reminder's to come",
    );
    assert.ok(jobs.some((job) => job.name === "about-clawmate-backups"));
    assert.equal(jobs.find(isTheReminder).delivery.to, `${OWNER}`);
    assert.deepEqual(world.sent, []);
  });
}
