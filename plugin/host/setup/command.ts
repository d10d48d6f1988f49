// `openclaw kith setup`. The engine words each step and decides what an answer does. This carries the words to the
// terminal and back, and writes the host's configuration.
import { askGateway } from "../doctor.js";
import { type Answer, type Json, messageOf } from "../engine.js";
import { type Api, agentIds, type Config, hostFacts } from "../facts.js";
import { runtime } from "../runtime.js";
import { type HostSettings, saveSettings } from "./configuration.js";
import { type Flags, readFlags, USAGE } from "./flags.js";
import {
  type GatewayState,
  gatewayState,
  loadedSettings,
  stateAfterReload,
  stepHere,
  stepInGateway,
} from "./gateway.js";
import { Terminal } from "./terminal.js";

const EXIT = { success: 0, failed: 1, misused: 2, stopped: 130 };

interface Step {
  step: string;
  title: string;
  needs_gateway: boolean;
}
type Remarks = Record<"asking" | "not_asking" | "stopped" | "waiting" | "not_saved" | "checking", string>;

class Setup {
  readonly #api: Api;
  readonly #agentId: string;
  readonly #flags: Flags;
  readonly #terminal: Terminal | undefined;
  #config: Config;
  #gateway?: GatewayState;
  #configured = false;
  #failed = false;

  constructor(api: Api, config: Config, agentId: string, flags: Flags, terminal?: Terminal) {
    this.#api = api;
    this.#config = config;
    this.#agentId = agentId;
    this.#flags = flags;
    this.#terminal = terminal;
  }

  /** Gives the exit code. */
  async run(): Promise<number> {
    const { steps, remarks } = resultOf(await this.#call<{ steps: Step[]; remarks: Remarks }>({}));
    console.log(this.#terminal ? remarks.asking : remarks.not_asking);
    for (const step of steps) {
      await this.#take(step, remarks);
      if (this.#terminal?.left) {
        console.log(`\n${remarks.stopped}`);
        return EXIT.stopped;
      }
    }
    this.#terminal?.close();
    console.log(`\n${remarks.checking}`);
    const live = this.#gateway === "absent" ? {} : await askGateway(this.#agentId);
    // What an outdated Gateway says of the configuration is what has just been changed.
    const host = { ...this.#facts(), ...(this.#gateway === "ready" ? live : { model: live.model }) };
    const { text, status } = resultOf(await this.#call<{ text: string; status: string }>({ step: "finish", host }));
    console.log(text);
    return this.#failed || status === "fail" ? EXIT.failed : EXIT.success;
  }

  async #take({ step, title, needs_gateway }: Step, remarks: Remarks): Promise<void> {
    console.log(`\n${title}`);
    if (needs_gateway) this.#gateway ??= await this.#findGateway(remarks);
    const inGateway = needs_gateway && this.#gateway === "ready";
    const shown = resultOf(
      await this.#call<{ text?: string; present: string; question?: string }>({ step }, inGateway),
    );
    const flagged = this.#flags.answers[step];
    if (this.#terminal?.left) return;
    if (shown.text && (this.#terminal || flagged !== undefined)) console.log(shown.text);
    console.log(shown.present);

    const ask = async () => (shown.question ? await this.#terminal?.ask(shown.question) : undefined);
    let refused = false;
    for (let answer = flagged ?? (await ask()); answer !== undefined; answer = await ask()) {
      const outcome = await this.#call<{ text: string; configure?: HostSettings }>({ step, answer }, inGateway);
      if (outcome.ok) return await this.#carryOut(outcome.result, remarks);
      console.error(outcome.error.message);
      refused = true;
    }
    this.#failed ||= refused;
  }

  async #carryOut({ text, configure }: { text: string; configure?: HostSettings }, remarks: Remarks): Promise<void> {
    try {
      if (configure) {
        this.#config = await saveSettings(this.#api, this.#config, configure);
        this.#configured = true;
      }
      console.log(text);
    } catch (error) {
      console.error(`${remarks.not_saved} ${messageOf(error)}`);
      this.#failed = true;
    }
  }

  async #findGateway(remarks: Remarks): Promise<GatewayState> {
    const state = await gatewayState(this.#agentId, this.#config);
    if (state !== "outdated" || !this.#configured || this.#config.gateway?.reload?.mode === "off") return state;
    console.log(remarks.waiting);
    return await stateAfterReload(this.#agentId, this.#config);
  }

  #facts(): Json {
    return hostFacts(this.#config, this.#agentId);
  }

  #call<T>(own: Json, inGateway = false): Promise<Answer<T>> {
    const args = {
      host: this.#facts(),
      reading: loadedSettings(this.#config).reading,
      gateway: this.#gateway,
      language: this.#flags.language,
      locale: Intl.DateTimeFormat().resolvedOptions().locale,
      ...own,
    };
    return inGateway ? stepInGateway(this.#agentId, args) : stepHere(this.#api, this.#agentId, args);
  }
}

function resultOf<T>(answer: Answer<T>): T {
  if (!answer.ok) throw new Error(answer.error.message);
  return answer.result;
}

export async function runSetup(api: Api, config: Config, words: string[]): Promise<void> {
  const agents = agentIds(config);
  let flags: Flags;
  try {
    flags = readFlags(words);
    if (flags.agent !== undefined && !agents.includes(flags.agent))
      throw new Error(`There is no agent '${flags.agent}'. OpenClaw has: ${agents.join(", ")}`);
  } catch (error) {
    // Node's message goes on with advice on positional arguments, of which there are none here.
    console.error(`kith: ${messageOf(error).split(". To specify")[0]}\n\n${USAGE}`);
    process.exitCode = EXIT.misused;
    return;
  }
  if (flags.help) return console.log(USAGE);
  const terminal = flags.questions && Terminal.isThere() ? new Terminal() : undefined;
  try {
    process.exitCode = await new Setup(api, config, flags.agent ?? agents[0] ?? "main", flags, terminal).run();
  } catch (error) {
    console.error(`kith: ${messageOf(error)}\nTo look for the cause: openclaw kith doctor`);
    process.exitCode = EXIT.failed;
  } finally {
    terminal?.close();
    await runtime(api).stop();
  }
}
