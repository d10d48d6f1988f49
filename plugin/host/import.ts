import type { OpenClawPluginServiceContext } from "openclaw/plugin-sdk/plugin-entry";
import { type Json, messageOf } from "./engine.js";
import { type Api, agentIds, agentOfSession, currentConfig } from "./facts.js";
import { AS_HOST, runtime } from "./runtime.js";

/** How soon the user's yes, which the command line records, is acted on. */
const POLL_MS = 10_000;

async function removeOldJobs(api: Api, service: OpenClawPluginServiceContext, agentId: string): Promise<void> {
  const ask = async (args: Json) => {
    const answer = await runtime(api).call<{ wanted: boolean; remove: string[] }>(agentId, "old_jobs", args, AS_HOST);
    return answer.ok ? answer.result : { wanted: false, remove: [] };
  };
  const cron = (await ask({})).wanted ? service.getCron?.() : undefined;
  if (!cron) return;
  const jobs = (await cron.list({ includeDisabled: true }))
    .filter((job) => (job.agentId ?? agentOfSession(undefined, currentConfig(api))) === agentId)
    .map(({ id, name }) => ({ id, name }));
  for (const id of (await ask({ jobs })).remove) await cron.remove(id);
}

/** `kith import` has no scheduler, so the Gateway removes the old jobs for it. The engine says whether, and which. */
export function registerImport(api: Api): void {
  let poll: NodeJS.Timeout | undefined;
  api.registerService({
    id: "kith-import",
    start(service) {
      poll = setInterval(() => {
        for (const agentId of agentIds(currentConfig(api))) {
          removeOldJobs(api, service, agentId).catch((error: unknown) =>
            api.logger.warn(`kith: an old job was not removed: ${messageOf(error)}`),
          );
        }
      }, POLL_MS).unref();
    },
    stop() {
      clearInterval(poll);
    },
  });
}
