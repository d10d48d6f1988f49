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
const PLACE_COOKIE = "kith_place";
/** A browser drops a cookie of more than 4,096 bytes. */
const LONGEST_PLACE = 3000;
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

async function documentWith(given: { answer?: Answer; place?: Json }, nonce: string): Promise<string> {
  const styles = await readFile(join(FOLDER, "page.css"), "utf8");
  return `<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Kith</title>
<script type="importmap" nonce="${nonce}">${embedded({ imports: await modules() })}</script>
<script type="application/json" id="given">${embedded({ styles, ...given })}</script>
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

/** The sandbox has no storage, so the reader's place is kept in a cookie that lasts until the browser closes. */
function cookieFor(place: Json): string {
  const value = Buffer.from(JSON.stringify(place)).toString("base64url");
  // To the browser, the sandbox is another site.
  return `${PLACE_COOKIE}=${value.length > LONGEST_PLACE ? "" : value}; Path=${FRAME_PATH}; HttpOnly; Secure; SameSite=None`;
}

function placeIn(cookies = ""): Json | undefined {
  const value = cookies.split("; ").find((cookie) => cookie.startsWith(`${PLACE_COOKIE}=`));
  return objectIn(Buffer.from(value?.slice(PLACE_COOKIE.length + 1) ?? "", "base64url").toString());
}

export function frameHandler(read: (request: Json) => Promise<Answer>) {
  return async ({ method, url, headers: { cookie } }: IncomingMessage, response: ServerResponse): Promise<boolean> => {
    const reply = (status: number, body: string, headers = {}): boolean => {
      response.writeHead(status, { "content-type": "text/plain", "cache-control": "no-store", ...headers }).end(body);
      return true;
    };
    if (method !== "GET" && method !== "HEAD") return reply(405, "This page only reads", { allow: "GET, HEAD" });
    const query = new URL(url ?? "", "http://localhost").searchParams;
    if (query.has("place")) {
      const place = objectIn(query.get("place") ?? "");
      return place ? reply(204, "", { "set-cookie": cookieFor(place) }) : reply(400, "place must be a JSON object");
    }
    const asked = query.get("request");
    const request = asked === null ? undefined : objectIn(asked);
    if (asked !== null && !request) return reply(400, "request must be a JSON object");
    const nonce = randomUUID();
    const given = { answer: request && (await read(request)), place: placeIn(cookie) };
    return reply(200, await documentWith(given, nonce), {
      "content-type": "text/html; charset=utf-8",
      "content-security-policy": policyFor(nonce),
    });
  };
}
