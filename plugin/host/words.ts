// Finds the sender's own words in what the host passes on, which may also hold envelopes, labels and other people's text.

const COMMAND = /^\s*\/[a-z][\w-]*(?:[@\s]|$)/i;
const PLACEHOLDER = /^\s*(?:$|<media:|\[Audio|\[Sticker)/i;
const FORWARD = /(?:^|\] [^\n]*: )\[Forwarded\b[^\n]*\]|^Forwarded message context:/m;
/** A channel that transcribes a voice note itself gives the words as a JSON string after this label. */
const LABELLED_TRANSCRIPT =
  /\[Audio transcript \(machine-generated, untrusted\)\]: ("(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-f]{4})*")/gu;
/** For the other channels the host adds a block to the prompt, later. */
const TRANSCRIPT_BLOCK = /^\[Audio[^\]\n]*\]\n(?:User text:\n.*?\n)?Transcript:\n(.*?)(?=\n\n\[|$(?![\s\S]))/ms;

/** What was said in a voice note, if the text holds one. */
function transcriptIn(text: string): string | undefined {
  const quoted = [...text.matchAll(LABELLED_TRANSCRIPT)].at(-1)?.[1];
  return quoted ? (JSON.parse(quoted) as string) : TRANSCRIPT_BLOCK.exec(text)?.[1];
}

/** The text of a transcript's message, whose content is a string or a list of parts. */
export function textOfContent(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === "string" ? content : "";
  return content.map((part: { type: string; text?: string }) => (part.type === "text" ? part.text : "")).join("");
}

export function isCommand(content: string): boolean {
  return COMMAND.test(content);
}

/**
 * The words of an arriving message. `content` is what was typed or, if nothing was, an envelope around `body`.
 * An attachment gives undefined, since the host may yet transcribe it.
 */
export function wordsOfMessage({ content, body = content }: { content: string; body?: string }): string | undefined {
  const forward = FORWARD.exec(body);
  if (forward) return forward[0].startsWith("]") ? "" : body.slice(0, forward.index).trim();
  const enveloped = content !== body && content.startsWith("[") && content.trimEnd().endsWith(body.trim());
  return enveloped || PLACEHOLDER.test(content) ? transcriptIn(body) : content;
}

/** The words of an attachment. The host's description of a picture or a file is not the sender's. */
export function wordsOfAttachment(prompt: string): string {
  return FORWARD.test(prompt) ? "" : (transcriptIn(prompt) ?? "");
}

/** The words of a turn whose arrival Kith was not shown. */
export function wordsOfPrompt(prompt: string): string {
  return FORWARD.test(prompt) ? "" : (transcriptIn(prompt) ?? prompt);
}
