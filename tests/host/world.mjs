// A real Gateway with Kith in it, between a scripted model and a stand-in for Telegram's Bot API.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { Gateway, listen } from "../../scripts/lib/gateway.ts";
import { serveModel, textOf } from "../../scripts/lib/model-server.ts";
import { kith } from "../support/cli.mjs";

export const OWNER = 11;
export const STRANGER = 22;
export const GROUP = -3300;

/** An entry of `tools.media.models`. */
export const TRANSCRIBER = { type: "cli", command: "cat", args: ["{{AttachmentPath}}"], capabilities: ["audio"] };

/** With only these of the host's plugins, a Gateway starts a third sooner. */
export const NEEDED_PLUGINS = ["kith", "telegram", "memory-core"];

const SAYS_OK = () => "ok";
const LEAKS = () => "<think>The user wants this.</think>NO_REPLY";
const REFUSES_NOTHING = () => false;

export class World {
  gateway = new Gateway(mkdtempSync(join(tmpdir(), "kith-host-")));
  /** What the bot has sent, as `{ chat, text }`, and every request to the model. */
  sent = [];
  requests = [];
  /** The buttons of the last message that had any, as `{ text, callback_data }`. */
  buttons = [];
  /** Answers a chat turn with text, and a completion without tools. By default the second misbehaves. */
  chat = SAYS_OK;
  complete = LEAKS;
  /** Returning true has Telegram refuse a message. */
  refuses = REFUSES_NOTHING;
  #calls = [];
  #updates = [];
  #file = "";
  #lastId = 0;
  #polled = false;
  #closers = [];

  /** `config` is Kith's own part of OpenClaw's configuration. */
  async open(config = {}) {
    await this.prepare({ plugins: { allow: NEEDED_PLUGINS, entries: { kith: { config } } } });
    await this.start();
  }

