// Heavy work is done by the command line, in processes that give their memory back when they end.

import { addAbortListener, once } from "node:events";
import { withUserEnvironment } from "@lorepin/automations/internal";
import { clipMiddle, startLorepin } from "@lorepin/core-store/internal";
import { limitFunction } from "p-limit";
import type { DaemonOptions, SubprocessQueue } from "./context.ts";

/** Its commands run one after another, so that fifty projects do not start theirs at once. */
export function createSubprocessQueue({ program, env, signal }: DaemonOptions): SubprocessQueue {
  const run: SubprocessQueue = async (root, args) => {
    if (signal.aborted) return undefined;
    const child = await startLorepin(program, [...args, "-C", root], {
      env: withUserEnvironment(env),
      stdio: ["ignore", "pipe", "pipe"],
    });
    let output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream?.setEncoding("utf8").on("data", (text) => {
        output = clipMiddle(output + text, 2000);
      });
    }
    using _ = addAbortListener(signal, () => child.kill());
    const [code] = await once(child, "close");
    return signal.aborted ? undefined : { isOk: code === 0, output };
  };
  return limitFunction(run, { concurrency: 1 });
}
