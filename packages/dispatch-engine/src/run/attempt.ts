// One attempt at a task, from the making of its worktree to its check. The queue and the ablation both use it.
import { explain, LorepinError } from "@lorepin/core-store";
import { commitChanges } from "../isolation/changes.ts";
import { findDependencies } from "../isolation/dependencies.ts";
import { policyFor } from "../isolation/policy.ts";
import { type Shell, shellFor } from "../isolation/shell.ts";
import type { Site } from "../isolation/site.ts";
import type { Workspace } from "../isolation/workspace.ts";
import { bodyAfter, tidy } from "../prompt/clarity.ts";
import { writeTask } from "../prompt/formats.ts";
import type { Step } from "../queue/transcript.ts";
import type { Workplace } from "../tools/tool.ts";
import type { Engine } from "./engine.ts";
import { converse } from "./loop.ts";
import { Meter } from "./meter.ts";
import { type Plan, prefixOf } from "./plan.ts";
import { blankReport, type Clarity, type Report, Stop, timed } from "./report.ts";

export interface Job {
  /** The run's id. */
  id: string;
  /** What the ledger files it under. */
  purpose: "dispatch" | "ablation";
  plan: Plan;
  /** Where its worktree starts. Without a branch, its changes are not kept. */
  base: string | null;
  branch: string | null;
  /** The most that it may spend. */
  usd: number;
  /** Texts that start the system text and the first message, to keep one run out of another's cache. */
  marks?: { system: string; message: string };
  /** Its reason is a `Stop`. */
  signal: AbortSignal;
  brief(): Promise<string>;
  record(step: Step, report: Report): void;
  log(type: string, message: string): void;
  onCharge?(usd: number): void;
}

const stopOf = (error: unknown): Stop => (error instanceof Stop ? error : new Stop("failed", explain(error)));

class Attempt {
  readonly report: Report;
  readonly #engine: Engine;
  readonly #site: Site;
  readonly #job: Job;
  #workspace: Workspace | undefined;
  #shell: Shell = async () => {
    throw (
      (await this.#engine.sandboxFault()) ??
      new LorepinError("REFUSED", "This run has no shell.", { hint: "" })
    );
  };

  constructor(engine: Engine, site: Site, job: Job) {
    const { format, protocols } = job.plan;
    this.report = {
      ...blankReport(),
      model: engine.chat(job.plan).id,
      format,
      protocols: protocols.map(({ id }) => id),
    };
    this.#engine = engine;
    this.#site = site;
    this.#job = job;
  }

