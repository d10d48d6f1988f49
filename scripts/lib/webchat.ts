// The owner's WebChat session, over the Gateway's own protocol.
import { randomUUID } from "node:crypto";
import { GatewayClient } from "openclaw/plugin-sdk/gateway-runtime";
import type { Gateway } from "./gateway.ts";
import { type ModelRequest, textOf } from "./model-server.ts";

interface ChatEvent {
  runId?: string;
  state?: string;
  errorMessage?: string;
  message?: ModelRequest["messages"][number] & { openclawAutomation?: object };
}

export interface WebChat {
  /** Gives the reply. */
  say(text: string): Promise<string>;
  /** Calls any method of the Gateway. */
  request(method: string, params: object): Promise<unknown>;
  close(): void;
}

/** `unasked` gets each message that a scheduled job delivers. */
export async function openWebChat(
  gateway: Gateway,
  unasked: (text: string) => void,
  sessionKey = "agent:main:main",
): Promise<WebChat> {
  const waiting = new Map<string, (reply: string) => void>();
  const connected = Promise.withResolvers<unknown>();
  const client = new GatewayClient({
    url: `ws://127.0.0.1:${gateway.port}`,
    token: gateway.token,
    clientName: "gateway-client",
    mode: "backend",
    scopes: ["operator.admin"],
    deviceIdentity: null,
    onHelloOk: () => connected.resolve(client.request("sessions.messages.subscribe", { key: sessionKey })),
    onConnectError: connected.reject,
    onEvent({ event, payload }) {
      const { runId = "", state = "", message, errorMessage } = (payload ?? {}) as ChatEvent;
      if (event === "session.message" && message?.openclawAutomation) unasked(textOf(message));
      if (event === "chat" && ["final", "error", "aborted"].includes(state))
        waiting.get(runId)?.(errorMessage ?? (message ? textOf(message) : ""));
    },
  });
  client.start();
  await connected.promise;
  return {
    async say(text) {
      const id = randomUUID();
      const reply = new Promise<string>((resolve) => waiting.set(id, resolve)).finally(() => waiting.delete(id));
      await client.request("chat.send", { sessionKey, message: text, idempotencyKey: id });
      return reply;
    },
    request: (method, params) => client.request(method, params),
    close: () => client.stop(),
  };
}
