// A private OpenClaw Gateway with Kith in it, on loopback. `scripts/run` and the host tests both use it.
import { type ChildProcess, execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const OPENCLAW = resolve("node_modules/openclaw/openclaw.mjs");

export async function listen(listener?: RequestListener): Promise<{ server: Server; port: number }> {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { server, port: (server.address() as AddressInfo).port };
}

function merge(base: Record<string, unknown>, more: object): Record<string, unknown> {
  for (const [key, value] of Object.entries(more)) {
    const nested = value?.constructor === Object && base[key]?.constructor === Object;
    base[key] = nested ? merge(base[key] as Record<string, unknown>, value) : value;
  }
  return base;
}

export class Gateway {
  readonly home: string;
  readonly state: string;
  readonly workspace: string;
  readonly token = randomUUID();
  port = 0;
  extraEnv: NodeJS.ProcessEnv = {};
  #process?: ChildProcess;

  constructor(home: string) {
    this.home = home;
    this.state = join(home, ".openclaw");
    this.workspace = join(this.state, "workspace");
  }

  /** The user's own environment, for their model's key, with nothing left that points at their own OpenClaw. */
  get env(): NodeJS.ProcessEnv {
    const own = Object.entries(process.env).filter(([name]) => !/^(OPENCLAW|XDG)_/.test(name));
    return {
      ...Object.fromEntries(own),
      HOME: this.home,
      OPENCLAW_STATE_DIR: this.state,
      OPENCLAW_NO_AUTO_UPDATE: "1",
      OPENCLAW_DISABLE_BONJOUR: "1",
      ...this.extraEnv,
    };
  }

  async configure(...more: object[]): Promise<void> {
    const { server, port } = await listen();
    server.close();
    this.port = port;
    mkdirSync(this.workspace, { recursive: true, mode: 0o700 });
    const config = {
      gateway: { mode: "local", bind: "loopback", port, auth: { mode: "token", token: this.token } },
      update: { checkOnStart: false },
      discovery: { mdns: { mode: "off" } },
      logging: { file: join(this.home, "openclaw.log") },
      models: { catalogRefresh: { enabled: false } },
      agents: { defaults: { workspace: this.workspace, skipBootstrap: true, heartbeat: { every: "0m" } } },
      plugins: {
        load: { paths: [resolve("build/package")] },
        entries: { kith: { enabled: true, hooks: { allowConversationAccess: true } } },
      },
    };
    writeFileSync(join(this.state, "openclaw.json"), JSON.stringify(more.reduce(merge, config), null, 2), {
      mode: 0o600,
    });
  }

  openclaw(...words: string[]): Promise<{ code: number; output: string }> {
    return new Promise((done) => {
      execFile(process.execPath, [OPENCLAW, ...words], { env: this.env }, (error, stdout, stderr) =>
        done({ code: error ? Number(error.code) : 0, output: stdout + (error ? stderr : "") }),
      );
    });
  }

  get log(): string {
    return readFileSync(join(this.home, "gateway.log"), "utf8");
  }

  async start(): Promise<void> {
    const log = openSync(join(this.home, "gateway.log"), "a");
    const child = spawn(process.execPath, [OPENCLAW, "gateway", "run"], {
      env: this.env,
      stdio: ["ignore", log, log],
      detached: true,
    });
    this.#process = child;
    await this.until(
      async () => {
        if (child.exitCode !== null) throw new Error(`The Gateway stopped:\n${this.log.slice(-2000)}`);
        return (await fetch(`http://127.0.0.1:${this.port}/readyz`).catch(() => undefined))?.ok;
      },
      300,
      "the Gateway to start",
    );
  }

  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    const child = this.#process;
    this.#process = undefined;
    if (!child?.pid || child.exitCode !== null || child.signalCode) return;
    process.kill(-child.pid, signal);
    await once(child, "exit");
  }

  async until<T>(holds: () => T | Promise<T>, seconds: number, what: string): Promise<NonNullable<T>> {
    for (const end = Date.now() + seconds * 1000; Date.now() < end; await sleep(100)) {
      const value = await holds();
      if (value) return value;
    }
    throw new Error(`Waited ${seconds} s for ${what}:\n${this.log.slice(-2000)}`);
  }
}
