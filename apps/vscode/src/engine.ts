// Lorepin runs in a process of its own, so that no search or query holds up the editor's other extensions.

import { type ChildProcess, fork } from "node:child_process";
import { join } from "node:path";
import { LorepinError, type Outcome } from "@lorepin/core-store";
import type { InputOf, OperationName, OutputOf } from "@lorepin/sdk";
import type { EditorExtension, EditorFeature, EditorProcess, InputArguments } from "@lorepin/sdk/internal";
import { type BirpcReturn, createBirpc } from "birpc";
import { CancellationError, type Disposable, type LogOutputChannel, window, workspace } from "vscode";
import { inMessage } from "./text.ts";

export const CLI_FOLDER = join(__dirname, "cli");

/** With this variable the desktop editor's own program acts as Node. */
export const nodeProgram = (): { program: string; env: Record<string, string> } => ({
  program: workspace.getConfiguration("lorepin").get<string>("node") || process.execPath,
  env: { ELECTRON_RUN_AS_NODE: "1" },
});

export type EngineOperation = OperationName<EditorFeature>;
export type EngineInput<Of extends EngineOperation> = InputArguments<InputOf<EditorFeature, Of>>;
export type EngineResult<Of extends EngineOperation> = Outcome<OutputOf<EditorFeature, Of>>;

const confirm = async (question: string, action = "Yes"): Promise<boolean> =>
  (await window.showWarningMessage(inMessage(question), { modal: true }, action)) !== undefined;

/** Asks, and ends the command quietly if the user declines. */
export async function requireConsent(question: string, action: string): Promise<void> {
  if (!(await confirm(question, action))) throw new CancellationError();
}

interface EngineProcess {
  child: ChildProcess;
  rpc: BirpcReturn<EditorProcess, EditorExtension>;
}

export class EngineClient implements Disposable {
  readonly #log: LogOutputChannel;
  #process: EngineProcess | undefined;

  constructor(log: LogOutputChannel) {
    this.#log = log;
  }

  /** When this changes, whatever ran in the earlier process, such as the dashboard, has ended. */
  get pid(): number | undefined {
    return this.#process?.child.pid;
  }

  run<Of extends EngineOperation>(
    name: Of,
    cwd: string,
    ...[input]: EngineInput<Of>
  ): Promise<EngineResult<Of>> {
    return this.runByName(name, cwd, input ?? {}) as Promise<EngineResult<Of>>;
  }

  /** For a call that comes as data, as an undo does. */
  async runByName(name: string, cwd: string, input: object): Promise<Outcome<unknown>> {
    // Trust is required because a repository's git config can name programs to run.
    if (!workspace.isTrusted) throw new Error("Lorepin runs nothing until you trust this workspace.");
    this.#process ??= this.#start();
    const outcome = await this.#process.rpc.run(name, cwd, input);
    if (outcome === "declined") throw new CancellationError();
    if ("problem" in outcome) throw new LorepinError(outcome.code, outcome.problem, { hint: "" });
    return outcome;
  }

  #start(): EngineProcess {
    const { program, env } = nodeProgram();
    const child = fork(join(CLI_FOLDER, "dist", "editor.cjs"), {
      execPath: program,
      execArgv: ["--disable-warning=ExperimentalWarning"],
      env: { ...process.env, ...env },
      stdio: ["ignore", "ignore", "pipe", "ipc"],
      // Plain JSON would lose an error's message.
      serialization: "advanced",
    });
    const onEnd = (how: string): void => {
      if (this.#process?.child !== child) return;
      const reason = `Lorepin's process ${how}. If ${program} is not Node 22.16 or later, name one that is in the setting lorepin.node.`;
      this.#log.error(reason);
      this.#end(reason);
    };
    child.stderr?.setEncoding("utf8").on("data", (text) => this.#log.error(text));
    child.on("error", ({ code }: NodeJS.ErrnoException) => onEnd(`could not be reached (${code})`));
    child.on("exit", (code, signal) => onEnd(`ended with ${code ?? signal}`));
    const rpc = createBirpc<EditorProcess, EditorExtension>(
      { confirm: (question) => confirm(question) },
      // There is no timeout, since a first search may take minutes.
      {
        post: (message) => child.send(message),
        on: (listener) => child.on("message", listener),
        timeout: -1,
      },
    );
    return { child, rpc };
  }

  /** Ends the process. The next request starts another. */
  #end(reason: string): void {
    this.#process?.child.kill();
    this.#process?.rpc.$close(new Error(reason));
    this.#process = undefined;
  }

  dispose(): void {
    this.#end("Lorepin's process was stopped.");
  }
}
