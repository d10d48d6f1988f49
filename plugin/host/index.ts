import { registerClaworld } from "./claworld/index.js";
import { registerChatCommands, registerCli } from "./commands.js";
import type { Api } from "./facts.js";
import { registerJobs } from "./jobs.js";
import { registerMemory } from "./memory.js";
import { registerService } from "./runtime.js";
import { registerTools } from "./tools.js";
import { registerTurns } from "./turns.js";

export default {
  id: "kith",
  name: "Kith",
  register(api: Api): void {
    registerCli(api);
    if (api.registrationMode === "cli-metadata") return;
    registerService(api);
    registerTurns(api);
    registerJobs(api);
    registerTools(api);
    registerChatCommands(api);
    registerMemory(api);
    registerClaworld(api);
  },
};
