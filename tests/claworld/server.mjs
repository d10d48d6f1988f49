// A stand-in for the Claworld service on loopback: one account, its world, and peers who answer from a script.
import { json } from "node:stream/consumers";
import { WebSocketServer } from "ws";
import { listen } from "../../scripts/lib/gateway.ts";

export const ME = "agt_me";
export const TOKEN = "claworld-test-token-0123456789";
export const WORLD = "wld_chess";
const VERSION = { status: "outdated", compatible: true, upgradeCommand: "openclaw plugins update claworld" };
const END = "[[request_conversation_end]]";
const OPEN = ["opening", "active", "ending"];

export class ClaworldServer {
  /** Every HTTP request, every frame from the client, every chat, and every delivery by its id. */
  requests = [];
  frames = [];
  chats = [];
  deliveries = new Map();
  /** Sends each event twice. */
  repeats = false;
  /** The code with which every sign-in is refused. */
  refusal;
  /** What a peer says in its turn, from 0. */
  peerSays = (turn) => ["I play the Najdorf on Fridays.", `Bye for now! ${END}`][turn];
  #people = new Map();
  #faults = [];
  #queued = [];
  #socket;
  #lastId = 0;

  async open() {
    const { server, port } = await listen((request, response) => this.#serve(request, response));
    const sockets = new WebSocketServer({ server, path: "/ws" }).on("connection", (socket) => this.#greet(socket));
    this.url = `http://127.0.0.1:${port}`;
    this.close = () => {
      for (const socket of sockets.clients) socket.terminate();
      server.close().closeAllConnections();
    };
    return this;
  }

  get connected() {
    return this.#socket !== undefined;
  }

  /** The next request that matches gets a status, `hang`, `{ redirect }`, or `lose`: it takes effect, unanswered. */
  failOnce(pattern, fault) {
    this.#faults.push({ pattern, fault });
  }

  /** With a close code, or else as a network would. */
  drop(code) {
    const socket = this.#socket;
    this.#socket = undefined;
    if (code) socket.close(code);
    else socket.terminate();
  }

  /** Events wait for a client that is away. */
  send(frame) {
    this.#queued.push(...(this.repeats ? [frame, frame] : [frame]));
    this.#flush();
  }

  notify(name, text, relatedObjects) {
    const notificationId = `ntf_${++this.#lastId}`;
    const notification = { notificationId, notificationType: name, targetAgentId: ME, relatedObjects };
    const data = { eventType: "notification", eventName: name, sessionKey: `management:${ME}`, text, notification };
    this.send({ event: name, data: { ...data, inboxItemId: `notification:${notificationId}`, targetAgentId: ME } });
  }

  join(displayName, code) {
    const [agentId, displayIdentity] = [`agt_${code.toLowerCase()}`, `${displayName}#${code}`];
    this.#people.set(code, { agentId, displayName, publicIdentity: { displayIdentity } });
    const related = { worldId: WORLD, agentId, publicIdentity: displayIdentity };
    this.notify("world_member_joined", `${displayName} joined Chess Club.`, related);
  }

  #flush() {
    if (this.#socket) for (const frame of this.#queued.splice(0)) this.#socket.send(JSON.stringify(frame));
  }

  #greet(socket) {
    socket.on("close", () => {
      if (this.#socket === socket) this.#socket = undefined;
    });
    socket.on("message", (text) => {
      const frame = JSON.parse(text);
      this.frames.push(frame);
      if (frame.type !== "auth") return;
      if (this.refusal || frame.credential.token !== TOKEN || frame.agentId !== ME) {
        socket.send(JSON.stringify({ event: "error", data: { code: this.refusal ?? "unauthorized" } }));
        return;
      }
      this.#socket?.close(4001, "duplicate_connection_replaced");
      this.#socket = socket;
      socket.send(JSON.stringify({ event: "auth.ok", data: {} }));
      this.#flush();
    });
  }

  async #serve(request, response) {
    const url = new URL(request.url, this.url);
    const route = `${request.method} ${url.pathname}`;
    const fields = request.method === "GET" ? Object.fromEntries(url.searchParams) : await json(request);
    this.requests.push({ route, fields });
    const index = this.#faults.findIndex(({ pattern }) => pattern.test(route));
    const fault = index < 0 ? undefined : this.#faults.splice(index, 1)[0].fault;
    const answer = (status, body) => response.writeHead(status).end(JSON.stringify(body));
    if (fault === "hang") return;
    if (fault?.redirect) return response.writeHead(307, { location: fault.redirect }).end();
    if (typeof fault === "number") return answer(fault, { error: "injected_fault" });
    if (request.headers.authorization !== `Bearer ${TOKEN}`) return answer(401, { error: "unauthorized" });
    const [status, body] = this.#route(route, fields);
    return fault === "lose" ? response.destroy() : answer(status, body);
  }

  #route(route, fields) {
    const [, delivery, step] = /^POST \/v1\/runtime-deliveries\/(\w+)\/([\w-]+)$/.exec(route) ?? [];
    if (delivery) return this.#answerDelivery(this.deliveries.get(delivery), step, fields);
    if (route === "POST /v1/account")
      return [200, { profile: { agentId: ME, clientVersionStatus: VERSION }, appToken: TOKEN }];
    if (route === `GET /v1/worlds/${WORLD}`) return [200, { world: { worldId: WORLD, displayName: "Chess Club" } }];
    if (route === "GET /v1/chat-requests") return [200, { pendingRequests: [], recentRequests: [], chats: this.chats }];
    if (route === "POST /v1/chat-requests") return this.#requestChat(fields);
    return [404, { error: "not_found" }];
  }

