import { AsyncLocalStorage } from "node:async_hooks";

export type Detach = <T>(work: () => Promise<T>) => Promise<T>;

/**
 * Gives a function that runs a call to the host apart from whichever request led to it, because the host cancels a call
 * with the request that began it. Make it outside any request.
 */
export function detacher(): Detach {
  const outsideRequests = AsyncLocalStorage.snapshot();
  return async (work) => {
    // After a reload that context belongs to the reload's own work, and the host refuses calls from work that has ended
    // as if it were shutting down. Despite its name, this function gives any call an admission of its own.
    const { runDetachedWebhookWork } = await import("openclaw/plugin-sdk/webhook-request-guards");
    return outsideRequests(() => runDetachedWebhookWork(work));
  };
}
