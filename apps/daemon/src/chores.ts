// Heavy work is done by the command line, in processes that give their memory back when they end.

import { once } from "node:events";
import { withUserEnvironment } from "@lorepin/automations/internal";
import type { Env } from "@lorepin/core-store";
import { clipMiddle, startLorepin } from "@lorepin/core-store/internal";
import type { Program } from "./program.ts";

/** Commands that run one after another, so that fifty projects do not start theirs at once. */
export class Chores {
  readonly #program: Program;
  readonly #env: Env;
  readonly #signal: AbortSignal;
  #last: Promise<unknown> = Promise.resolve();

  constructor(program: Program, env: Env, signal: AbortSignal) {
    this.#program = program;
    this.#env = env;
    this.#signal = signal;
  }

  /** Gives what it printed, and whether it succeeded; or `undefined`, if the daemon is stopping. */
  run(root: string, args: string[]): Promise<{ isOk: boolean; output: string } | undefined> {
    const result = this.#last.then(() => (this.#signal.aborted ? undefined : this.#start(root, args)));
    this.#last = Promise.allSettled([result]);
    return result;
  }

  async #start(root: string, args: string[]): Promise<{ isOk: boolean; output: string } | undefined> {
    const env = withUserEnvironment(this.#env);
    const child = await startLorepin(this.#program, [...args, "-C", root], {
      env,
      stdio: ["ignore", "pipe", "pipe"],
    });
    let output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream?.setEncoding("utf8").on("data", (text) => {
        output = clipMiddle(output + text, 2000);
      });
    }
    const stop = (): unknown => child.kill();
    this.#signal.addEventListener("abort", stop);
    const [code] = await once(child, "close").finally(() => this.#signal.removeEventListener("abort", stop));
    return this.#signal.aborted ? undefined : { isOk: code === 0, output };
  }
}
