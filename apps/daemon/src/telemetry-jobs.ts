// Shares telemetry and exports usage totals, which belong to no project. Both are off unless the user turns them on.

import { withUserEnvironment } from "@lorepin/automations/internal";
import { loadSettings } from "@lorepin/core-store";
import { homeFolder } from "@lorepin/core-store/internal";
import { ifSharing, usageSettings } from "@lorepin/telemetry/internal";
import type { DaemonContext, SubprocessQueue } from "./context.ts";
import { JobTracker } from "./jobs.ts";
import { createSubprocessQueue } from "./subprocess-queue.ts";

const CHECK_MS = 60_000;
const EXPORT_MS = 15 * 60_000;

const hasPassed = (since: number, ms: number): boolean => Math.abs(Date.now() - since) >= ms;

export class TelemetryJobs {
  readonly jobs: JobTracker;
  readonly #context: DaemonContext;
  readonly #queue: SubprocessQueue;
  #checked = { at: 0, stamp: "" };
  #exported = { at: 0, endpoint: "" };

  constructor(context: DaemonContext) {
    this.jobs = new JobTracker("Telemetry", context);
    this.#context = context;
    this.#queue = createSubprocessQueue(context);
  }

  /** `stamp` changes with the user's config. */
  tick(stamp: string): void {
    if (
      this.jobs.running.size > 0 ||
      (stamp === this.#checked.stamp && !hasPassed(this.#checked.at, CHECK_MS))
    )
      return;
    this.#checked = { at: Date.now(), stamp };
    this.jobs.begin("check", () => Promise.all([this.#share(), this.#export()]));
  }

  async #share(): Promise<void> {
    const env = withUserEnvironment(this.#context.env);
    if (await ifSharing(env, (outbox) => outbox.isDue())) await this.#run(["telemetry", "sync", "--daily"]);
  }

  async #export(): Promise<void> {
    const endpoint = (await loadSettings(usageSettings, undefined, this.#context.env)).otlpEndpoint;
    if (!endpoint || (endpoint === this.#exported.endpoint && !hasPassed(this.#exported.at, EXPORT_MS)))
      return;
    this.#exported = { at: Date.now(), endpoint };
    await this.#run(["usage", "otel"]);
  }

  /** A failure is only logged. It does not show in the daemon's status, since no other work depends on these. */
  async #run(args: string[]): Promise<void> {
    const result = await this.#queue(homeFolder(this.#context.env), args);
    if (result) this.jobs.setError(args.join(" "), result.isOk ? undefined : result.output.trim());
  }
}
