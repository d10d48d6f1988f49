import type { Api } from "../facts.js";

export function registerClaworld(_api: Api): void {}
