// The entry of a copy that was installed from git. The host runs no build script and loads no TypeScript there, so
// this is JavaScript, and all that it does until `openclaw kith build` has run is to say so.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { build } from "./build.js";

/** @typedef {import("openclaw/plugin-sdk/plugin-entry").OpenClawPluginApi} Api */

const ADAPTER = "../../dist/index.js";
const UNBUILT = "Kith was installed from source and is not built yet. Run `openclaw kith build`.";

/** @param {Api} api */
function registerUnbuilt(api) {
  const { cliCommands } = JSON.parse(readFileSync(new URL("../../openclaw.plugin.json", import.meta.url), "utf8"));
  api.registerCli(
    ({ program }) => {
      program
        .command("kith")
        .description(cliCommands[0].description)
        .helpOption(false)
        .allowUnknownOption()
        .argument("[arguments...]")
        .action(async (/** @type {string[]} */ words) => {
          if (words[0] === "build") return await build(api);
          console.error(UNBUILT);
          process.exitCode = 1;
        });
    },
    { descriptors: cliCommands },
  );
  if (api.registrationMode === "cli-metadata") return;
  api.registerService({ id: "kith", start: () => api.logger.warn(UNBUILT) });
  for (const name of ["care", "clawmate"]) {
    api.registerCommand({ name, description: UNBUILT, acceptsArgs: true, handler: () => ({ text: UNBUILT }) });
  }
}

export default {
  id: "kith",
  name: "Kith",
  /** @param {Api} api */
  register(api) {
    if (!existsSync(new URL(ADAPTER, import.meta.url))) return registerUnbuilt(api);
    createRequire(import.meta.url)(ADAPTER).default.register(api, build);
  },
};
