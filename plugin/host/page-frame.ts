// Serves the read-only frame. The Gateway has authenticated every request that arrives here.
//
// The frame is sandboxed, so a browser that blocks third-party cookies sends the Gateway's cookie only when the frame
// itself navigates. The document therefore holds all that it needs: the code, the styles and the data.
import { randomUUID } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { join, posix } from "node:path";
import type { Answer, Json } from "./engine.js";

export const FRAME_PATH = "/plugins/kith/page";
const FOLDER = join(import.meta.dirname, "page");
const RELATIVE_IMPORT = /(?<= from ")\.[^"]+/g;

/** The page's modules by name. One that is loaded from a data: address can import another only by such a name. */
async function modules(): Promise<Record<string, string>> {
  const files = (await readdir(FOLDER, { recursive: true })).filter((file) => file.endsWith(".js"));
  const entries = files.map(async (file) => {
    const name = posix.join("kith", file);
    const source = await readFile(join(FOLDER, file), "utf8");
    const code = source.replace(RELATIVE_IMPORT, (path) => posix.join(name, "..", path));
    return [name, `data:text/javascript;base64,${Buffer.from(`${code}//# sourceURL=${name}`).toString("base64")}`];
  });
  return Object.fromEntries(await Promise.all(entries));
}

/** Without a "<", nothing in it can end the element that holds it. */
function embedded(value: unknown): string {
  return JSON.stringify(value).replaceAll("<", "\\u003c");
}

async function documentWith(answer: Answer | undefined, nonce: string): Promise<string> {
  const styles = await readFile(join(FOLDER, "page.css"), "utf8");
  return `<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Kith</title>
<script type="importmap" nonce="${nonce}">${embedded({ imports: await modules() })}</script>
<script type="application/json" id="given">${embedded({ styles, answer })}</script>
<script type="module" nonce="${nonce}">import "kith/frame.js";</script>
<noscript>Kith's page needs gateway.controlUi.embedSandbox to be "scripts", as it is by default.</noscript>
`;
}

function policyFor(nonce: string): string {
  return [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'self'",
    "require-trusted-types-for 'script'",
  ].join("; ");
}

function objectIn(text: string): Json | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return value?.constructor === Object ? (value as Json) : undefined;
  } catch {
    return undefined;
  }
}

export function frameHandler(read: (request: Json) => Promise<Answer>) {
  return async ({ method, url }: IncomingMessage, response: ServerResponse): Promise<boolean> => {
    const reply = (status: number, body: string, headers = {}): boolean => {
      response.writeHead(status, { "content-type": "text/plain", "cache-control": "no-store", ...headers }).end(body);
      return true;
    };
    if (method !== "GET" && method !== "HEAD") return reply(405, "This page only reads", { allow: "GET, HEAD" });
    const asked = new URL(url ?? "", "http://localhost").searchParams.get("request");
    const request = asked === null ? undefined : objectIn(asked);
    if (asked !== null && !request) return reply(400, "request must be a JSON object");
    const nonce = randomUUID();
    return reply(200, await documentWith(request && (await read(request)), nonce), {
      "content-type": "text/html; charset=utf-8",
      "content-security-policy": policyFor(nonce),
    });
  };
}
