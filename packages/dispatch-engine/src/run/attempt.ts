// One attempt at a task, from the making of its worktree to its check. The queue and the ablation both use it.

import { explain } from "@lorepin/core-store";
import { withLedger } from "@lorepin/llm/internal";
import type { Site } from "../isolation/site.ts";
import { bodyAfter, tidy } from "../prompt/clarity.ts";
import { writeTask } from "../prompt/formats.ts";
import type { Step } from "../queue/transcript.ts";
import { Desk, type Ground } from "./desk.ts";
import type { Engine } from "./engine.ts";
import { converse } from "./loop.ts";
import { Meter } from "./meter.ts";
import { type Plan, prefixOf } from "./plan.ts";
import { blankReport, type Clarity, type Report, Stop, timed } from "./report.ts";

export interface Job extends Ground {
  /** What the ledger files it under. */
  purpose: "dispatch" | "ablation";
  plan: Plan;
  /** The most that it may spend. */
  usd: number;
  /** Texts that start the system text and the first message, to keep one run out of another's cache. */
  marks?: { system: string; message: string };
  /** Its reason is a `Stop`. */
  signal: AbortSignal;
  brief(): Promise<string>;
  record(step: Step, report: Report): void;
  /** Stores the report once it names the commit, so that a kill during the check loses nothing. */
  onCommit?(report: Report): void;
  log(type: string, message: string): void;
  onCharge?(usd: number): void;
}

interface Attempt {
  engine: Engine;
  job: Job;
  desk: Desk;
  report: Report;
}

function clarify({ engine, job: { id, plan } }: Attempt, signal: AbortSignal): Promise<Clarity> {
  const model = engine.tidier();
  const call = {
    task: "clarity",
    provider: model.provider,
    model: model.id,
    run: id,
    taskType: plan.task.type,
  };
  return tidy(plan.task.body, model, {
    signal,
    report: (end) => engine.spending.begin(call, { atMost: 0, daily: 0 })?.({ ...end, costUsd: 0 }),
  });
}

function meterFor({ engine, job, report }: Attempt, signal: AbortSignal): Meter {
  const { id, purpose, plan, usd, onCharge } = job;
  const call = { task: purpose, run: id, taskType: plan.task.type };
  const limit = { usd, dailyUsd: engine.config.dispatch.dailyUsd };
  const onWait = (): void =>
    engine.sayOnce("Waiting for other calls to give back what they have set aside of today's budget.");
  return new Meter({
    chat: engine.chat(plan),
    prices: engine.prices,
    spending: engine.spending,
    call,
    limit,
    report,
    signal,
    onCharge,
    onWait,
  });
}

async function work(attempt: Attempt): Promise<void> {
  const { job, desk, report } = attempt;
  const { plan, marks, log } = job;
  const { agent, task } = plan;
  const late = new AbortController();
  const { seconds } = agent.limits;
  using _ = setTimeout(
    () => late.abort(new Stop("limit", `It reached its limit of ${seconds} s.`)),
    seconds * 1000,
  );
  const signal = AbortSignal.any([job.signal, late.signal]);
  const brief = await timed(report, "setup", job.brief);
  const place = {
    ...(await timed(report, "setup", () => desk.open(agent.tools.includes("bash")))),
    signal,
    log,
  };
  if (plan.isTidied) report.clarity = await timed(report, "clarity", () => clarify(attempt, signal));
  const text = writeTask({ ...task, body: bodyAfter(task.body, report.clarity) }, plan.format);
  const { tools, system } = prefixOf(plan);
  const record = (step: Step): void => job.record(step, report);
  record({ kind: "system", text: system.join("\n\n") });
  if (brief) record({ kind: "brief", text: brief });
  record({ kind: "task", text });
  const prefix = { tools, system: marks ? [marks.system, ...system] : system, isCached: plan.isCached };
  const opening = [marks?.message ?? "", brief, text].filter(Boolean);
  await converse({ agent, prefix, opening, meter: meterFor(attempt, signal), place, report, record });
}

async function judge({ job: { plan, signal }, desk, report }: Attempt): Promise<void> {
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
  const desk = new Desk(engine, site, job);
  const own = { engine, job, desk, report };
  const stops: Stop[] = [];
  // Once it is told to stop, that is why the rest goes wrong.
  const note = (error: unknown): unknown =>
    stops.push(job.signal.reason ?? (error instanceof Stop ? error : new Stop("failed", explain(error))));
  await work(own).catch(note);
  // Half-done work is kept too.
  await desk
    .commit(plan.task.title, report)
    .finally(() => job.onCommit?.(report))
    .catch(note);
  if (stops.length === 0) await judge(own).catch(note);
  await desk
    .close()
    .then(() => withLedger(engine.context.env, (it) => it.notePhases(job.id, report.phases)))
    .catch(note);
  const [stop] = stops;
  const reason = [...new Set(stops)].map(({ message }) => message).join(" ") || null;
  return { report: { ...report, outcome: stop?.outcome ?? "done", reason }, stop };
}
