// The fields of an action's dialog.
import { html, onEnter } from "./dom.js";
import type { Choice } from "./overview.js";
import { aside, button } from "./widgets.js";

/** What the user adds to a command. */
export interface Field {
  label: string;
  value: string;
  /** In a `long` field, Enter begins a new line. */
  kind?: "text" | "time" | "long";
  /** The only values that it takes. */
  choices?: Choice[];
  /** Buttons that fill it in. */
  suggestions?: Choice[];
  /** What the browser offers while the user types. */
  completions?: string[];
  hint?: string;
  /** Stands for an empty field, which is otherwise refused. */
  blank?: string;
  /** The most characters that can be typed. */
  longest?: number;
  /** Whether the engine's refusal belongs beside this field. One that no field takes is shown beside the first. */
  takesBlame?(refusal: string): boolean;
  /** Whether the field is shown, given the values of all the fields. */
  applies?(values: string[]): boolean;
}

export interface Input {
  element: HTMLElement;
  /** Empty if the field is not filled in, or only in part. */
  value(): string;
  /** Shows what is wrong beside the field, and moves the focus there. */
  refuse(cause: string): void;
}

function controlFor({
  kind = "text",
  choices = [],
  value,
}: Field): HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement {
  const options = choices.map((choice) => html("option", { value: choice.value }, choice.label));
  const typed = kind === "long" ? html("textarea", { rows: 5 }) : html("input", { type: kind });
  const control = options.length > 0 ? html("select", {}, options) : typed;
  control.value = value;
  return control;
}

/** `id` is unique within the dialog. */
export function inputFor(field: Field, id: string, changed: () => void, submit: () => void): Input {
  const control = controlFor(field);
  const fault = html("p", { id: `${id}-fault`, class: "fault", role: "alert" });
  const edited = (): void => {
    fault.textContent = "";
    control.ariaInvalid = null;
    changed();
  };
  control.id = id;
  control.setAttribute("aria-describedby", fault.id);
  if (field.longest) control.setAttribute("maxlength", String(field.longest));
  if (field.completions) control.setAttribute("list", `${id}-list`);
  control.addEventListener("input", edited);
  // A browser reports no input while a time is only half typed.
  control.addEventListener("keyup", changed);
  if (control instanceof HTMLInputElement) control.addEventListener("keydown", onEnter(submit));
  const suggest = ({ value, label }: Choice): HTMLElement =>
    button(label, { key: label }, () => {
      control.value = value;
      edited();
    });
  return {
    element: html(
      "div",
      { class: "field" },
      html("label", { for: id }, field.label),
      control,
      field.completions &&
        html(
          "datalist",
          { id: `${id}-list` },
          field.completions.map((value) => html("option", { value })),
        ),
      fault,
      field.suggestions && html("div", { class: "suggestions" }, field.suggestions.map(suggest)),
      field.hint && aside(field.hint),
    ),
    value: () => (control.validity.badInput ? "" : control.value.trim() || (field.blank ?? "")),
    refuse(cause) {
      fault.textContent = cause;
      control.ariaInvalid = "true";
      control.focus();
    },
  };
}
