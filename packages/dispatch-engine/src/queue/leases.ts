// A task is run under a lease. The store allows a task one open run, and only the holder of that can finish it.

import type { Project, Store } from "@lorepin/core-store";
import { redactedJson } from "../json-text.ts";
import { blankReport, type Outcome, type Report } from "../run/report.ts";
import { Queue } from "./queue.ts";
import { selectRuns } from "./rows.ts";
import { isRunnerAlive } from "./runners.ts";
import type { TaskRun, TaskStatus } from "./task.ts";

/** A task that keeps killing its runner must not be paid for all night. */
const MAX_ABANDONED = 3;

const STATUS_AFTER: Partial<Record<Outcome, TaskStatus>> = {
  done: "completed",
  cancelled: "cancelled",
  interrupted: "pending",
  postponed: "pending",
};

export interface Holder {
  name: string;
  leaseMs: number;
  /** A process of Lorepin's own, whose death ends its leases at once. */
  runner?: string;
}

export class Leases {
  readonly queue: Queue;
  readonly #store: Store;
  readonly #dataDir: string;

  /** Lapsed ones end first, so that what is then shown or changed is true. */
  static upToDate(project: Project): Leases {
    const leases = new Leases(project);
    leases.expire();
    return leases;
  }

  constructor(project: Project) {
    this.queue = new Queue(project);
    this.#store = project.store;
    this.#dataDir = project.location.dataDir;
  }

  /** Gives the new run's id, or `undefined` if the task is not waiting, as when another was quicker. */
  claim(task: string, { name, leaseMs, runner }: Holder): string | undefined {
    return this.#store.transaction(() => {
      if (!this.#store.get("SELECT 1 FROM dispatches WHERE id = ? AND status = 'pending'", task))
        return undefined;
      const attempt = (this.queue.find(task).run?.attempt ?? 0) + 1;
      const [id, now] = [`${task}-${attempt}`, Date.now()];
      this.#store.run(
        `INSERT INTO dispatch_runs (id, dispatch, attempt, holder, runner, lease_until, started_at, report)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
        ...[id, task, attempt, name, runner ?? null, now + leaseMs, now, redactedJson(blankReport())],
      );
      this.queue.setStatus(task, "running");
      return id;
    });
  }

  run(id: string): TaskRun | undefined {
    return selectRuns(this.#store, "id = ?", id)[0];
  }

  isHeld(run: string): boolean {
    return this.#store.get("SELECT 1 FROM dispatch_runs WHERE id = ? AND ended_at ISNULL", run) !== undefined;
  }

  isHeldOutside(run: string): boolean {
    const sql = "SELECT 1 FROM dispatch_runs WHERE id = ? AND ended_at ISNULL AND runner ISNULL";
    return this.#store.get(sql, run) !== undefined;
  }

  /** False if the lease is lost. With a report, what has been spent is known even after a kill. */
  renew(run: string, leaseMs: number, report?: Report): boolean {
    const sql =
      "UPDATE dispatch_runs SET lease_until = ?, report = coalesce(?, report) WHERE id = ? AND ended_at ISNULL";
    return this.#store.run(sql, Date.now() + leaseMs, report ? redactedJson(report) : null, run) === 1;
  }

  /** A holder that has lost its lease leaves its figures and changes, but has no say in the outcome. */
  finish(run: string, report: Report): void {
    this.#store.transaction(() => {
      const isHeld = this.isHeld(run);
      const kept = isHeld ? report : { ...report, reason: this.run(run)?.reason ?? null };
      const sql = "UPDATE dispatch_runs SET report = ?, review = ? WHERE id = ?";
      this.#store.run(sql, redactedJson(kept), report.changes?.branch ? "open" : null, run);
      if (isHeld) this.#end(run, report.outcome ?? "failed");
    });
  }

  /** A runner's runs that have no changes under review. */
  unreviewedOf(runner: string): TaskRun[] {
    return selectRuns(this.#store, "runner = ? AND review ISNULL", runner);
  }

  /** Adds what a dead runner's agent left to its run. The outcome stays as it is. */
  keep(run: string, work: Pick<Report, "changes" | "leftOut" | "keptIn">): void {
    const { changes, leftOut, keptIn } = work;
    const sql = `UPDATE dispatch_runs SET review = ?2, report = json_set(report, '$.changes', ?1 -> 'changes',
      '$.leftOut', ?1 -> 'leftOut', '$.keptIn', ?1 -> 'keptIn') WHERE id = ?3`;
    this.#store.run(sql, redactedJson({ changes, leftOut, keptIn }), changes ? "open" : null, run);
  }

  /** Puts the tasks of dead runners and of lapsed leases back into the queue. */
  expire(): void {
    const sql = "SELECT id, runner, lease_until AS until FROM dispatch_runs WHERE ended_at ISNULL";
    const open = this.#store.all<{ id: string; runner: string | null; until: number }>(sql);
    for (const { id, runner, until } of open) {
      const isDead = runner !== null && !isRunnerAlive(this.#dataDir, runner);
      if (!isDead && until > Date.now()) continue;
      const reason = isDead ? "Its runner ended without finishing it." : "Its lease lapsed.";
      this.#store.transaction(() => {
        // Unless it was finished or renewed meanwhile.
        const mark =
          "UPDATE dispatch_runs SET report = json_set(report, '$.reason', ?) WHERE id = ? AND lease_until = ?";
        if (this.#store.run(mark, reason, id, until) === 1) this.#end(id, "interrupted", true);
      });
    }
  }

  #end(run: string, outcome: Outcome, isAbandoned = false): void {
    const sql =
      "UPDATE dispatch_runs SET ended_at = ?, lease_until = NULL, outcome = ? WHERE id = ? RETURNING dispatch";
    const [{ dispatch }] = this.#store.all(sql, Date.now(), outcome, run) as [{ dispatch: string }];
    const tally = "UPDATE dispatches SET abandoned = abandoned + 1 WHERE id = ? RETURNING abandoned";
    const [row] = isAbandoned ? this.#store.all<{ abandoned: number }>(tally, dispatch) : [];
    const isHopeless = (row?.abandoned ?? 0) >= MAX_ABANDONED;
    const status = isHopeless ? "failed" : (STATUS_AFTER[outcome] ?? "failed");
    this.queue.setStatus(dispatch, status);
    if (status !== "pending") this.queue.announce(status, dispatch);
  }
}
