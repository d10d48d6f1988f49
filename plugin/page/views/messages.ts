import type { Child } from "../dom.js";
import type { Message } from "../overview.js";
import type { Page, View } from "../page.js";
import { card, columns, empty, list, messageRow } from "../widgets.js";

function log(page: Page, kind: "sent" | "held", rows: Message[]): Child {
  const body =
    rows.length > 0
      ? list(rows.map((row) => messageRow(page, row)))
      : empty(
          page,
          kind === "sent" ? "chat" : "moon",
          page.say(`messages.${kind}.empty`),
          page.say(`messages.${kind}.how`),
        );
  return card(page.say(`messages.${kind}`), undefined, body);
}

export const messages: View = async (page) => {
  const { sent, held } = (await page.read("messages")).messages;
  return columns(log(page, "sent", sent), log(page, "held", held));
};
