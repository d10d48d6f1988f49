import { setTimeout as sleep } from "node:timers/promises";
import type { Callback } from "./engine.js";

const LARGEST_ANSWER_BYTES = 4 << 20;

export const http: Callback = async (request, signal) => {
  await sleep(Number(request.delay_ms), undefined, { signal });
  const response = await fetch(String(request.url), {
    method: String(request.method),
    headers: request.headers as Record<string, string>,
    body: request.body as string | null,
    // Following one would carry a custom header, such as Claworld's token, to wherever it points.
    redirect: "manual",
    signal,
  });
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > Number(request.max_bytes ?? LARGEST_ANSWER_BYTES)) throw new Error("the answer is too large");
    chunks.push(chunk);
  }
  const location = response.headers.get("location");
  return {
    status: response.status,
    body: Buffer.concat(chunks).toString(),
    location: location === null ? undefined : URL.parse(location, response.url)?.href,
  };
};
