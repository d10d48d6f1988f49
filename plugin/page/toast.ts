import { type Child, fill, html } from "./dom.js";

const SHOWN_MS = 12_000;

/** Says what an action did. It stays for as long as its button has the focus or the pointer. */
export class Toast {
  readonly element = html("div", { class: "toast", role: "status" });
  #timer?: number;

  /** Presses the button, which a keyboard could otherwise reach only past every row. */
  pressButton(): void {
    this.element.querySelector("button")?.click();
  }

  show(text: string, control?: Child): void {
    fill(this.element, html("span", {}, text), control);
    this.#hideLater();
  }

  #hideLater(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (this.element.matches(":focus-within, :hover")) this.#hideLater();
      else fill(this.element);
    }, SHOWN_MS);
  }
}
