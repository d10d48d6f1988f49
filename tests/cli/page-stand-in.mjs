// Serves the built page on loopback in the Gateway's place. Every request is answered by the real engine.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { chromium } from "playwright-core";
import { Engine } from "../../build/package/dist/engine.js";
import { FRAME_PATH, frameHandler } from "../../build/package/dist/page-frame.js";

const TOOLS = { "/kith.overview": "kith_overview", "/kith.act": "kith_page_action" };
const PAGE_FILE = /^\/page\/(views\/)?[\w-]+\.(js|css)$/;

/** Mounts the native page as the Control UI does. */
const NATIVE = `<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<body style="margin: 0">
<script type="module">
  import plugin from "/page/native.js";
  const request = async (method, body) => (await fetch("/" + method, { method: "POST", body: JSON.stringify(body) })).json();
  const host = { request, locale: navigator.language, connection: { canWrite: true } };
  plugin.activate({ ui: { registerPage: (page) => page.mount(document.body, { host }) } });
</script>`;

/** Like the Control UI's, this frame is sandboxed, and a reload makes a new one. */
const FRAMED = `<!doctype html>
<meta name="viewport" content="width=device-width, initial-scale=1">
<body style="margin: 0">
<script type="module">
  const style = "display: block; width: 100%; height: 100vh; border: 0";
  document.body.append(Object.assign(document.createElement("iframe"), { sandbox: "allow-scripts", src: "${FRAME_PATH}", style }));
</script>`;

/** Runs in the browser. The page ignores the pointer for a moment after each action, and most tests need not wait. */
function skipShortWaits() {
  const wait = setTimeout;
  globalThis.setTimeout = (work, ms) => wait(work, ms < 1000 ? 0 : ms);
}

export class PageStandIn {
  /** Uncaught exceptions of the page. */
  faults = [];
  #browser;
  #engine;
  #server = createServer((request, response) => this.#answer(request, response));

  /** From now on the engine works on this state folder. */
  async use(home) {
    await this.#engine?.close();
    const options = { home, workspace: join(home, "workspace"), timezone: "UTC" };
    this.#engine = new Engine(options, { callbacks: {}, log: () => {} });
  }

  call(tool, args = {}) {
    return this.#engine.call(tool, args, { role: "user" });
  }

  async #callForPage(tool, args) {
    const answer = await this.call(tool, args);
    return answer.ok ? { ok: true, result: { ...answer.result, agents: ["main"] } } : answer;
  }

  async #answer(request, response) {
    const send = (type, body) => response.writeHead(200, { "content-type": `${type}; charset=utf-8` }).end(body);
    const { url } = request;
    if (url.startsWith(FRAME_PATH))
      return frameHandler((args) => this.#callForPage("kith_overview", args))(request, response);
    if (TOOLS[url])
      return send("application/json", JSON.stringify(await this.#callForPage(TOOLS[url], await json(request))));
    if (!PAGE_FILE.test(url)) return send("text/html", url === "/framed" ? FRAMED : NATIVE);
    return send(url.endsWith(".js") ? "text/javascript" : "text/css", await readFile(`build/package/dist${url}`));
  }

  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.#browser = await chromium.launch({
      executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
      args: ["--disable-gpu", "--disable-quic"],
    });
  }

  /**
   * A browser tab with the page that may write, or with `frame` the one that may not. With `waits`, the page's short
   * timers take their real time. The rest are Playwright's options.
   */
  async open({ frame, waits, ...options } = {}) {
    const context = await this.#browser.newContext({ viewport: { width: 1200, height: 900 }, ...options });
    if (!waits) await context.addInitScript(skipShortWaits);
    const tab = await context.newPage();
    tab.on("pageerror", (error) => this.faults.push(error.stack));
    await tab.goto(`http://127.0.0.1:${this.#server.address().port}${frame ? "/framed" : "/"}`);
    await (frame ? tab.frameLocator("iframe") : tab).getByRole("tablist").waitFor();
    return tab;
  }

  async closeTabs() {
    await Promise.all(this.#browser.contexts().map((context) => context.close()));
  }

  async stop() {
    await this.#browser?.close();
    await this.#engine?.close();
    this.#server.close();
  }
}
