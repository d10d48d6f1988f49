// Fails if a file of core/ includes one that its layer may not use. docs/architecture.md describes the layers.
import { globSync, readFileSync } from "node:fs";

/** A folder may include its own files, and those of the rows above it. */
const LAYERS = ["base", "store", "language", "person", "outreach", "runtime", "features", "app"];

/** The layer of a path, with the feature's name where it is in one: `features/memory`. */
function ownerOf(path: string): string {
  const [, layer = "", feature = ""] = path.split("/");
  return layer === "features" ? `${layer}/${feature}` : layer;
}

function rankOf(owner: string): number {
  return LAYERS.indexOf(owner.split("/")[0] ?? "");
}

export function mayInclude(file: string, included: string): boolean {
  if (!included.startsWith("core/")) return false;
  const [from, to] = [ownerOf(file), ownerOf(included)];
  return from === to ? rankOf(from) >= 0 : rankOf(to) >= 0 && rankOf(to) < rankOf(from);
}

if (import.meta.main) {
  for (const file of globSync("core/**/*.{h,cc}")) {
    for (const [, included = ""] of readFileSync(file, "utf8").matchAll(/^#include "(.+)"/gm)) {
      if (mayInclude(file, included)) continue;
      console.error(`${file} may not include ${included}`);
      process.exitCode = 1;
    }
  }
}
