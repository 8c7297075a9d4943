// The store allows a task one open run, and only the holder of that run's lease can finish it.

import type { Project, Store } from "@lorepin/core-store";
import { redactedJson } from "../json-text.ts";
import { Queue } from "./queue.ts";
import { blankReport, type RunOutcome, type RunReport } from "./report.ts";
import { IS_OWN, selectRuns } from "./rows.ts";
import { isRunnerAlive } from "./runners.ts";
import type { TaskRun, TaskStatus } from "./task.ts";

/** A task fails once it has been abandoned this often, so that one which crashes its runner is not paid for all night. */
const MAX_ABANDONED = 3;

const STATUS_AFTER: Partial<Record<RunOutcome, TaskStatus>> = {
  done: "completed",
  cancelled: "cancelled",
  interrupted: "pending",
  postponed: "pending",
};

/** Who claims a task, and for how long. */
export interface LeaseHolder {
  name: string;
  leaseMs: number;
  /** The id of a Lorepin runner. If that process dies, its leases end at once. */
  runner?: string;
}

/** Hands tasks out under leases, which lapse unless they are renewed. */
export class Leases {
  readonly queue: Queue;
  readonly #store: Store;
  readonly #dataDir: string;

  /** Opens the leases and expires the lapsed ones, so that the tasks' statuses are current. */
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

  /** Returns the new run's id, or `undefined` if the task is not pending, as when another holder claimed it first. */
  claim(task: string, { name, leaseMs, runner }: LeaseHolder): string | undefined {
    return this.#store.transaction(() => {
      if (
        !this.#store.get(`SELECT 1 FROM dispatches WHERE id = ? AND status = 'pending' AND ${IS_OWN}`, task)
      )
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

  findRun(id: string): TaskRun | undefined {
    return selectRuns(this.#store, "id = ?", id)[0];
  }

  isHeld(run: string): boolean {
    return this.#store.get("SELECT 1 FROM dispatch_runs WHERE id = ? AND ended_at ISNULL", run) !== undefined;
  }

  isHeldOutside(run: string): boolean {
    const sql = "SELECT 1 FROM dispatch_runs WHERE id = ? AND ended_at ISNULL AND runner ISNULL";
    return this.#store.get(sql, run) !== undefined;
  }

  /** Returns false if the lease is lost. The report is stored too, so that the cost is known even after a kill. */
  renew(run: string, leaseMs: number, report?: RunReport): boolean {
    const sql =
      "UPDATE dispatch_runs SET lease_until = ?, report = coalesce(?, report) WHERE id = ? AND ended_at ISNULL";
    return this.#store.run(sql, Date.now() + leaseMs, report ? redactedJson(report) : null, run) === 1;
  }

  /** Ends a run. If the lease was lost, the figures and changes are still stored, but the outcome is not. */
  finish(run: string, report: RunReport): void {
    this.#store.transaction(() => {
      const isHeld = this.isHeld(run);
      const kept = isHeld ? report : { ...report, reason: this.findRun(run)?.reason ?? null };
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
  addRecoveredWork(run: string, work: Pick<RunReport, "changes" | "leftOut" | "keptIn">): void {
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
        // The update matches no row if the run was finished or renewed meanwhile.
        const mark =
          "UPDATE dispatch_runs SET report = json_set(report, '$.reason', ?) WHERE id = ? AND lease_until = ?";
        if (this.#store.run(mark, reason, id, until) === 1) this.#end(id, "interrupted", true);
      });
    }
  }

  #end(run: string, outcome: RunOutcome, isAbandoned = false): void {
    const sql =
      "UPDATE dispatch_runs SET ended_at = ?, lease_until = NULL, outcome = ? WHERE id = ? RETURNING dispatch";
    const [{ dispatch }] = this.#store.all(sql, Date.now(), outcome, run) as [{ dispatch: string }];
    const tally = "UPDATE dispatches SET abandoned = abandoned + 1 WHERE id = ? RETURNING abandoned";
    const [row] = isAbandoned ? this.#store.all<{ abandoned: number }>(tally, dispatch) : [];
    const isHopeless = (row?.abandoned ?? 0) >= MAX_ABANDONED;
    const status = isHopeless ? "failed" : (STATUS_AFTER[outcome] ?? "failed");
    this.queue.setStatus(dispatch, status);
    if (status !== "pending") this.queue.logEvent(status, dispatch);
  }
}
