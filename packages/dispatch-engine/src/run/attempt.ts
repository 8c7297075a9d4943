// One attempt at a task, from the making of its worktree to its check. The queue and the ablation both use it.

import { explain } from "@lorepin/core-store";
import { withLedger } from "@lorepin/llm/internal";
import type { Site } from "../isolation/site.ts";
import { bodyAfter, tidy } from "../prompt/clarity.ts";
import { writeTask } from "../prompt/formats.ts";
import type { Step } from "../queue/transcript.ts";
import { Desk } from "./desk.ts";
import type { Engine } from "./engine.ts";
import type { Attempt, Job } from "./job.ts";
import { converse } from "./loop.ts";
import { Meter } from "./meter.ts";
import { prefixOf } from "./plan.ts";
import { blankReport, type Clarity, type Report, timed } from "./report.ts";
import { Stop } from "./stop.ts";

function clarify({ engine, job: { id, plan } }: Attempt, signal: AbortSignal): Promise<Clarity> {
  const model = engine.tidier();
  const call = { task: "clarity", provider: model.provider, model: model.id, run: id };
  return tidy(plan.task.body, model, {
    signal,
    report: (end) => engine.beginCall(plan, call, { atMost: 0, daily: 0 })?.({ ...end, costUsd: 0 }),
  });
}

async function runAgent(attempt: Attempt, desk: Desk): Promise<void> {
  const { job, report } = attempt;
  const { plan, marks } = job;
  const { agent, task } = plan;
  const timeLimit = new AbortController();
  const { seconds } = agent.limits;
  using _ = setTimeout(
    () => timeLimit.abort(new Stop("limit", `It reached its limit of ${seconds} s.`)),
    seconds * 1000,
  );
  const signal = AbortSignal.any([job.signal, timeLimit.signal]);
  const brief = await timed(report, "setup", job.brief);
  const place = await timed(report, "setup", () => desk.open(signal));
  if (plan.isTidied) report.clarity = await timed(report, "clarity", () => clarify(attempt, signal));
  const text = writeTask({ ...task, body: bodyAfter(task.body, report.clarity) }, plan.format);
  const { tools, system } = prefixOf(plan);
  const record = (step: Step): void => job.record?.(step, report);
  record({ kind: "system", text: system.join("\n\n") });
  if (brief) record({ kind: "brief", text: brief });
  record({ kind: "task", text });
  const prefix = { tools, system: marks ? [marks.system, ...system] : system, isCached: plan.isCached };
  const opening = [marks?.message ?? "", brief, text].filter(Boolean);
  await converse({ agent, prefix, opening, meter: new Meter(attempt, signal), place, report, record });
}

async function checkResult({ job: { plan, signal }, report }: Attempt, desk: Desk): Promise<void> {
  signal.throwIfAborted();
  if (!report.answer && !report.changes)
    throw new Stop("failed", "The agent said nothing and changed nothing.");
  if (!plan.check) return;
  const command = { text: plan.check, seconds: plan.agent.limits.seconds, signal, input: report.answer };
  report.check = { command: plan.check, ...(await timed(report, "check", () => desk.check(command))) };
  if (!report.check.passed) throw new Stop("check_failed", `The check failed (${report.check.ending}).`);
}

/** Whatever goes wrong is in the report. */
export async function attempt(
  engine: Engine,
  site: Site,
  job: Job,
): Promise<{ report: Report; stop?: Stop }> {
  const { plan, base } = job;
  const report: Report = {
    ...blankReport(),
    model: engine.chat(plan).id,
    base,
    format: plan.format,
    protocols: plan.protocols.map(({ id }) => id),
  };
  const own = { engine, site, job, report };
  const desk = new Desk(own);
  const stops: Stop[] = [];
  // Once it is told to stop, that is why the rest goes wrong.
  const addStop = (error: unknown): unknown =>
    stops.push(job.signal.reason ?? (error instanceof Stop ? error : new Stop("failed", explain(error))));
  await runAgent(own, desk).catch(addStop);
  // Half-done work is kept too.
  await desk
    .commit()
    .finally(() => job.onCommit?.(report))
    .catch(addStop);
  if (stops.length === 0) await checkResult(own, desk).catch(addStop);
  await desk
    .close()
    .then(() => withLedger(engine.context.env, (it) => it.notePhases(job.id, report.phases)))
    .catch(addStop);
  const [stop] = stops;
  const reason = [...new Set(stops)].map(({ message }) => message).join(" ") || null;
  return { report: { ...report, outcome: stop?.outcome ?? "done", reason }, stop };
}