  /** Starts the stand-ins and writes OpenClaw's configuration, with `more` merged into it. */
  async prepare(...more) {
    // The host spends less of its start collecting garbage this way.
    this.gateway.extraEnv.NODE_OPTIONS = "--max-semi-space-size=64";
    const model = await serveModel((request) => {
      this.requests.push(request);
      return request.tools?.length ? (this.#calls.shift() ?? this.chat(request)) : this.complete(request);
    });
    const { server, port } = await listen((request, response) => this.#telegram(request, response));
    this.#closers = [model.close, () => server.close().closeAllConnections()];
    const telegram = {
      botToken: "1:test",
      apiRoot: `http://127.0.0.1:${port}`,
      dmPolicy: "allowlist",
      allowFrom: [`${OWNER}`, `${STRANGER}`],
      groupPolicy: "open",
      groups: { "*": { requireMention: false } },
      streaming: { mode: "off" },
    };
    await this.gateway.configure(
      {
        ...model.config,
        channels: { telegram },
        commands: { ownerAllowFrom: [`telegram:${OWNER}`] },
      },
      ...more,
    );
  }

  async start() {
    this.#polled = false;
    await this.gateway.start();
    await this.gateway.until(() => this.#polled, 120, "Telegram to be polled");
  }

  /** Has Kith forget the owner, and puts the stand-ins back as they began. */
  startOver() {
    const { status, stderr } = kith(["--home", this.gateway.state, "data", "forget", "--yes"]);
    assert.equal(status, 0, stderr);
    Object.assign(this, {
      sent: [],
      requests: [],
      buttons: [],
      chat: SAYS_OK,
      complete: LEAKS,
      refuses: REFUSES_NOTHING,
    });
  }

  async close() {
    await this.gateway.stop();
    for (const close of this.#closers) close();
    rmSync(this.gateway.home, { recursive: true, force: true });
  }

  /** Gives the next message that the bot sends. `more` has further fields of Telegram's message. */
  async say(words, { from = OWNER, chat = from, ...more } = {}) {
    const before = this.sent.length;
    const id = ++this.#lastId;
    const command = /^\/\w+/.exec(words)?.[0];
    const message = {
      message_id: id,
      date: Math.round(Date.now() / 1000),
      text: words,
      from: { id: from, is_bot: false, first_name: "Tester" },
      chat: { id: chat, type: chat < 0 ? "supergroup" : "private" },
      entities: command ? [{ type: "bot_command", offset: 0, length: command.length }] : [],
      ...more,
    };
    this.#updates.push({ update_id: id, message });
    return (await this.gateway.until(() => this.sent[before], 120, `a reply to ${words}`)).text;
  }

  /** Presses one of `buttons`, and gives the next message that the bot sends. */
  async press(button, from = OWNER) {
    const before = this.sent.length;
    const id = ++this.#lastId;
    const message = { message_id: id, date: Math.round(Date.now() / 1000), chat: { id: from, type: "private" } };
    const sender = { id: from, is_bot: false, first_name: "Tester" };
    const press = { id: `${id}`, from: sender, message, chat_instance: "1", data: button.callback_data };
    this.#updates.push({ update_id: id, callback_query: press });
    return (await this.gateway.until(() => this.sent[before], 120, `a reply to ${button.text}`)).text;
  }

  /** A voice note, whose file holds its words for `TRANSCRIBER` to read. */
  speak(words) {
    this.#file = words.padEnd(4096);
    const voice = { file_id: "voice", file_unique_id: `voice${this.#lastId}`, duration: 3, mime_type: "audio/ogg" };
    return this.say(words, { text: undefined, voice });
  }

  /** Has the agent call a tool in answer to a message, and gives what the tool told it. */
  async useTool(tool, args, { words = "go ahead", ...who } = {}) {
    this.#calls.push({ tool, args });
    await this.say(words, who);
    return textOf(this.lastTurn().messages.findLast((message) => message.role === "tool"));
  }

  lastTurn() {
    return this.requests.findLast((request) => request.tools?.length);
  }

  /** The `<kith>` blocks of the last chat turn's messages of one role. */
  context(role = "user") {
    const all = this.lastTurn()
      .messages.filter((message) => message.role === role)
      .map(textOf)
      .join("\n");
    return all.match(/<kith>\n.*?<\/kith>/gs)?.join("\n") ?? "";
  }

  count(pattern) {
    return this.sent.filter((message) => pattern.test(message.text)).length;
  }

  delivered(pattern, seconds = 90) {
    return this.gateway.until(() => this.sent.find((message) => pattern.test(message.text)), seconds, `${pattern}`);
  }

  async #telegram(request, response) {
    const raw = await text(request);
    const body = raw.startsWith("{") ? JSON.parse(raw) : {};
    const method = new URL(request.url, "http://localhost").pathname.split("/").at(-1);
    const results = {
      getMe: { id: 1, is_bot: true, first_name: "Bot", username: "test_bot" },
      getWebhookInfo: { url: "" },
      getFile: { file_id: "voice", file_path: "voice/note.ogg" },
    };
    if (method === "note.ogg") return response.setHeader("content-type", "audio/ogg").end(this.#file);
    response.setHeader("content-type", "application/json");
    if (method === "getUpdates") {
      this.#polled = true;
      const fresh = () => this.#updates.filter((update) => update.update_id >= (body.offset ?? 0));
      for (let waited = 0; waited < 10 && fresh().length === 0; waited++) await sleep(100);
      results.getUpdates = fresh();
    } else if (method === "sendMessage" && this.refuses(body.text)) {
      response.statusCode = 400;
      return response.end(JSON.stringify({ ok: false, error_code: 400, description: "Bad Request: chat not found" }));
    } else if (method === "sendMessage") {
      this.sent.push({ chat: Number(body.chat_id), text: body.text });
      if (body.reply_markup?.inline_keyboard) this.buttons = body.reply_markup.inline_keyboard.flat();
      results.sendMessage = { message_id: ++this.#lastId, date: 0, chat: { id: body.chat_id, type: "private" } };
    }
    response.end(JSON.stringify({ ok: true, result: results[method] ?? true }));
  }
}
