// Takes tasks from the queue and runs them.

import { explain, redact } from "@lorepin/core-store";
import { agentBranch, currentPause, oneLine, toLorepinError } from "@lorepin/core-store/internal";
import { withLedger } from "@lorepin/llm/internal";
import type { Site } from "../isolation/site.ts";
import { Protocols } from "../protocols/registry.ts";
import { Leases } from "../queue/leases.ts";
import type { Task } from "../queue/task.ts";
import { addStep } from "../queue/transcript.ts";
import { deleteBranch } from "../review/close.ts";
import { attempt } from "./attempt.ts";
import type { Engine } from "./engine.ts";
import type { Job } from "./job.ts";
import type { Switches } from "./plan.ts";
import { progressLine } from "./progress.ts";
import type { Report } from "./report.ts";
import { asInterruption, Stop } from "./stop.ts";

/** Long, since it only matters for a runner that hangs: one that dies loses its leases at once. */
const LEASE_MS = 300_000;
const WATCH_MS = 500;
const RENEW_MS = 30_000;
/** So that a fault of the account or the model does not fail the whole queue. */
const MAX_MODEL_FAILURES = 3;

export interface Drained {
  tasks: Task[];
  /** For each reason, the tasks that stay queued because of it. */
  skipped: Map<string, string[]>;
  /** Why it ended before the queue was empty. */
  halt: string | undefined;
}

interface RunnerOptions {
  overrides: Switches;
  signal: AbortSignal;
  progress(line: string): void;
}

export class Runner {
  readonly #engine: Engine;
  readonly #site: Site;
  readonly #options: RunnerOptions;
  readonly #interruption: AbortSignal;
  readonly #leases: Leases;
  #modelFailures = 0;
  #halt: string | undefined;

  constructor(engine: Engine, site: Site, options: RunnerOptions) {
    this.#engine = engine;
    this.#site = site;
    this.#options = options;
    this.#interruption = asInterruption(options.signal, "Its runner was told to stop.");
    this.#leases = new Leases(engine.project);
  }

  /** Gives `undefined` if another has taken it. Throws if it cannot be run, and it then stays queued. */
  async run(task: Task): Promise<Task | undefined> {
    const plan = this.#engine.plan(task, this.#options.overrides);
    await this.#engine.check(plan);
    const { base, isHere } = await this.#engine.startOf(plan, task.branch);
    const { run: last } = task;
    // A killed run gives nothing back, so no call should wait for that.
    if (last?.outcome === "interrupted") withLedger(this.#engine.context.env, (it) => it.abandon(last.id));
    if (base && isHere) await this.#engine.warnIfUncommitted();
    const id = this.#leases.claim(task.id, { name: "Lorepin", leaseMs: LEASE_MS, runner: this.#site.runner });
    if (!id) return undefined;
    this.#showProgress(task, `Started: ${task.title}`);
    const lost = new AbortController();
    const brief = (): Promise<string> => this.#engine.brief(isHere ? null : task.branch);
    using _ = this.#watch(id, lost);
    const job = this.#jobFor(task, { id, plan, base, brief }, lost);
    const { report, stop } = await attempt(this.#engine, this.#site, job);
    this.#showProgress(task, report.reason ?? "Done.");
    this.#modelFailures = report.outcome === "model_failed" ? this.#modelFailures + 1 : 0;
    if (stop?.kind === "outage" || this.#modelFailures >= MAX_MODEL_FAILURES)
      this.#halt ??= report.reason ?? undefined;
    return this.#finish(task, id, report);
  }

  /** Runs what is queued, and what joins the queue meanwhile. */
  async drain(filter: { agent?: string; source?: string }, concurrency: number): Promise<Drained> {
    const [tasks, skipped, seen]: [Task[], Drained["skipped"], string[]] = [[], new Map(), []];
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
          // Should that other runner die, this one takes over.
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

  async #finish(task: Task, id: string, report: Report): Promise<Task> {
    const { project } = this.#engine;
    this.#leases.finish(id, report);
    if (report.turns > 0) new Protocols(project.store).countUse(report.protocols, id);
    const run = this.#leases.run(id);
    // Its own run and not the latest: another runner may have begun the next already.
    if (run) return { ...this.#leases.queue.find(task.id), run };
    // It was cancelled and removed meanwhile.
    if (report.changes) await deleteBranch(project, report.changes);
    return { ...task, status: "cancelled", run: null };
  }

  #showProgress({ id }: Task, text: string): void {
    this.#options.progress(`${id}  ${oneLine(redact(text))}`);
  }

  #jobFor(task: Task, given: Pick<Job, "id" | "plan" | "base" | "brief">, lost: AbortController): Job {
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

  #renew(run: string, lost: AbortController, report?: Report): void {
    if (this.#leases.renew(run, LEASE_MS, report)) return;
    const isCancelled = this.#leases.run(run)?.outcome !== "interrupted";
    lost.abort(
      isCancelled ? new Stop("cancelled", "It was cancelled.") : new Stop("interrupted", "Its lease lapsed."),
    );
  }

  /** Keeps the lease, and stops the run as soon as it is cancelled, taken over or interrupted. */
  #watch(run: string, lost: AbortController): Disposable {
    let renewedAt = performance.now();
    return setInterval(() => {
      try {
        if (this.#leases.isHeld(run) && performance.now() < renewedAt + RENEW_MS) return;
        this.#renew(run, lost);
        renewedAt = performance.now();
      } catch (error) {
        lost.abort(new Stop("interrupted", explain(error), "outage"));
      }
    }, WATCH_MS);
  }
}
