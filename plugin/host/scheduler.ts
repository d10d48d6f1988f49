import type { OpenClawPluginServiceContext } from "openclaw/plugin-sdk/plugin-entry";
import type { Callback, Json } from "./engine.js";

type Cron = NonNullable<ReturnType<NonNullable<OpenClawPluginServiceContext["getCron"]>>>;

interface Route {
  session?: string;
  channel?: string;
  to?: string;
  account?: string;
  thread?: string;
}

const JOB_KEY_PREFIX = "kith:";
/** Time for the channels to connect after a start. */
const AFTER_START_MS = 5000;

function target(route: Route | null): Json {
  if (!route) return { sessionTarget: "isolated", delivery: { mode: "none" } };
  // WebChat is no announce channel: its job is bound to the session instead.
  if (route.session) return { sessionTarget: "current", sessionKey: route.session, delivery: { mode: "announce" } };
  const { channel, to, account, thread } = route;
  return {
    sessionTarget: "isolated",
    delivery: { mode: "announce", channel, to, accountId: account || undefined, threadId: thread || undefined },
  };
}

/** At a start the host puts off overdue jobs by two minutes, but it runs one on time whose own time is still ahead. */
export async function hastenOverdueJobs(cron: Pick<Cron, "list" | "update">): Promise<void> {
  for (const { id, declarationKey, schedule, state } of await cron.list()) {
    if (!declarationKey?.startsWith(JOB_KEY_PREFIX) || schedule?.kind !== "at" || state?.runningAtMs) continue;
    const soon = Date.now() + AFTER_START_MS;
    if (Date.parse(schedule.at ?? "") < soon && (state?.nextRunAtMs ?? 0) > soon) {
      const patch = { schedule: { kind: "at", at: new Date(soon).toISOString() } };
      await cron.update(id, patch as unknown as Parameters<Cron["update"]>[1]);
    }
  }
}

/** The engine's three cron callbacks, over one agent's share of the host's scheduler. */
export function schedulerCallbacks(agentId: string, getCron: () => Cron | undefined): Record<string, Callback> {
  const prefix = `${JOB_KEY_PREFIX}${agentId}:`;
  const cron = (): Cron => {
    const service = getCron();
    if (!service) throw new Error("no scheduler runs in this process");
    return service;
  };
  return {
    async cron_list() {
      const all = await cron().list({ includeDisabled: true });
      const jobs = all
        .filter((job) => job.declarationKey?.startsWith(prefix))
        .map((job) => ({
          id: job.id,
          key: job.declarationKey?.slice(prefix.length),
          enabled: job.enabled !== false,
          running: job.state?.runningAtMs !== undefined,
        }));
      return { jobs };
    },
    async cron_add(request) {
      const job = {
        name: request.route ? "Kith message" : "Kith upkeep",
        description: "Managed by Kith. See /care status.",
        declarationKey: `${prefix}${request.key}`,
        agentId,
        enabled: true,
        deleteAfterRun: true,
        // Otherwise the host sends alerts of its own, at any hour.
        failureAlert: false,
        schedule: { kind: "at", at: request.at },
        wakeMode: "now",
        payload: { kind: "agentTurn", message: request.message, lightContext: true, toolsAllow: [] },
        ...target(request.route as Route | null),
      };
      // The declared input type is narrower than what the scheduler takes.
      const added = (await cron().add(job as unknown as Parameters<Cron["add"]>[0])) as { id: string };
      return { id: added.id };
    },
    async cron_remove(request) {
      await cron().remove(String(request.id));
      return {};
    },
  };
}
