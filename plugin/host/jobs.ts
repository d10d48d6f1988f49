import { type ButtonRows, buttonFields, type Route } from "./buttons.js";
import { type Api, agentIds, agentOfSession, currentConfig } from "./facts.js";
import { AS_HOST, runtime } from "./runtime.js";
import { hastenOverdueJobs } from "./scheduler.js";

const TICKET = /kith-ticket:[0-9a-f]+/g;

/** The host also says "not delivered" when a connection or a server broke after the message may have left. */
function outcomeOf(event: { delivered?: boolean; deliveryStatus?: string; deliveryError?: string }): string {
  if (event.delivered) return "delivered";
  const error = event.deliveryError ?? "";
  const brokeMidway =
    /timed? ?out|ECONNRESET|socket|aborted|network request|partial|\b50[024]\b|bad gateway/i.test(error) &&
    !/ECONNREFUSED|ENOTFOUND|EAI_AGAIN/.test(error);
  return event.deliveryStatus === "not-delivered" && !brokeMidway ? "failed" : "uncertain";
}

/** Answers Kith's own jobs when they fire, and tells the engine what became of them. */
export function registerJobs(api: Api): void {
  api.on(
    "before_agent_reply",
    async (event, context) => {
      const ticket = event.cleanedBody.match(TICKET)?.at(-1);
      if (!ticket) return undefined;
      const agentId = context.agentId ?? agentOfSession(context.sessionKey, currentConfig(api));
      const caller = { ...AS_HOST, hook: "before_agent_reply" };
      const answer = await runtime(api).call<{ text: string | null; buttons?: ButtonRows; route?: Route }>(
        agentId,
        "render",
        { ticket, job: context.jobId },
        caller,
      );
      if (!answer.ok || !answer.result.text) return { handled: true };
      if (context.jobId) runtime(api).deliveringJobs.add(context.jobId);
      const { text, route = {}, buttons = [] } = answer.result;
      return { handled: true, reply: { text, ...buttonFields(currentConfig(api), route, buttons) } };
    },
    { eligibleTriggers: ["cron"] },
  );

  api.on("cron_changed", async (event) => {
    // The event carries no declaration key, so the engine says whether the job is its own.
    if (event.action !== "finished") return;
    runtime(api).deliveringJobs.delete(event.jobId);
    const agentId = event.agentId ?? agentOfSession(event.sessionKey, currentConfig(api));
    const outcome = outcomeOf(event);
    await runtime(api).call(
      agentId,
      "complete",
      { ticket: event.jobId, outcome },
      { ...AS_HOST, hook: "cron_changed" },
    );
    void runtime(api).reconcile(agentId, true);
  });

  api.on("cron_reconciled", async (_event, context) => {
    for (const agentId of agentIds(currentConfig(api))) void runtime(api).reconcile(agentId, true);
    const cron = context.getCron?.();
    if (cron) await hastenOverdueJobs(cron);
  });
}
