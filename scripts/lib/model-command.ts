// A `--model-command` for `kith replay`. It asks the chat API whose base URL is its argument, and prints the answer.
import { json } from "node:stream/consumers";
import { post } from "./llama.ts";

// A small model can repeat itself until its window is full.
const MAX_TOKENS = { reading: 512, other: 192 };
// Left to itself it then never closes its JSON, and Kith's checks would have nothing to check. This llama.cpp grammar
// holds a reading to the form of an answer, with up to two changes, and leaves what they say to the model.
const READING_FORM = String.raw`
root ::= "{\"changes\":[" (change ("," change)?)? "]}"
change ::= "{\"type\":" text ",\"quote\":" text ("," text ":" text){0,3} "}"
text ::= "\"" [^"\\\n]{1,70} "\""`;

try {
  const { purpose, system, prompt } = (await json(process.stdin)) as Record<string, unknown>;
  if (typeof prompt !== "string") throw new Error("The request has no prompt.");
  const { choices } = await post<{ choices: [{ message: { content: string } }] }>(
    `${process.argv[2]}/chat/completions`,
    {
      messages: [...(system ? [{ role: "system", content: system }] : []), { role: "user", content: prompt }],
      max_tokens: purpose === "reading" ? MAX_TOKENS.reading : MAX_TOKENS.other,
      temperature: 0,
      grammar: String(system).includes('{"changes"') ? READING_FORM : undefined,
    },
  );
  process.stdout.write(choices[0].message.content);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
