// Every action is a chat command. A page that may write has the engine run it; one that may not shows it.
import { fill, html } from "./dom.js";
import { type Field, inputFor } from "./fields.js";
import type { Sections } from "./overview.js";
import { messageOf, type Page } from "./page.js";
import { aside, button } from "./widgets.js";

export interface Command {
  /** A key of manifest/page-actions.json. */
  name: string;
  words: string;
  /** The row as it was drawn. The engine refuses the command if the row has changed since. */
  seen?: { section: keyof Sections; row: string; revision: string };
}

export interface Action extends Command {
  title: string;
  subject?: string;
  fields?: Field[];
  /** Makes the words that follow `words` from the values of the fields. By default they follow as they are. */
  compose?(values: string[]): string;
  /** What is announced, where the engine's reply does not name what was touched. */
  announcement?: string;
  /** Takes back an action that the engine keeps no record of. */
  undo?: Command;
  /** For what cannot be undone. */
  warning?: string;
}

/** Runs a command and announces what it did. Returns the refusal, if there is one. */
async function run(
  page: Page,
  action: Command & Partial<Action>,
): Promise<{ code: string; message: string } | undefined> {
  const { name, words, seen } = action;
  const request = { action: name, words, seen, language: page.place.language, agent: page.place.agent };
  const answer = await page.link
    .act?.(request)
    .catch((error) => ({ ok: false as const, error: { code: "", message: messageOf(error) } }));
  if (!answer?.ok) return answer?.error;
  const { text, change } = answer.result;
  const undo = change === undefined ? action.undo : undoing(change);
  const title = page.say("undo");
  page.shell.announce(
    action.announcement ?? text,
    undo && button(title, { key: "undo" }, () => perform(page, { ...undo, title })),
  );
  return undefined;
}

function dialogFor(page: Page, action: Action): HTMLDialogElement {
  const writes = page.link.canWrite();
  const { fields = [] } = action;
  const dialog = html("dialog", { "aria-label": action.title });
  const command = html("textarea", { class: "command", readonly: true, "aria-label": page.say("command.label") });

  function words(): string {
    const values = inputs.map((input) => input.value());
    return `${action.words} ${action.compose?.(values) ?? values.join(" ")}`.trim();
  }

  function isComplete(): boolean {
    const lacking = inputs.find((input) => input.value() === "");
    lacking?.refuse(page.say("error.empty"));
    return !lacking;
  }

  async function submit(): Promise<void> {
    const refusal = await run(page, { ...action, words: words() });
    const blamed = inputs.find((_, index) => fields[index]?.takesBlame?.(refusal?.message ?? "")) ?? inputs[0];
    // The dialog stays open, so that nothing that was typed is lost.
    if (refusal && blamed) return blamed.refuse(refusal.message);
    if (refusal) page.shell.announce(refusal.message);
    dialog.close();
  }

  // The Clipboard API is closed to a sandboxed frame. Should this fail too, the command is left selected.
  function copy(): void {
    command.select();
    if (!document.execCommand("copy")) return;
    go.textContent = page.say("command.copied");
    go.focus();
  }

  function proceed(): void {
    if (isComplete()) void (writes ? page.shell.alone(submit) : copy());
  }

  function changed(): void {
    const values = inputs.map((input) => input.value());
    for (const [index, { element }] of inputs.entries()) element.hidden = fields[index]?.applies?.(values) === false;
    command.value = values.every(Boolean) ? page.commandFor(action.name, words()) : "";
    const verb = action.warning ? action.title : page.say("save");
    go.textContent = writes ? verb : page.say("command.copy");
  }

  const go = html("button", {
    type: "button",
    class: writes && action.warning ? "danger" : "primary",
    onclick: proceed,
  });
  const inputs = fields.map((field, index) => inputFor(field, `field-${index}`, changed, proceed));
  changed();
  return fill(
    dialog,
    html("h2", {}, action.title),
    action.subject && html("p", { class: "subject", dir: "auto" }, action.subject),
    inputs.map((input) => input.element),
    action.warning && html("p", {}, action.warning),
    !writes && [html("p", {}, page.say("command.how")), command, !page.link.act && aside(page.say("command.allow"))],
    html(
      "footer",
      {},
      button(page.say(writes ? "cancel" : "close"), { key: "close" }, () => dialog.close()),
      go,
    ),
  );
}

/** What `seen` is for a part of a section that has no revision of its own. */
export function asDrawn(section: keyof Sections, key: string, value: unknown): Command["seen"] {
  return { section, row: key, revision: JSON.stringify(value) };
}

/** The command that takes back a change of the engine's journal. */
export function undoing(change: number): Command {
  return { name: "undo", words: `change:${change}` };
}

export async function perform(page: Page, action: Action): Promise<void> {
  if (!page.link.canWrite() || action.fields || action.warning) return page.shell.openDialog(dialogFor(page, action));
  await page.shell.alone(async () => {
    const refusal = await run(page, action);
    if (refusal) page.shell.announce(refusal.message);
  });
}

/** Lets the user choose among the actions that a row has no room for. */
export function offer(page: Page, subject: string, details: string, actions: Action[]): void {
  const dialog = html("dialog", { "aria-label": subject });
  const choose = (action: Action): HTMLElement =>
    button(action.title, { key: action.title }, () => {
      dialog.close();
      return perform(page, action);
    });
  fill(
    dialog,
    html("h2", { class: "subject", dir: "auto" }, subject),
    aside(details),
    html("div", { class: "choices" }, actions.map(choose)),
    html(
      "footer",
      {},
      button(page.say("close"), { key: "close" }, () => dialog.close()),
    ),
  );
  page.shell.openDialog(dialog);
}
