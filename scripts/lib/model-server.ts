// A model on loopback that speaks OpenAI's chat API, and answers as a function says.
import { json } from "node:stream/consumers";
import { listen } from "./gateway.ts";

export interface ModelRequest {
  messages: { role: string; content: string | { text?: string }[] | null }[];
  model: string;
  tools?: { function: { name: string } }[];
}
export type ModelAnswer = string | { tool: string; args: object } | { status: number };

export function textOf(message: ModelRequest["messages"][number]): string {
  return typeof message.content === "string"
    ? message.content
    : (message.content ?? []).map((part) => part.text ?? "").join("");
}

/** Gives the part of OpenClaw's configuration that selects this model. */
export async function serveModel(
  answer: (request: ModelRequest) => ModelAnswer | Promise<ModelAnswer>,
): Promise<{ config: object; close(): void }> {
  const { server, port } = await listen(async (request, response) => {
    if (request.method !== "POST") {
      response.setHeader("content-type", "application/json").end('{"data":[{"id":"stand-in"}]}');
      return;
    }
    const asked = (await json(request)) as ModelRequest;
    const said = await answer(asked);
    if (typeof said === "object" && "status" in said) {
      response.writeHead(said.status, { "content-type": "application/json" }).end('{"error":{"message":"refused"}}');
      return;
    }
    const call = (tool: string, args: object): object => ({
      index: 0,
      id: `call${Date.now()}`,
      type: "function",
      function: asked.tools?.some((shown) => shown.function.name === tool)
        ? { name: tool, arguments: JSON.stringify(args) }
        : { name: "tool_call", arguments: JSON.stringify({ id: tool, args }) },
    });
    const choice =
      typeof said === "string"
        ? { delta: { role: "assistant", content: said }, finish_reason: "stop" }
        : { delta: { role: "assistant", tool_calls: [call(said.tool, said.args)] }, finish_reason: "tool_calls" };
    response.setHeader("content-type", "text/event-stream");
    response.end(`data: ${JSON.stringify({ id: "stand-in", choices: [{ index: 0, ...choice }] })}\n\ndata: [DONE]\n\n`);
  });
  const models = ["stand-in", "second"].map((id) => ({
    id,
    name: "Offline stand-in",
    contextWindow: 200_000,
    maxTokens: 8192,
  }));
  return {
    config: {
      models: {
        providers: {
          offline: { baseUrl: `http://127.0.0.1:${port}/v1`, apiKey: "none", api: "openai-completions", models },
        },
      },
      agents: { defaults: { model: { primary: "offline/stand-in" } } },
    },
    close: () => server.close().closeAllConnections(),
  };
}
