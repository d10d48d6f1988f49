import { registerButtons } from "./buttons.js";
import { registerClaworld } from "./claworld/index.js";
import { type Build, registerCli } from "./cli.js";
import { registerChatCommands } from "./commands.js";
import { registerExamination } from "./doctor.js";
import type { Api } from "./facts.js";
import { registerHistory } from "./history.js";
import { registerImport } from "./import.js";
import { registerJobs } from "./jobs.js";
import { registerMemory } from "./memory.js";
import { registerPage } from "./page.js";
import { registerReplies } from "./replies.js";
import { registerService } from "./runtime.js";
import { registerSetup } from "./setup/gateway.js";
import { registerTools } from "./tools.js";
import { registerTurns } from "./turns.js";

export default {
  id: "kith",
  name: "Kith",
  /** A copy that was installed from source also passes its way to build itself again. */
  register(api: Api, build?: Build): void {
    registerCli(api, build);
    if (api.registrationMode === "cli-metadata") return;
    registerService(api);
    registerTurns(api);
    registerReplies(api);
    registerJobs(api);
    registerButtons(api);
    registerImport(api);
    registerHistory(api);
    registerTools(api);
    registerChatCommands(api);
    registerMemory(api);
    registerClaworld(api);
    registerPage(api);
    registerExamination(api);
    registerSetup(api);
  },
};
