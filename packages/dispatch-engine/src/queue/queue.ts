import { randomBytes } from "node:crypto";
import { type Project, redact, refusal, type Store } from "@lorepin/core-store";
import { clip, conditions, oneLine, onlyMatch } from "@lorepin/core-store/internal";
import { PRIORITIES } from "@lorepin/project-state/internal";
import { redactedData } from "../json-text.ts";
import { dispatchSchema } from "../schema.ts";
import { deleteTask, IS_OWN, selectRuns, selectTasks } from "./rows.ts";
import type { Task, TaskRun, TaskSpec, TaskStatus } from "./task.ts";

/** What `Queue.create` takes. */
export type NewTask = TaskSpec & Pick<Task, "priority" | "branch">;

/** The filters that `Queue.list` takes. */
export interface TaskQuery {
  status?: TaskStatus;
  agent?: string;
  source?: string;
  /** Leaves out the tasks that another machine runs. */
  onlyOwn?: boolean;
  limit: number;
}

/** Returns the task, unless it waits for another machine to run it. */
export function refuseIfQueuedElsewhere(task: Task): Task {
  if (task.machine === null || task.status !== "pending") return task;
  throw refusal(
    `Task ${task.id} was queued in another clone, on ${oneLine(task.machine)}, and only that one runs it.`,
    `\`lorepin dispatch retry ${task.id}\` moves it here.`,
  );
}

/** A project's tasks. `Leases` hands them out. */
export class Queue {
  readonly #store: Store;
  readonly #events: Project["events"];

  constructor({ store, events }: Pick<Project, "store" | "events">) {
    store.use(dispatchSchema);
    this.#store = store;
    this.#events = events;
  }

  create({ title, agent, source, priority, branch, ...rest }: NewTask): Task {
    if (rest.check && redact(rest.check) !== rest.check)
      throw refusal(
        "The check seems to hold a secret, so it cannot be stored as it is.",
        "Put it into a script, or into the agent's config as its check.",
      );
    const data = rest.data && redactedData(rest.data);
    const details = JSON.stringify({ ...rest, body: redact(rest.body), data });
    return this.#store.transaction(() => {
      const id = this.#newId();
      this.#store.run(
        `INSERT INTO dispatches (id, status, priority, source, agent, title, branch, created_at, updated_at, details)
         VALUES (?1, 'pending', ?2, ?3, ?4, ?5, ?6, ?7, ?7, ?8)`,
        ...[id, PRIORITIES.indexOf(priority), source, agent, redact(title), branch, Date.now(), details],
      );
      return this.logEvent("created", id);
    });
  }

  /** Finds it by its id or by a unique prefix of that. Throws if there is no such match. */
  find(given: string): Task {
    const matches = selectTasks(this.#store, "id >= ?1 AND id < ?1 || 'g' LIMIT 6", given.toLowerCase());
    return onlyMatch(matches, { given, noun: "task", list: "dispatch" });
  }

  /** Lists the running tasks, then the pending ones in the order they will be taken, then the rest, newest first. */
  list({ status, agent, source, onlyOwn, limit }: TaskQuery): Task[] {
    const { sql, values } = conditions({ "status = ?": status, "agent = ?": agent, "source = ?": source });
    const order = `status != 'running', status != 'pending', iif(status = 'pending', -priority, -updated_at),
      iif(status = 'pending', seq, -seq)`;
    return selectTasks(
      this.#store,
      `${sql} AND ${onlyOwn ? IS_OWN : "true"} ORDER BY ${order} LIMIT ?`,
      ...values,
      limit,
    );
  }

  /** Returns the most urgent pending task. Among equals, that is the oldest. */
  next(filter: { agent?: string; source?: string; except?: string[] } = {}): Task | undefined {
    const { sql, values } = conditions({
      "status = ?": "pending",
      "agent = ?": filter.agent,
      "source = ?": filter.source,
      "id NOT IN (SELECT value FROM json_each(?))": JSON.stringify(filter.except ?? []),
    });
    return selectTasks(this.#store, `${sql} AND ${IS_OWN} ORDER BY priority DESC, seq LIMIT 1`, ...values)[0];
  }

  /** Returns a task's runs, oldest first. */
  runs(id: string): TaskRun[] {
    return selectRuns(this.#store, "dispatch = ? ORDER BY attempt", id);
  }

  /** Cancels a task. If it is running, its runner notices within a second and stops. */
  cancel(given: string): Task {
    return this.#store.transaction(() => {
      const { id, status } = this.find(given);
      if (status !== "pending" && status !== "running")
        throw refusal(`Task ${id} is ${status} already.`, "There is nothing to cancel.");
      this.#store.run(
        `UPDATE dispatch_runs SET ended_at = ?, lease_until = NULL, outcome = 'cancelled'
         WHERE dispatch = ? AND ended_at ISNULL`,
        Date.now(),
        id,
      );
      this.setStatus(id, "cancelled");
      return this.logEvent("cancelled", id);
    });
  }

  retry(given: string): Task {
    return this.#store.transaction(() => {
      const { id, machine } = this.findUnlessRunning(given);
      // A merge only sees that a task has a new owner if its status has changed too.
      if (machine !== null) this.setStatus(id, "cancelled");
      this.#store.run(
        "UPDATE dispatches SET abandoned = 0, owner = NULL, owner_host = NULL WHERE id = ?",
        id,
      );
      this.setStatus(id, "pending");
      return this.find(id);
    });
  }

  remove(given: string): void {
    this.#store.transaction(() => deleteTask(this.#store, this.findUnlessRunning(given).id));
  }

  /** Like `find`, but throws if the task is running. */
  findUnlessRunning(given: string): Task {
    const task = this.find(given);
    if (task.status !== "running") return task;
    throw refusal(
      `Task ${task.id} is running.`,
      `Wait for it, or run \`lorepin dispatch cancel ${task.id}\`.`,
    );
  }

  setStatus(id: string, status: TaskStatus): void {
    this.#store.run("UPDATE dispatches SET status = ?, updated_at = ? WHERE id = ?", status, Date.now(), id);
  }

  setReview(run: string, review: NonNullable<TaskRun["review"]>): void {
    this.#store.run("UPDATE dispatch_runs SET review = ? WHERE id = ?", review, run);
  }

  /** Logs the event `dispatch_<what>` for a task, and returns the task. */
  logEvent(what: string, id: string): Task {
    const task = this.find(id);
    const { title, agent, branch, run } = task;
    const result = (what === "completed" || what === "failed") && run && clip(run.reason ?? run.answer, 2000);
    const data = {
      dispatch: id,
      agent,
      ...(run?.outcome && { outcome: run.outcome }),
      ...(result && { result }),
    };
    const message = `${id} ${title}`;
    this.#events.append({ type: `dispatch_${what}`, message, branch, source: "lorepin", data });
    return task;
  }

  #newId(): string {
    const id = randomBytes(4).toString("hex");
    return this.#store.get("SELECT 1 FROM dispatches WHERE id = ?", id) ? this.#newId() : id;
  }
}
