// Starts llama.cpp's server on loopback, and sends requests to it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { listen } from "./gateway.ts";

const LOG_CHARACTERS = 4000;

/** Gives the server's origin once its model has loaded. The server ends when this process exits. */
export async function startLlama(program: string, flags: string[]): Promise<string> {
  const { server: placeholder, port } = await listen();
  await once(placeholder.close(), "close");
  const server = spawn(program, [...flags, "--host", "127.0.0.1", "--port", String(port)], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  process.on("exit", () => server.kill("SIGKILL"));
  let log = "";
  server.stderr.setEncoding("utf8").on("data", (more) => {
    log = (log + more).slice(-LOG_CHARACTERS);
  });
  await once(server, "spawn");

  const origin = `http://127.0.0.1:${port}`;
  while (server.exitCode === null && server.signalCode === null) {
    const health = await fetch(`${origin}/health`).catch(() => undefined);
    if (health?.ok) return origin;
    await sleep(50);
  }
  throw new Error(`llama-server stopped before it was ready:\n${log}`);
}

/** Posts JSON and waits as long as the model takes. `fetch` would give up after five minutes. */
export async function post<Answer>(url: string, body: object): Promise<Answer> {
  const sent = request(url, { method: "POST", headers: { "content-type": "application/json" }, agent: false });
  const [response] = (await once(sent.end(JSON.stringify(body)), "response")) as [IncomingMessage];
  const answer = await text(response);
  if (response.statusCode !== 200) throw new Error(`The model's server answered ${response.statusCode}: ${answer}`);
  return JSON.parse(answer) as Answer;
}
