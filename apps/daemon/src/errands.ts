// What the daemon does for the user rather than for a project. None of it happens unless their own config says so.

import { withUserEnvironment } from "@lorepin/automations/internal";
import { loadSettings } from "@lorepin/core-store";
import { homeFolder } from "@lorepin/core-store/internal";
import { ifSharing, usageSettings } from "@lorepin/telemetry/internal";
import type { Chores } from "./chores.ts";
import type { Household } from "./household.ts";
import { Jobs } from "./jobs.ts";

const LOOK_MS = 60_000;
const EXPORT_MS = 15 * 60_000;

const hasPassed = (since: number, ms: number): boolean => Math.abs(Date.now() - since) >= ms;

export class Errands {
  readonly jobs: Jobs;
  readonly #house: Household;
  readonly #chores: Chores;
  #looked = { at: 0, stamp: "" };
  #exported = { at: 0, endpoint: "" };

  constructor(house: Household, chores: Chores) {
    this.jobs = new Jobs("Telemetry", house);
    this.#house = house;
    this.#chores = chores;
  }

  /** `stamp` changes with the user's config. */
  tick(stamp: string): void {
    if (this.jobs.running.size > 0 || (stamp === this.#looked.stamp && !hasPassed(this.#looked.at, LOOK_MS)))
      return;
    this.#looked = { at: Date.now(), stamp };
    this.jobs.begin("look", () => Promise.all([this.#share(), this.#export()]));
  }

  async #share(): Promise<void> {
    const env = withUserEnvironment(this.#house.env);
    if (await ifSharing(env, (outbox) => outbox.isDue())) await this.#run(["telemetry", "sync", "--daily"]);
  }

  async #export(): Promise<void> {
    const endpoint = (await loadSettings(usageSettings, undefined, this.#house.env)).otlpEndpoint;
    if (!endpoint || (endpoint === this.#exported.endpoint && !hasPassed(this.#exported.at, EXPORT_MS)))
      return;
    this.#exported = { at: Date.now(), endpoint };
    await this.#run(["usage", "otel"]);
  }

  /** A failure is logged, and is no fault of the daemon's: no work depends on these. */
  async #run(args: string[]): Promise<void> {
    const result = await this.#chores.run(homeFolder(this.#house.env), args);
    if (result) this.jobs.note(args.join(" "), result.isOk ? undefined : result.output.trim());
  }
}
