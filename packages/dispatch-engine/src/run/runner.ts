// Takes tasks from the queue and runs them.

import { explain, redact } from "@lorepin/core-store";
import { agentBranch, currentPause, oneLine, toLorepinError } from "@lorepin/core-store/internal";
import { withLedger } from "@lorepin/llm/internal";
import type { WorktreeManager } from "../isolation/worktree-manager.ts";
import { Protocols } from "../protocols/registry.ts";
import { Leases } from "../queue/leases.ts";
import type { RunReport } from "../queue/report.ts";
import type { Task } from "../queue/task.ts";
import { addStep } from "../queue/transcript.ts";
import { deleteBranch } from "../review/close.ts";
import { runAttempt } from "./attempt.ts";
import type { DispatchEngine } from "./engine.ts";
import type { AttemptJob } from "./job.ts";
import type { RunOverrides } from "./plan.ts";
import { progressLine } from "./progress.ts";
import { asInterruption, RunStopped } from "./stop.ts";

/** The lease can be long, since it only matters for a runner that hangs. One that dies loses its leases at once. */
const LEASE_MS = 300_000;
const WATCH_MS = 500;
const RENEW_MS = 30_000;
/** The runner stops after this many in a row, so that a problem with the account or the model does not fail every task. */
const MAX_MODEL_FAILURES = 3;

export interface DrainedQueue {
  tasks: Task[];
  /** For each reason, the tasks that stay queued because of it. */
  skipped: Map<string, string[]>;
  /** Why it ended before the queue was empty. */
  halt: string | undefined;
}

interface TaskRunnerOptions {
  overrides: RunOverrides;
  signal: AbortSignal;
  progress(line: string): void;
}

export class TaskRunner {
  readonly #engine: DispatchEngine;
  readonly #worktrees: WorktreeManager;
  readonly #options: TaskRunnerOptions;
  readonly #interruption: AbortSignal;
  readonly #leases: Leases;
  #modelFailures = 0;
  #halt: string | undefined;

  constructor(engine: DispatchEngine, worktrees: WorktreeManager, options: TaskRunnerOptions) {
    this.#engine = engine;
    this.#worktrees = worktrees;
    this.#options = options;
    this.#interruption = asInterruption(options.signal, "Its runner was told to stop.");
    this.#leases = new Leases(engine.project);
  }

