// The one tool that spends money. The work is done by `lorepin dispatch run`, in a process that outlasts the conversation.

import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type Context, defineOperation } from "@lorepin/core-store";
import { startLorepin } from "@lorepin/core-store/internal";
import * as z from "zod";
import { Leases } from "../queue/leases.ts";

/** A bad key, or an API that is down, shows within a few seconds. */
const WATCH_MS = 3000;

/** Returns the command's output if it ends before claiming the task or soon after. Otherwise it is left running. */
async function start(
  { cwd, env, installation }: Context,
  command: string[],
  hasClaimed: () => boolean,
): Promise<{ text: string; failed: boolean } | undefined> {
  const folder = mkdtempSync(join(tmpdir(), "lorepin-"));
  // The output goes to a file, since a pipe would break when the server ends.
  const output = openSync(join(folder, "output"), "w");
  try {
    const child = await startLorepin(installation, command, { cwd, env, stdio: ["ignore", output, output] });
    child.unref();
    const isAlive = (): boolean => child.exitCode === null && child.signalCode === null;
    while (isAlive() && !hasClaimed()) await setTimeout(50);
    for (const until = Date.now() + WATCH_MS; isAlive() && Date.now() < until; ) await setTimeout(50);
    return isAlive()
      ? undefined
      : { text: readFileSync(join(folder, "output"), "utf8").trim(), failed: child.exitCode !== 0 };
  } finally {
    closeSync(output);
    rmSync(folder, { recursive: true, force: true });
  }
}

export const startTool = defineOperation({
  name: "dispatch start",
  summary: "Start a queued task in the background",
  effect: "write",
  input: z.object({ id: z.string().min(1) }),
  tool: {
    name: "dispatch_run",
    description:
      "Start a queued task in the background. " +
      "Call it only when the user asks, since it spends their API credit or subscription. " +
      "The dispatches tool shows how the task ends.",
    isOpenWorld: true,
  },
  async run(context, input) {
    const { queue } = Leases.upToDate(context.project());
    const { id, run } = queue.find(input.id);
    const ended = await start(context, ["dispatch", "run", id], () => queue.find(id).run?.id !== run?.id);
    const text = `Task ${id} is running. Call dispatches with its id later to see how it ended.`;
    return ended ?? { text, failed: false };
  },
  render: ({ text }) => text,
  failed: ({ failed }) => failed,
});
