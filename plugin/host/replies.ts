// Takes out of outgoing messages what should not reach the user.
import type { Api } from "./facts.js";
import { runtime } from "./runtime.js";

/** Only a reply with one of these can need the engine's guard: a note of Kith's, or the host's note on reminders. */
const MAY_NEED_GUARD = /kith|did not schedule/;
/** With `gateway.publicOrigin` set, the host ends each job's message with a link to its run, which names the job. */
const RUN_LINK = /\nInspect: \S+$/;

export function registerReplies(api: Api): void {
  api.on("reply_payload_sending", async ({ payload, sessionKey }) => {
    const run = runtime(api).conversations.run(sessionKey);
    if (!run || !payload.text || !MAY_NEED_GUARD.test(payload.text)) return undefined;
    const guarded = await runtime(api).call<{ text: string }>(
      run.agentId,
      "frontstage_guard",
      { text: payload.text, mode: "reply" },
      run.caller,
    );
    return guarded.ok && guarded.result.text !== payload.text
      ? { payload: { ...payload, text: guarded.result.text } }
      : undefined;
  });

  api.on("message_sending", ({ content }) => {
    const link = RUN_LINK.exec(content);
    const ours = link && [...runtime(api).deliveringJobs].some((job) => link[0].includes(job));
    return ours ? { content: content.slice(0, link.index) } : undefined;
  });
}