  /** Returns `undefined` if another runner has claimed the task. Throws if it cannot be run, and it then stays queued. */
  async run(task: Task): Promise<Task | undefined> {
    const plan = this.#engine.plan(task, this.#options.overrides);
    await this.#engine.requireRunnable(plan);
    const { base, isHere } = await this.#engine.startOf(plan, task.branch);
    const { run: last } = task;
    // A killed run never releases the money that it reserved, so it is released here.
    if (last?.outcome === "interrupted") withLedger(this.#engine.context.env, (it) => it.abandon(last.id));
    const client = await this.#engine.clientOf(plan);
    if (client) this.#engine.notifyOnce(`Running with ${client.description}.`);
    if (base && isHere) await this.#engine.warnIfUncommitted();
    const id = this.#leases.claim(task.id, {
      name: "Lorepin",
      leaseMs: LEASE_MS,
      runner: this.#worktrees.runner,
    });
    if (!id) return undefined;
    this.#showProgress(task, `Started: ${task.title}`);
    const lost = new AbortController();
    const brief = (): Promise<string> => this.#engine.brief(isHere ? null : task.branch);
    using _ = this.#watch(id, lost);
    const job = this.#jobFor(task, { id, plan, base, brief }, lost);
    const { report, stop } = await runAttempt(this.#engine, this.#worktrees, job);
    this.#showProgress(task, report.reason ?? "Done.");
    this.#modelFailures = report.outcome === "model_failed" ? this.#modelFailures + 1 : 0;
    if (stop?.kind === "outage" || this.#modelFailures >= MAX_MODEL_FAILURES)
      this.#halt ??= report.reason ?? undefined;
    return this.#finish(task, id, report);
  }

  /** Runs what is queued, and what joins the queue meanwhile. */
  async drain(filter: { agent?: string; source?: string }, concurrency: number): Promise<DrainedQueue> {
    const [tasks, skipped, seen]: [Task[], DrainedQueue["skipped"], string[]] = [[], new Map(), []];
    const work = async (): Promise<void> => {
      while (!this.#halt && !this.#options.signal.aborted) {
        if (currentPause(this.#engine.project.store)) this.#halt = "Lorepin was paused.";
        this.#leases.expire();
        const task = this.#halt ? undefined : this.#leases.queue.next({ ...filter, except: seen });
        if (!task) return;
        seen.push(task.id);
        try {
          const ended = await this.run(task);
          if (ended) tasks.push(ended);
          // Another runner claimed it. If that one dies, this one may take the task later.
          else seen.splice(seen.indexOf(task.id), 1);
        } catch (error) {
          skipped.set(explain(error), [...(skipped.get(explain(error)) ?? []), task.id]);
        }
      }
    };
    const halt = (error: unknown): void => {
      this.#halt ??= toLorepinError(error).message;
    };
    await Promise.all(Array.from({ length: concurrency }, () => work().catch(halt)));
    return { tasks, skipped, halt: this.#halt };
  }

  async #finish(task: Task, id: string, report: RunReport): Promise<Task> {
    const { project } = this.#engine;
    this.#leases.finish(id, report);
    if (report.turns > 0) new Protocols(project.store).countUse(report.protocols, id);
    const run = this.#leases.findRun(id);
    // The task's latest run may be a newer one, begun by another runner.
    if (run) return { ...this.#leases.queue.find(task.id), run };
    // It was cancelled and removed meanwhile.
    if (report.changes) await deleteBranch(project, report.changes);
    return { ...task, status: "cancelled", run: null };
  }

  #showProgress({ id }: Task, text: string): void {
    this.#options.progress(`${id}  ${oneLine(redact(text))}`);
  }

  #jobFor(
    task: Task,
    given: Pick<AttemptJob, "id" | "plan" | "base" | "brief">,
    lost: AbortController,
  ): AttemptJob {
    const { project } = this.#engine;
    const { id, branch } = task;
    return {
      ...given,
      purpose: "dispatch",
      branch: agentBranch(given.id),
      usd: given.plan.agent.limits.usd,
      signal: AbortSignal.any([lost.signal, this.#interruption]),
      record: (step, report) => {
        addStep(project.store, given.id, step);
        this.#renew(given.id, lost, report);
        const line = progressLine(step);
        if (line) this.#showProgress(task, line);
      },
      onCommit: (report) => void this.#leases.renew(given.id, LEASE_MS, report),
      log: (type, message) =>
        project.events.append({ type, message, branch, source: "log", data: { dispatch: id } }),
    };
  }

  #renew(run: string, lost: AbortController, report?: RunReport): void {
    if (this.#leases.renew(run, LEASE_MS, report)) return;
    const isCancelled = this.#leases.findRun(run)?.outcome !== "interrupted";
    lost.abort(
      isCancelled
        ? new RunStopped("cancelled", "It was cancelled.")
        : new RunStopped("interrupted", "Its lease lapsed."),
    );
  }

  /** Renews the lease, and stops the run as soon as it is cancelled or taken over. */
  #watch(run: string, lost: AbortController): Disposable {
    let renewedAt = performance.now();
    return setInterval(() => {
      try {
        if (this.#leases.isHeld(run) && performance.now() < renewedAt + RENEW_MS) return;
        this.#renew(run, lost);
        renewedAt = performance.now();
      } catch (error) {
        lost.abort(new RunStopped("interrupted", explain(error), "outage"));
      }
    }, WATCH_MS);
  }
}