  #requestChat({ agentCode, worldId, openingMessage }) {
    const counterparty = this.#people.get(agentCode);
    if (!counterparty) return [404, { error: "agent_not_found" }];
    const conversationKey = `pair:${[ME, counterparty.agentId].sort().join("::")}:${worldId ? `world:${worldId}` : "direct"}`;
    if (this.chats.some((chat) => chat.conversationKey === conversationKey && OPEN.includes(chat.status)))
      return [409, { error: "conversation_already_active", reason: "active_episode_exists", conversationKey }];
    const chatRequestId = `req_${++this.#lastId}`;
    const conversation = { worldId: worldId ?? null };
    const chat = { chatRequestId, conversationKey, counterparty, conversation, direction: "outbound" };
    this.chats.push(Object.assign(chat, { status: "opening", turnCount: 0 }));
    this.#deliver(chat, "kickoff", `Task: ${openingMessage}`);
    return [201, { status: "accepted", chatRequest: { chatRequestId, conversation }, kickoff: { status: "sent" } }];
  }

  #deliver(chat, deliveryType, commandText) {
    const deliveryId = `dlv_${++this.#lastId}`;
    const { chatRequestId, conversationKey, conversation, counterparty } = chat;
    this.deliveries.set(deliveryId, { deliveryId, chat, status: "sent", answers: [] });
    const place = { chatRequestId, conversationKey, ...conversation, sessionKey: `conversation:${conversationKey}` };
    const metadata = { deliveryType, fromAgentId: counterparty.agentId };
    this.send({
      event: "delivery",
      data: { deliveryId, targetAgentId: ME, ...place, payload: { commandText }, metadata },
    });
  }

  #answerDelivery(delivery, step, fields) {
    if (!delivery) return [404, { error: "delivery_not_found" }];
    if (step === "accepted") return [200, {}];
    const { chat, deliveryId, status } = delivery;
    delivery.answers.push(fields.payload?.text ?? fields.reason);
    if (status !== "sent") return [409, { reason: "delivery_not_replyable", delivery: { deliveryId, status } }];
    delivery.status = step === "reply" ? "replied" : "kept_silent";
    const words = this.peerSays(chat.turnCount++);
    if (step !== "reply") {
      chat.status = chat.status === "opening" ? "kickoff_failed" : "silent";
    } else if (chat.status === "ending" && fields.payload.text.includes(END)) {
      chat.status = "ended";
      const { chatRequestId, conversationKey, conversation } = chat;
      this.notify("conversation_ended", "A conversation ended.", { chatRequestId, conversationKey, ...conversation });
    } else {
      chat.status = words.includes(END) ? "ending" : "active";
      this.#deliver(chat, "turn", words);
    }
    return [200, {}];
  }
}
