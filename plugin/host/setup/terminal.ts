import { createInterface } from "node:readline/promises";

/** Asks one question after another, until Ctrl-C or the end of input. */
export class Terminal {
  readonly #lines = createInterface({ input: process.stdin, output: process.stdout });
  readonly #left = new AbortController();

  /**
   * While it is open, Ctrl-C is a key and not a signal, so it never cuts a write short. A second one does end the
   * process. A line that is typed before its question is dropped, so it cannot agree to something unread.
   */
  constructor() {
    this.#lines.setPrompt("");
    this.#lines.on("close", () => this.#left.abort());
  }

  static isThere(): boolean {
    return process.stdin.isTTY && process.stdout.isTTY;
  }

  get left(): boolean {
    return this.#left.signal.aborted;
  }

  /** Gives undefined once the user has left. */
  async ask(question: string): Promise<string | undefined> {
    if (this.left) return undefined;
    return await this.#lines.question(`${question} `, { signal: this.#left.signal }).catch(() => undefined);
  }

  close(): void {
    this.#lines.close();
  }
}