  /** Gives what stopped it, if anything did. */
  async run(): Promise<Stop | undefined> {
    let stop: Stop | undefined;
    const attempt = (work: Promise<void>): Promise<void> =>
      work.catch((error) => {
        if (stop) this.#engine.sayOnce(explain(error));
        stop ??= stopOf(error);
      });
    await attempt(this.#work());
    // Half-done work is kept too. The check comes afterwards, so that what it leaves is no part of the diff.
    await attempt(this.#commit());
    if (!stop) await attempt(this.#judge());
    await attempt(this.#leave());
    return stop;
  }

  async #work(): Promise<void> {
    const { plan, marks, id, purpose, usd, onCharge } = this.#job;
    const { agent, task } = plan;
    const { report } = this;
    const late = new AbortController();
    const timer = setTimeout(
      () => late.abort(new Stop("limit", `It reached its limit of ${agent.limits.seconds} s.`)),
      agent.limits.seconds * 1000,
    );
    using _ = { [Symbol.dispose]: () => clearTimeout(timer) };
    const signal = AbortSignal.any([this.#job.signal, late.signal]);
    const [brief, place] = await timed(
      report,
      "setup",
      async () => [await this.#job.brief(), await this.#enter(signal)] as const,
    );
    if (plan.isTidied) report.clarity = await timed(report, "clarity", () => this.#tidy(signal));
    const text = writeTask({ ...task, body: bodyAfter(task.body, report.clarity) }, plan.format);
    const { tools, system } = prefixOf(plan);
    const record = (step: Step): void => this.#job.record(step, report);
    record({ kind: "system", text: system.join("\n\n") });
    if (brief) record({ kind: "brief", text: brief });
    record({ kind: "task", text });
    const { spending, config } = this.#engine;
    const call = { task: purpose, run: id, taskType: task.type };
    const limit = { usd, dailyUsd: config.dispatch.dailyUsd };
    const meter = new Meter({
      chat: this.#engine.chat(plan),
      spending,
      call,
      limit,
      report,
      signal,
      onCharge,
    });
    const prefix = { tools, system: marks ? [marks.system, ...system] : system, isCached: plan.isCached };
    const opening = [marks?.message ?? "", brief, text].filter(Boolean);
    await converse({ agent, prefix, opening, meter, place, report, record });
  }

  async #enter(signal: AbortSignal): Promise<Workplace> {
    const [engine, { id, plan, base, branch, log }] = [this.#engine, this.#job];
    const { location, env, git } = engine.project;
    const own = plan.needsWorktree && base ? await this.#site.enter(id, base, branch) : undefined;
    this.#workspace = own;
    if (own && plan.needsSandbox && !(await engine.sandboxFault()))
      this.#shell = shellFor(policyFor(own, location, env, engine.readable), own.root, env);
    const whereTo = (tool: string) =>
      own && tool === "search" ? { cwd: own.root, env: own.env } : { cwd: location.root, env };
    return {
      root: own?.root ?? location.root,
      isOwn: own !== undefined,
      git: own?.git ?? git,
      dependencies: own?.dependencies ?? (await findDependencies(git, location.root)),
      shell: this.#shell,
      signal,
      log,
      lookUp: (tool, input) => engine.inTurn(() => engine.services.lookUp(tool, input, whereTo(tool))),
    };
  }

  #tidy(signal: AbortSignal): Promise<Clarity> {
    const [{ id, plan }, model] = [this.#job, this.#engine.tidier()];
    const call = {
      task: "clarity",
      provider: model.provider,
      model: model.id,
      run: id,
      taskType: plan.task.type,
    };
    const free = { atMost: 0, daily: 0 };
    return tidy(plan.task.body, model, {
      signal,
      report: (end) => this.#engine.spending.begin(call, free)({ ...end, costUsd: 0 }),
    });
  }

  async #commit(): Promise<void> {
    const { id, plan, branch } = this.#job;
    if (!this.#workspace) return;
    const { changes, leftOut } = await commitChanges(
      this.#workspace,
      `${plan.task.title}\n\nLorepin-Dispatch: ${id}\n`,
    );
    this.report.changes = changes && { ...changes, branch };
    this.report.leftOut = leftOut;
  }

  async #judge(): Promise<void> {
    const [{ plan, signal }, { report }] = [this.#job, this];
    signal.throwIfAborted();
    if (!report.answer && !report.changes)
      throw new Stop("failed", "The agent said nothing and changed nothing.");
    if (!plan.check) return;
    const command = { text: plan.check, seconds: plan.agent.limits.seconds, signal, input: report.answer };
    report.check = { command: plan.check, ...(await timed(report, "check", () => this.#shell(command))) };
    if (!report.check.passed) throw new Stop("check_failed", `The check failed (${report.check.ending}).`);
  }

  async #leave(): Promise<void> {
    const [{ id, plan, branch }, { changes }] = [this.#job, this.report];
    if (plan.needsWorktree)
      await this.#site.leave(id, branch && changes ? { branch, commit: changes.commit } : undefined);
    this.#engine.spending.notePhases(id, this.report.phases);
  }
}

/** Whatever goes wrong is in the report. */
export async function attempt(
  engine: Engine,
  site: Site,
  job: Job,
): Promise<{ report: Report; stop?: Stop }> {
  const own = new Attempt(engine, site, job);
  const stop = await own.run();
  return { report: { ...own.report, outcome: stop?.outcome ?? "done", reason: stop?.message ?? null }, stop };
}
