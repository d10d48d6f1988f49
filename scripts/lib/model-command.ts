// A `--model-command` for `kith replay`. It asks the chat API whose base URL is its argument, and prints the answer.
import { json } from "node:stream/consumers";
import { post } from "./llama.ts";

// A small model can repeat itself until its window is full.
const MAX_TOKENS = { reading: 512, other: 192 };

try {
  const { purpose, system, prompt } = (await json(process.stdin)) as Record<string, unknown>;
  if (typeof prompt !== "string") throw new Error("The request has no prompt.");
  const { choices } = await post<{ choices: [{ message: { content: string } }] }>(
    `${process.argv[2]}/chat/completions`,
    {
      messages: [...(system ? [{ role: "system", content: system }] : []), { role: "user", content: prompt }],
      max_tokens: purpose === "reading" ? MAX_TOKENS.reading : MAX_TOKENS.other,
      temperature: 0,
    },
  );
  process.stdout.write(choices[0].message.content);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
