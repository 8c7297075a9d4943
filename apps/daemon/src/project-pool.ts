// All of a user's projects, each with its worker.
import { addAbortListener, setMaxListeners } from "node:events";
import { join } from "node:path";
import { environmentFile } from "@lorepin/automations/internal";
import { explain, locate } from "@lorepin/core-store";
import {
  fileStamp,
  isInitialized,
  storeStamp,
  trustStamp,
  userConfigFolder,
  userStoreFile,
} from "@lorepin/core-store/internal";
import { knownProjects } from "@lorepin/project-state";
import type { DaemonContext, DaemonOptions, SubprocessQueue } from "./context.ts";
import { waitBriefly } from "./jobs.ts";
import { ProjectWorker } from "./project-worker.ts";
import { createSubprocessQueue } from "./subprocess-queue.ts";
import { TelemetryJobs } from "./telemetry-jobs.ts";

/** How often the list is read even if it has not changed: a project's drive may have come back. */
const REGISTRY_MS = 60_000;
/** How long runs that are under way may go on, once the daemon is told to stop. */
const GRACE_MS = 5000;

export class ProjectPool implements AsyncDisposable {
  readonly #context: DaemonContext;
  readonly #telemetry: TelemetryJobs;
  readonly #workers = new Map<string, ProjectWorker>();
  readonly #kill = new AbortController();
  readonly #closingWorkers = new Set<Promise<void>>();
  readonly #closing = new AbortController();
  #registry = { stamp: "", readAt: 0, trust: "" };
  readonly #clock = { seenAt: 0, setBacks: 0 };
  #registryError: string | undefined;

  constructor(options: DaemonOptions) {
    const [killSignal, signal] = [this.#kill.signal, this.#closing.signal];
    setMaxListeners(0, killSignal, signal);
    addAbortListener(options.signal, () => this.#closing.abort());
    const own = { ...options, signal, killSignal };
    const queue = (): SubprocessQueue => createSubprocessQueue(own);
    this.#context = { ...own, indexing: queue(), dispatching: queue(), syncing: queue() };
    this.#telemetry = new TelemetryJobs(this.#context);
  }

  get count(): number {
    return this.#workers.size;
  }

  /** The number of jobs that have been started so far. */
  get begun(): number {
    return [...this.#workers.values()].reduce((sum, { jobs }) => sum + jobs.begun, 0);
  }

  get jobs(): Promise<void>[] {
    const own = [...this.#workers.values()].flatMap(({ jobs, visiting }) => [
      ...jobs.running.values(),
      ...(visiting ? [visiting] : []),
    ]);
    return [...own, ...this.#telemetry.jobs.running.values()];
  }

  /** The current errors, by the project's root. */
  get errors(): Record<string, string> {
    const errors: Record<string, string> = {};
    for (const [root, { jobs }] of this.#workers)
      if (jobs.errors.size > 0) errors[root] = [...jobs.errors.values()].join(" ");
    if (this.#registryError) errors[userStoreFile(this.#context.env)] = this.#registryError;
    return errors;
  }

  /** Visits each project in turn and starts what is due, without waiting for it to finish. */
  async tick(withGit: boolean): Promise<void> {
    const { env } = this.#context;
    this.#readRegistry();
    const user = [
      this.#countClockSetBacks(),
      this.#registry.trust,
      ...[join(userConfigFolder(env), "config.json"), environmentFile(env)].map(fileStamp),
    ].join();
    this.#telemetry.tick(user);
    for (const worker of this.#workers.values()) {
      if (this.#closing.signal.aborted) return;
      const before = worker.visiting;
      worker.tick(user, withGit);
      if (worker.visiting && !before) await waitBriefly(worker.visiting);
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#closing.abort();
    using _ = setTimeout(() => this.#kill.abort(), GRACE_MS);
    await Promise.all([
      ...this.#closingWorkers,
      ...this.#telemetry.jobs.running.values(),
      ...[...this.#workers.values()].map((worker) => worker.close()),
    ]);
  }

  /** After the clock is put back, all planned times would come late. A new count makes the workers plan again. */
  #countClockSetBacks(): number {
    if (Date.now() < this.#clock.seenAt) this.#clock.setBacks++;
    this.#clock.seenAt = Date.now();
    return this.#clock.setBacks;
  }

  #readRegistry(): void {
    const { env, log } = this.#context;
    const stamp = storeStamp(userStoreFile(env));
    if (stamp === this.#registry.stamp && Math.abs(Date.now() - this.#registry.readAt) < REGISTRY_MS) return;
    Object.assign(this.#registry, { stamp, readAt: Date.now() });
    try {
      this.#registry.trust = trustStamp(env);
      this.#syncWorkers(knownProjects(env).flatMap(({ root, missing }) => (missing ? [] : root)));
      this.#registryError = undefined;
    } catch (error) {
      if (explain(error) !== this.#registryError) log(explain(error));
      this.#registryError = explain(error);
    }
  }

  #syncWorkers(roots: string[]): void {
    for (const [root, worker] of this.#workers) {
      if (roots.includes(root)) continue;
      this.#workers.delete(root);
      const closed: Promise<void> = worker.close().then(() => void this.#closingWorkers.delete(closed));
      this.#closingWorkers.add(closed);
    }
    for (const root of roots.filter((it) => !this.#workers.has(it))) {
      try {
        const location = locate(root);
        if (location?.root === root && isInitialized(location))
          this.#workers.set(root, new ProjectWorker(location, this.#context));
      } catch (error) {
        this.#context.log(`${root}: ${explain(error)}`);
      }
    }
  }
}
