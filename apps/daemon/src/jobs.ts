import { explain } from "@lorepin/core-store";
import type { DaemonContext } from "./context.ts";

const WAIT_MS = 500;

/** Waits half a second at most. So projects do not all start work at once, and a slow one does not block the rest. */
export async function waitBriefly(work: Promise<void> | undefined): Promise<void> {
  const timeout = Promise.withResolvers<void>();
  using _ = setTimeout(timeout.resolve, WAIT_MS);
  await Promise.race([work, timeout.promise]);
}

/** Tracks a project's running jobs and their last errors, by name. */
export class JobTracker {
  readonly running = new Map<string, Promise<void>>();
  readonly errors = new Map<string, string>();
  /** The number of jobs that have been started so far. */
  begun = 0;
  readonly #label: string;
  readonly #context: DaemonContext;

  constructor(label: string, context: DaemonContext) {
    this.#label = label;
    this.#context = context;
  }

  /** Starts a job, unless one of that name is running. If it fails, its error stays until it next succeeds. */
  begin(name: string, work: () => Promise<unknown>): void {
    if (this.running.has(name) || this.#context.signal.aborted) return;
    this.begun++;
    this.running.set(
      name,
      this.attempt(name, work).finally(() => this.running.delete(name)),
    );
  }

  attempt(name: string, work: () => Promise<unknown>): Promise<void> {
    return work().then(
      () => this.setError(name),
      (error) => this.setError(name, explain(error)),
    );
  }

  /** Sets or clears a job's error. Only a new error is logged, and errors during shutdown are ignored. */
  setError(name: string, error?: string): void {
    if (!error) return void this.errors.delete(name);
    if (this.#context.signal.aborted || error === this.errors.get(name)) return;
    this.#context.log(`${this.#label}: ${error}`);
    this.errors.set(name, error);
  }
}
