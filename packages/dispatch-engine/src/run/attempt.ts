// One attempt at a task, from creating its worktree to running its check. The queue and the ablation both use it.

import { explain } from "@lorepin/core-store";
import { withLedger } from "@lorepin/llm/internal";
import type { ConnectedClient } from "../clients/client.ts";
import type { WorktreeManager } from "../isolation/worktree-manager.ts";
import { bodyAfter, tidy } from "../prompt/clarity.ts";
import { writeTask } from "../prompt/formats.ts";
import { blankReport, type ClarityResult, type RunReport, timed } from "../queue/report.ts";
import { AttemptWorkspace, postpone } from "./attempt-workspace.ts";
import { runClient } from "./client-run.ts";
import type { DispatchEngine } from "./engine.ts";
import type { ActiveAttempt, AttemptJob } from "./job.ts";
import { runAgentLoop } from "./loop.ts";
import { beginCall } from "./metered-chat.ts";
import { prefixOf } from "./plan.ts";
import { RunStopped } from "./stop.ts";

function clarify(attempt: ActiveAttempt, signal: AbortSignal): Promise<ClarityResult> {
  const model = attempt.engine.clarityModel();
  const call = { task: "clarity", provider: model.provider, model: model.id };
  return tidy(attempt.job.plan.task.body, model, {
    signal,
    report: (end) => beginCall(attempt, call, { atMost: 0, daily: 0 })?.({ ...end, costUsd: 0 }),
  });
}

/** Returns the task as the model gets it, and begins the transcript with all that the model is told. */
async function writeOpening(attempt: ActiveAttempt, brief: string, signal: AbortSignal): Promise<string> {
  const { job, report, record } = attempt;
  const { task, format, isTidied } = job.plan;
  if (isTidied) report.clarity = await timed(report, "clarity", () => clarify(attempt, signal));
  const text = writeTask({ ...task, body: bodyAfter(task.body, report.clarity) }, format);
  record({ kind: "system", text: prefixOf(job.plan).system.join("\n\n") });
  if (brief) record({ kind: "brief", text: brief });
  record({ kind: "task", text });
  return text;
}

async function runAgent(
  attempt: ActiveAttempt,
  workspace: AttemptWorkspace,
  client: ConnectedClient | undefined,
): Promise<void> {
  const { job, report } = attempt;
  const timeLimit = new AbortController();
  const { seconds } = job.plan.agent.limits;
  using _ = setTimeout(
    () => timeLimit.abort(new RunStopped("limit", `It reached its limit of ${seconds} s.`)),
    seconds * 1000,
  );
  const signal = AbortSignal.any([job.signal, timeLimit.signal]);
  const brief = await timed(report, "setup", job.brief);
  if (!client) {
    const toolContext = await timed(report, "setup", () => workspace.open(signal));
    return await runAgentLoop(attempt, toolContext, {
      brief,
      task: await writeOpening(attempt, brief, signal),
    });
  }
  using place = await timed(report, "setup", () => workspace.openForClient());
  const prompt = [brief, await writeOpening(attempt, brief, signal)].filter(Boolean).join("\n\n");
  await runClient(attempt, client, { root: place.root, policy: place.policy, prompt, signal }).catch(
    postpone,
  );
}

async function checkResult(
  { job: { plan, signal }, report }: ActiveAttempt,
  workspace: AttemptWorkspace,
): Promise<void> {
  signal.throwIfAborted();
  if (!report.answer && !report.changes)
    throw new RunStopped("failed", "The agent said nothing and changed nothing.");
  if (!plan.check) return;
  const command = { text: plan.check, seconds: plan.agent.limits.seconds, signal, input: report.answer };
  report.check = { command: plan.check, ...(await timed(report, "check", () => workspace.check(command))) };
  if (!report.check.passed)
    throw new RunStopped("check_failed", `The check failed (${report.check.ending}).`);
}

/** Runs one attempt. Errors are recorded in the report, and not thrown. */
export async function runAttempt(
  engine: DispatchEngine,
  worktrees: WorktreeManager,
  job: AttemptJob,
): Promise<{ report: RunReport; stop?: RunStopped }> {
  const { plan, base } = job;
  const client = await engine.clientOf(plan);
  const report: RunReport = {
    ...blankReport(),
    ...(client ? { client: client.description } : { model: engine.chat(plan).id }),
    base,
    format: plan.format,
    protocols: plan.protocols.map(({ id }) => id),
  };
  const attempt: ActiveAttempt = { engine, worktrees, job, report, record: (it) => job.record?.(it, report) };
  const workspace = new AttemptWorkspace(attempt);
  const stops: RunStopped[] = [];
  // After an abort, later errors are only its effects, so the abort's reason is recorded in their place.
  const addStop = (error: unknown): unknown =>
    stops.push(
      job.signal.reason ?? (error instanceof RunStopped ? error : new RunStopped("failed", explain(error))),
    );
  await runAgent(attempt, workspace, client).catch(addStop);
  // Half-done work is kept too.
  await workspace
    .commit()
    .finally(() => job.onCommit?.(report))
    .catch(addStop);
  if (stops.length === 0) await checkResult(attempt, workspace).catch(addStop);
  await workspace
    .close()
    .then(() => withLedger(engine.context.env, (it) => it.recordPhases(job.id, report.phases)))
    .catch(addStop);
  const [stop] = stops;
  const reason = [...new Set(stops)].map(({ message }) => message).join(" ") || null;
  return { report: { ...report, outcome: stop?.outcome ?? "done", reason }, stop };
}
