// OpenAI's embeddings API in front of llama-server, which by itself refuses a text longer than the model's window.
import { json } from "node:stream/consumers";
import { listen } from "./gateway.ts";
import { post, startLlama } from "./llama.ts";

const WINDOW = 512;

async function leadingTokens(origin: string, content: string): Promise<number[]> {
  const { tokens } = await post<{ tokens: number[] }>(`${origin}/tokenize`, {
    content,
    add_special: true,
    parse_special: false,
  });
  // The last token marks the end of the text, and the model expects it.
  return tokens.length <= WINDOW ? tokens : [...tokens.slice(0, WINDOW - 1), ...tokens.slice(-1)];
}

async function embed(origin: string, body: unknown): Promise<object> {
  const { input, encoding_format } = (body ?? {}) as { input?: unknown; encoding_format?: string };
  const texts = [input].flat();
  if (texts.length === 0 || !texts.every((text) => typeof text === "string"))
    throw new SyntaxError("The input must be a text or a list of texts.");
  const tokens: number[][] = [];
  for (const text of texts) tokens.push(await leadingTokens(origin, text.toWellFormed()));
  return post(`${origin}/v1/embeddings`, { input: tokens, encoding_format });
}

/** Gives the origin of the API. */
export async function serveEmbeddings(program: string, modelFlags: string[]): Promise<string> {
  const sizes = ["--ctx-size", "--batch-size", "--ubatch-size"].flatMap((flag) => [flag, String(WINDOW)]);
  const flags = [...modelFlags, ...sizes, "--embeddings", "--parallel", "1", "--cache-ram", "0"];
  const origin = await startLlama(program, flags);
  const { port } = await listen(async (request, response) => {
    response.setHeader("content-type", "application/json");
    try {
      response.end(JSON.stringify(await embed(origin, await json(request))));
    } catch (error) {
      response.statusCode = error instanceof SyntaxError ? 400 : 502;
      response.end(JSON.stringify({ error: { message: (error as Error).message } }));
    }
  });
  return `http://127.0.0.1:${port}`;
}
