// Runs `openclaw kith setup` on the real adapter and engine, with a stand-in for OpenClaw.
// Usage: setup-stand-in.mjs STATE_FOLDER SITUATION_AS_JSON [FLAG...]
import { readFileSync, writeFileSync } from "node:fs";
import { registerHooks } from "node:module";
import { join } from "node:path";
import { runSetup } from "../../build/package/dist/setup/command.js";
import { registerSetup } from "../../build/package/dist/setup/gateway.js";

const [state, situation, ...flags] = process.argv.slice(2);
/** `gateway` is absent, reloading (it takes up a change at its second call after that) or fixed (it never does). */
const { gateway = "absent", terminal = false, readOnly = false } = JSON.parse(situation);
const file = join(state, "openclaw.json");
const readConfig = () => JSON.parse(readFileSync(file, "utf8"));
const methods = { "kith.examine": ({ respond }) => respond(true, { model: { answers: true } }) };
let changed = false;

const api = {
  get config() {
    return readConfig();
  },
  logger: {},
  registerGatewayMethod: (name, method) => Object.assign(methods, { [name]: method }),
  runtime: {
    state: { resolveStateDir: () => state },
    agent: {
      resolveAgentWorkspaceDir: (_config, agentId) => join(state, `workspace-${agentId}`),
      session: { listSessionEntries: () => [] },
    },
    config: {
      current: readConfig,
      async mutateConfigFile({ mutate }) {
        if (readOnly) throw new Error("EROFS: read-only file system");
        const draft = readConfig();
        mutate(draft);
        writeFileSync(file, JSON.stringify(draft));
        changed = true;
      },
    },
  },
};

export async function callGatewayFromCli(name, _options, params) {
  if (gateway === "absent") throw new Error("ECONNREFUSED");
  const { promise, resolve } = Promise.withResolvers();
  await methods[name]({ params, respond: (_ok, reply) => resolve(reply) });
  if (changed && gateway === "reloading") registerSetup(api);
  return promise;
}
export const isGatewayClientRequestError = () => false;

registerHooks({
  resolve: (specifier, context, next) => next(specifier.startsWith("openclaw/") ? import.meta.url : specifier, context),
});
process.stdin.isTTY = process.stdout.isTTY = terminal;
registerSetup(api);
// Not awaited, since this module has to finish loading before the adapter can import it. Unlike a terminal, an open
// pipe would keep the process alive afterwards.
void runSetup(api, readConfig(), ["setup", ...flags]).then(() => process.stdin.destroy());
