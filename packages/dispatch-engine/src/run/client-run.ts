// Has the user's own coding agent do a task, in place of Lorepin's agent loop.

import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import type { ClientTask, ConnectedClient } from "../clients/client.ts";
import { removePipesAndUnlock } from "../isolation/agent-worktree.ts";
import { timed } from "../queue/report.ts";
import { ClientMeter } from "./client-meter.ts";
import type { ActiveAttempt } from "./job.ts";
import { prefixOf } from "./plan.ts";
import { RunStopped } from "./stop.ts";

/** The path must be short enough for a socket. Otherwise Claude Code lets commands write to the folder that all its sessions share. */
function temporaryFolder(): Disposable & { path: string } {
  const path = realpathSync(mkdtempSync("/tmp/lorepin-"));
  return {
    path,
    [Symbol.dispose]() {
      removePipesAndUnlock(path);
      rmSync(path, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

/** Returns when the model has ended its turn of its own accord. Any other end is thrown. */
export async function runClient(
  attempt: ActiveAttempt,
  client: ConnectedClient,
  given: Pick<ClientTask, "root" | "policy" | "prompt" | "signal">,
): Promise<void> {
  const { job, report, record } = attempt;
  using meter = new ClientMeter(attempt);
  using folder = temporaryFolder();
  const task: ClientTask = {
    ...given,
    agent: job.plan.agent,
    folder: folder.path,
    system: prefixOf(job.plan).system.join("\n\n"),
    signal: AbortSignal.any([given.signal, meter.signal]),
    onStep(step) {
      if (step.kind === "text") report.answer = step.text;
      record(step);
    },
    onReply: (model, tokens) => meter.addReply(model, tokens),
  };
  const { total, failure } = await timed(report, "client", () => client.run(task));
  if (total) meter.settle(total);
  if (!failure) return;
  // A task that has cost nothing yet stays queued.
  const isPostponed = failure.isOutage && report.turns === 0;
  throw new RunStopped(
    isPostponed ? "postponed" : failure.outcome,
    failure.reason,
    failure.isOutage ? "outage" : undefined,
  );
}
