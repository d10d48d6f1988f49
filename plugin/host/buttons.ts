import { type Api, agentIds, type Config, currentConfig } from "./facts.js";
import { runtime } from "./runtime.js";
import { callerOf } from "./turns.js";

const NAMESPACE = "kith";

/** Rows of buttons, as `render` gives them. */
export type ButtonRows = { label: string; value: string }[][];

export interface Route {
  channel?: string;
  account?: string;
}

/** The part of the host's `TelegramInteractiveHandlerContext` that Kith uses. The plugin SDK does not export the type. */
interface TelegramPress {
  accountId: string;
  senderId?: string;
  isGroup: boolean;
  callback: { payload: string };
  respond: { reply(message: { text: string }): Promise<void>; clearButtons(): Promise<void> };
}

/** Where a chat has no buttons, the host would print their labels as text. */
function showsButtons(config: Config, route: Route): boolean {
  if (route.channel !== "telegram") return false;
  const telegram = config.channels?.telegram;
  const own = telegram?.accounts?.[route.account ?? ""]?.capabilities;
  const capabilities = own && Object.keys(own).length > 0 ? own : telegram?.capabilities;
  if (Array.isArray(capabilities)) {
    return capabilities.length === 0 || capabilities.some((each) => each.trim().toLowerCase() === "inlinebuttons");
  }
  return !["off", "group"].includes(capabilities?.inlineButtons ?? "");
}

/** The fields that a reply needs in order to carry the buttons, or none if its chat cannot show them. */
export function buttonFields(config: Config, route: Route, rows: ButtonRows) {
  if (rows.length === 0 || !showsButtons(config, route)) return {};
  const blocks = rows.map((row) => ({
    type: "buttons" as const,
    buttons: row.map(({ label, value }) => ({
      label,
      action: { type: "callback" as const, value: `${NAMESPACE}:${value}` },
    })),
  }));
  return { presentation: { blocks } };
}

async function answerPress(api: Api, press: TelegramPress): Promise<void> {
  const kith = runtime(api);
  // A press without a sender must not be taken for the local command line's.
  const origin = { channel: "telegram", sender: press.senderId || "*", account: press.accountId, group: press.isGroup };
  const caller = callerOf(api, origin);
  let text = "";
  // A press names no agent, and Telegram leaves no room for one in the value, so each is asked until one knows it.
  for (const agentId of agentIds(currentConfig(api))) {
    const answer = await kith.call<{ text: string; known: boolean; spent: boolean }>(
      agentId,
      "press_button",
      { value: press.callback.payload },
      caller,
    );
    if (answer.ok && answer.result.known) {
      text = answer.result.text;
      void kith.reconcile(agentId);
      // Telegram refuses to edit some messages, and buttons that stay do no harm.
      if (answer.result.spent) await press.respond.clearButtons().catch(() => undefined);
      break;
    }
    text ||= answer.ok ? answer.result.text : answer.error.message;
  }
  await press.respond.reply({ text });
}

export function registerButtons(api: Api): void {
  api.registerInteractiveHandler({
    channel: "telegram",
    namespace: NAMESPACE,
    async handler(press) {
      await answerPress(api, press as TelegramPress);
      return { handled: true };
    },
  });
}
