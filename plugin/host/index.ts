import { registerChatCommands, registerCli } from "./commands.js";
import type { Api } from "./facts.js";
import { registerJobs } from "./jobs.js";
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
  },
};
