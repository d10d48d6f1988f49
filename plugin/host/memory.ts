import type { Api } from "./facts.js";

export function registerMemory(_api: Api): void {}
