import type { Json } from "./engine.js";
import type { Api } from "./facts.js";
import { runtime } from "./runtime.js";

interface Recalled {
  id: string;
  layer: string;
  status: string;
  text: string;
  time: string;
  similarity: number;
}

interface Asker {
  agentSessionKey?: string;
  sandboxed?: boolean;
}

const CORPUS = "kith";
const NOTE_PATH = /^mem:[\w-]+$/;

/** The host does not say who is searching, so only a run that the prompt hook saw as the owner's gets anything. */
async function recallFor(api: Api, asker: Asker, args: Json): Promise<Recalled[]> {
  const kith = runtime(api);
  const run = kith.conversations.run(asker.agentSessionKey);
  if (!run || asker.sandboxed) return [];
  const caller = { ...run.caller, hook: undefined };
  const known = await kith.call(run.agentId, "identify", {}, caller);
  if (!known.ok || known.result.person !== "owner") return [];
  const answer = await kith.call<{ results: Recalled[] }>(run.agentId, "kith_recall", args, caller);
  return answer.ok ? answer.result.results : [];
}

/** Adds Kith's notes to the host's `memory_search` and `memory_get`, and leaves its memory slot alone. */
export function registerMemory(api: Api): void {
  api.registerMemoryCorpusSupplement({
    async search({ query, maxResults, ...asker }) {
      const notes = await recallFor(api, asker, { query });
      return notes.slice(0, maxResults).map((note) => ({
        corpus: CORPUS,
        path: `mem:${note.id}`,
        id: note.id,
        kind: note.layer,
        score: note.similarity,
        snippet: note.text,
        updatedAt: note.time,
      }));
    },
    async get({ lookup, fromLine = 1, lineCount, ...asker }) {
      const notes = NOTE_PATH.test(lookup) ? await recallFor(api, asker, { query: lookup }) : [];
      const note = notes.find((each) => `mem:${each.id}` === lookup);
      if (!note) return null;
      const lines = note.text
        .split("\n")
        .slice(fromLine - 1)
        .slice(0, lineCount);
      return {
        corpus: CORPUS,
        path: lookup,
        kind: note.status === "historical" ? note.status : note.layer,
        content: lines.join("\n"),
        fromLine,
        lineCount: lines.length,
      };
    },
  });
}
