// Every action is a chat command. A page that may write has the engine run it; one that may not shows it.
import { type Child, fill, html, onEnter } from "./dom.js";
import { type Choice, resultOf } from "./overview.js";
import { messageOf, type Page } from "./page.js";
import { aside, button } from "./widgets.js";

/** What the user adds to a command. */
export interface Field {
  label: string;
  value: string;
  kind?: "text" | "time" | "number" | "long";
  /** The only values that it takes. */
  choices?: Choice[];
  suggestions?: string[];
  hint?: string;
  /** Stands for an empty field, which is otherwise refused. */
  blank?: string;
}

export interface Action {
  /** A key of manifest/page-actions.json. */
  name: string;
  words: string;
  title: string;
  subject?: string;
  field?: Field;
  /** For what cannot be undone. */
  warning?: string;
}

async function run(page: Page, name: string, words: string): Promise<string> {
  const answer = await page.link.act?.({ action: name, words, language: page.place.language, agent: page.place.agent });
  return answer ? resultOf(answer).text : "";
}

function inputFor({
  kind = "text",
  choices,
  value,
}: Field): HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement {
  const options = choices?.map((choice) => html("option", { value: choice.value }, choice.label)) ?? [];
  const typed = kind === "long" ? html("textarea", { rows: 4 }) : html("input", { type: kind, step: "any" });
  const input = options.length > 0 ? html("select", {}, options) : typed;
  input.value = value;
  return input;
}

function fieldOf(field: Field, changed: () => void, submit: () => void): { element: Child; value(): string } {
  const input = inputFor(field);
  input.addEventListener("input", changed);
  if (!(input instanceof HTMLSelectElement)) input.addEventListener("keydown", onEnter(submit));
  const suggest = (words: string): HTMLElement =>
    button(words, { key: words }, () => {
      input.value = words;
      changed();
    });
  return {
    element: [
      html("label", {}, field.label, input),
      field.suggestions && html("div", { class: "suggestions" }, field.suggestions.map(suggest)),
      field.hint && aside(field.hint),
    ],
    // A half-typed time or number reads as empty, but does not mean the default.
    value: () => (input.validity.badInput ? "" : input.value.trim() || (field.blank ?? "")),
  };
}

function dialogFor(page: Page, action: Action): HTMLDialogElement {
  const writes = page.link.canWrite();
  const dialog = html("dialog", { "aria-label": action.title });
  const fault = html("p", { class: "fault", role: "alert" });
  const command = html("textarea", { class: "command", readonly: true, "aria-label": page.say("command.label") });
  const words = (): string => `${action.words} ${field?.value() ?? ""}`.trim();

  async function submit(): Promise<void> {
    if (go.disabled || field?.value() === "") return;
    go.disabled = true;
    try {
      page.shell.announce(await run(page, action.name, words()));
      dialog.close();
      await page.shell.show();
    } catch (error) {
      fault.textContent = messageOf(error);
      go.disabled = false;
    }
  }

  // The Clipboard API is closed to a sandboxed frame. Should this fail too, the command is left selected.
  function copy(): void {
    command.select();
    if (!document.execCommand("copy")) return;
    go.textContent = page.say("command.copied");
    go.focus();
  }

  function changed(): void {
    command.value = page.commandFor(action.name, words());
    go.disabled = field?.value() === "";
    const verb = action.warning ? action.title : page.say("save");
    go.textContent = writes ? verb : page.say("command.copy");
  }

  const proceed = writes ? submit : copy;
  const tone = writes && action.warning ? "danger" : "primary";
  const go = html("button", { type: "button", class: tone, onclick: proceed });
  const field = action.field && fieldOf(action.field, changed, proceed);
  changed();
  return fill(
    dialog,
    html("h2", {}, action.title),
    action.subject && html("p", { class: "subject", dir: "auto" }, action.subject),
    field?.element,
    action.warning && html("p", {}, action.warning),
    !writes && [html("p", {}, page.say("command.how")), command, !page.link.act && aside(page.say("command.allow"))],
    fault,
    html(
      "footer",
      {},
      button(page.say(writes ? "cancel" : "close"), { key: "close" }, () => dialog.close()),
      go,
    ),
  );
}

export async function perform(page: Page, action: Action): Promise<void> {
  if (!page.link.canWrite() || action.field || action.warning) return page.shell.openDialog(dialogFor(page, action));
  page.shell.announce(await run(page, action.name, action.words).catch(messageOf));
  await page.shell.show();
}
