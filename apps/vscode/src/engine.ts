// Lorepin runs in a process of its own, so that no search or query holds up the editor's other extensions.
import { type ChildProcess, fork } from "node:child_process";
import { join } from "node:path";
import type { Done, EditorAnswers, Reply, Request } from "@lorepin/workflows/editor-messages";
import { type Disposable, type LogOutputChannel, window, workspace } from "vscode";
import { inMessage } from "./text.ts";

export const CLI_FOLDER = join(__dirname, "cli");

/** With this variable the desktop editor's own program acts as Node. */
export const nodeProgram = (): { program: string; env: Record<string, string> } => ({
  program: workspace.getConfiguration("lorepin").get<string>("node") || process.execPath,
  env: { ELECTRON_RUN_AS_NODE: "1" },
});

export type Answer<Name> = Done<Name extends keyof EditorAnswers ? EditorAnswers[Name] : unknown>;

export const confirm = async (question: string, action = "Yes"): Promise<boolean> =>
  (await window.showWarningMessage(inMessage(question), { modal: true }, action)) !== undefined;

export class Engine implements Disposable {
  readonly #log: LogOutputChannel;
  readonly #waiting = new Map<number, PromiseWithResolvers<Done>>();
  #child: ChildProcess | undefined;
  #lastId = 0;

  constructor(log: LogOutputChannel) {
    this.#log = log;
  }

  /** What was started in one process, such as the dashboard, is gone once this differs. */
  get pid(): number | undefined {
    return this.#child?.pid;
  }

  async run<Name extends string>(name: Name, cwd: string, input: object = {}): Promise<Answer<Name>> {
    // A repository's git config can name programs to run.
    if (!workspace.isTrusted) throw new Error("Lorepin runs nothing until you trust this workspace.");
    this.#child ??= this.#start();
    const [id, answer] = [++this.#lastId, Promise.withResolvers<Done>()];
    this.#waiting.set(id, answer);
    this.#child.send({ id, name, cwd, input } satisfies Request);
    return (await answer.promise.finally(() => this.#waiting.delete(id))) as Answer<Name>;
  }

  #start(): ChildProcess {
    const { program, env } = nodeProgram();
    const child = fork(join(CLI_FOLDER, "dist", "editor.cjs"), {
      execPath: program,
      execArgv: ["--disable-warning=ExperimentalWarning"],
      env: { ...process.env, ...env },
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    const onEnd = (how: string): void => {
      if (this.#child !== child) return;
      const reason = `Lorepin's process ${how}. If ${program} is not Node 22.16 or later, name one that is in the setting lorepin.node.`;
      this.#log.error(reason);
      this.#end(reason);
    };
    child.stderr?.setEncoding("utf8").on("data", (text) => this.#log.error(text));
    child.on("message", (reply: Reply) => this.#take(child, reply));
    child.on("error", ({ code }: NodeJS.ErrnoException) => onEnd(`could not be reached (${code})`));
    child.on("exit", (code, signal) => onEnd(`ended with ${code ?? signal}`));
    return child;
  }

  async #take(child: ChildProcess, reply: Reply): Promise<void> {
    const { id } = reply;
    if ("done" in reply) this.#waiting.get(id)?.resolve(reply.done);
    else if ("error" in reply) this.#waiting.get(id)?.reject(new Error(reply.error));
    else child.send({ id, isConfirmed: await confirm(reply.question) } satisfies Request);
  }

  /** The next request starts another. */
  #end(reason: string): void {
    this.#child?.kill();
    this.#child = undefined;
    for (const { reject } of this.#waiting.values()) reject(new Error(reason));
  }

  dispose(): void {
    this.#end("Lorepin's process was stopped.");
  }
}
