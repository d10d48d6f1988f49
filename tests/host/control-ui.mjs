// The Gateway's own Control UI in headless Chromium.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";

/** Generous, since other tests share the machine. */
const PATIENCE_MS = 90_000;
const OPENINGS_TRIED = 4;

export class ControlUi {
  /** Exceptions and refusals by a content security policy, in Kith's own code. */
  faults = [];
  #gateway;
  #browser;

  constructor(gateway) {
    this.#gateway = gateway;
  }

  get origin() {
    return `http://127.0.0.1:${this.#gateway.port}`;
  }

  /** A signed-in browser tab that shows Kith's. `options` are those of a Playwright context. */
  async open(options = {}) {
    this.#browser ??= await chromium.launch({
      executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
      args: ["--disable-gpu", "--disable-quic"],
    });
    const context = await this.#browser.newContext({ viewport: { width: 1360, height: 860 }, ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const tab = await context.newPage();
    const note = (text) => /kith/.test(text) && this.faults.push(text);
    tab.on("pageerror", (error) => note(error.stack ?? ""));
    tab.on("console", (line) => /Security Policy/.test(line.text()) && note(`${line.location().url} ${line.text()}`));
    await tab.goto(`${this.origin}/kith#token=${this.#gateway.token}`);
    await this.#untilShown(tab);
    return tab;
  }

  async reload(tab) {
    await tab.reload();
    await this.#untilShown(tab);
  }

  /** The Control UI gives its own check of the frame five seconds, which a busy machine can miss. */
  async #untilShown(tab) {
    const shown = tab.locator(".plugin-tab-embed__frame, [role=tablist] #today");
    for (let tries = 1; tries < OPENINGS_TRIED; tries++) {
      await shown.or(tab.locator("openclaw-plugin-page .lazy-view-state .card-title")).first().waitFor();
      if ((await shown.count()) > 0) break;
      await tab.reload();
    }
  }

  /** The Gateway applies this without a restart. */
  allowNativePage() {
    const file = join(this.#gateway.state, "openclaw.json");
    const config = JSON.parse(readFileSync(file, "utf8"));
    config.gateway.controlUi = { experimental: { customPlugins: true } };
    writeFileSync(file, JSON.stringify(config));
  }

  async close() {
    await this.#browser?.close();
  }
}
