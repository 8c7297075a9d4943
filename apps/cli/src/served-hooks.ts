// Answers Claude Code's hooks inside the MCP server. They run on a thread of their own, so that a hook which parses a file
// or waits for the store holds up no tool call, and a long tool call no hook.

import { join } from "node:path";
import type { Worker } from "node:worker_threads";
import { type ClientEvent, parseHookEvent } from "@lorepin/clients";
import { CLAUDE_CODE, inputOfServedHook, PROBE_SESSION } from "@lorepin/clients/internal";
import type { Env } from "@lorepin/core-store";
import { recordError } from "@lorepin/core-store/internal";
import { hookLocation } from "@lorepin/sdk/internal";
import type { HookJob, HookResult } from "./hook-worker.ts";

/** The client waits for five seconds. A thread that has not answered by now is stuck, and is replaced. */
const GIVE_UP_MS = 4500;

/** The thread is started by the first hook in a project, and again after it has ended. */
class HookThread {
  readonly #waiting = new Map<number, PromiseWithResolvers<string>>();
  #worker: Worker | undefined;
  #lastId = 0;

  async run(job: HookJob["hook"]): Promise<string> {
    this.#worker ??= this.#start();
    const [worker, id, answer] = [this.#worker, ++this.#lastId, Promise.withResolvers<string>()];
    this.#waiting.set(id, answer);
    using _timer = setTimeout(
      () => this.#stop(worker, new Error("the hook did not answer in time")),
      GIVE_UP_MS,
    );
    worker.postMessage({ id, sentAt: Date.now(), hook: job } satisfies HookJob);
    return await answer.promise.finally(() => this.#waiting.delete(id));
  }

  #start(): Worker {
    const worker = new (process.getBuiltinModule("node:worker_threads").Worker)(
      join(__dirname, "hook-worker.cjs"),
    );
    worker.on("message", ({ id, output }: HookResult) => this.#waiting.get(id)?.resolve(output));
    worker.on("error", (error) => this.#stop(worker, error));
    worker.unref();
    return worker;
  }

  #stop(worker: Worker, cause: unknown): void {
    if (worker !== this.#worker) return;
    this.#worker = undefined;
    void worker.terminate();
    for (const { reject } of this.#waiting.values()) reject(cause);
  }
}

/** Returns a function that answers a call of the hook tool. As in a command hook, an error is logged and gives no output. */
export function hookAnswerer(env: Env): (toolArguments: unknown) => Promise<string> {
  const thread = new HookThread();
  return async (toolArguments) => {
    let event: ClientEvent | undefined;
    try {
      event = parseHookEvent(inputOfServedHook(toolArguments), CLAUDE_CODE);
      if (event?.type === "start" && event.sessionId === PROBE_SESSION)
        return await thread.run({ probe: event });
      if (!event || !("agent" in event) || env.LOREPIN_MODEL_CALL) return "";
      const location = hookLocation(event, CLAUDE_CODE, env);
      return location ? await thread.run({ event, location }) : "";
    } catch (error) {
      logError(event, error, env);
      return "";
    }
  };
}

/** Standard error is the client's log, and the only one outside a project. */
function logError(event: ClientEvent | undefined, error: unknown, env: Env): void {
  try {
    const location = event?.type === "start" ? undefined : hookLocation(event, CLAUDE_CODE, env);
    if (location) recordError(location, event?.type ?? "input", error);
    else console.error(`Lorepin: ${error}`);
  } catch (failure) {
    console.error(`Lorepin: ${error} (${failure})`);
  }
}
