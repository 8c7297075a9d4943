// All of a user's projects, each with its keeper.
import { addAbortListener, setMaxListeners } from "node:events";
import { join } from "node:path";
import type { AutomationRun } from "@lorepin/automations";
import { environmentFile } from "@lorepin/automations/internal";
import { type Env, explain, locate } from "@lorepin/core-store";
import {
  fileStamp,
  isInitialized,
  storeStamp,
  trustStamp,
  userConfigFolder,
  userStoreFile,
} from "@lorepin/core-store/internal";
import { knownProjects } from "@lorepin/project-state";
import { Chores } from "./chores.ts";
import { Errands } from "./errands.ts";
import type { Household } from "./household.ts";
import { briefly } from "./jobs.ts";
import { Keeper } from "./keeper.ts";
import type { Log } from "./log.ts";
import type { Program } from "./program.ts";

/** How often the list is read even if it has not changed: a project's drive may have come back. */
const REGISTRY_MS = 60_000;
/** How long runs that are under way may go on, once the daemon is told to stop. */
const GRACE_MS = 5000;

export class Projects implements AsyncDisposable {
  readonly #house: Household;
  readonly #errands: Errands;
  readonly #keepers = new Map<string, Keeper>();
  readonly #cut = new AbortController();
  readonly #leaving = new Set<Promise<void>>();
  readonly #closing = new AbortController();
  #registry = { stamp: "", readAt: 0, trust: "" };
  readonly #clock = { seenAt: 0, setBacks: 0 };
  #fault: string | undefined;

  constructor(
    program: Program,
    options: {
      env: Env;
      log: Log;
      isOnce: boolean;
      stop: AbortSignal;
      onRun?(root: string, run: AutomationRun): void;
    },
  ) {
    const { env, log, isOnce, stop, onRun } = options;
    const [cut, closing] = [this.#cut.signal, this.#closing.signal];
    setMaxListeners(0, cut, closing);
    addAbortListener(stop, () => this.#closing.abort());
    const [indexing, dispatching] = [new Chores(program, env, closing), new Chores(program, env, closing)];
    const tell = (root: string, run: AutomationRun): void => {
      log(`${root}: ${run.automation} ${run.outcome} (${run.event.type})`);
      onRun?.(root, run);
    };
    this.#house = { env, log, isOnce, indexing, dispatching, closing, cut, onRun: tell };
    this.#errands = new Errands(this.#house, new Chores(program, env, closing));
  }

  get count(): number {
    return this.#keepers.size;
  }

  /** How many jobs have been begun in all. */
  get begun(): number {
    return [...this.#keepers.values()].reduce((sum, { jobs }) => sum + jobs.begun, 0);
  }

  get jobs(): Promise<void>[] {
    const own = [...this.#keepers.values()].flatMap(({ jobs, visiting }) => [
      ...jobs.running.values(),
      ...(visiting ? [visiting] : []),
    ]);
    return [...own, ...this.#errands.jobs.running.values()];
  }

  /** By the project's root. */
  get faults(): Record<string, string> {
    const own = [...this.#keepers].flatMap(
      ([
        root,
        {
          jobs: { faults },
        },
      ]) => (faults.size > 0 ? [[root, [...faults.values()].join(" ")]] : []),
    );
    return {
      ...Object.fromEntries(own),
      ...(this.#fault && { [userStoreFile(this.#house.env)]: this.#fault }),
    };
  }

  /** Looks at each project in turn, and starts what is due. It does not wait for that. */
  async tick(withGit: boolean): Promise<void> {
    const { env } = this.#house;
    this.#readRegistry();
    const user = [
      this.#clockSetting(),
      this.#registry.trust,
      ...[join(userConfigFolder(env), "config.json"), environmentFile(env)].map(fileStamp),
    ].join();
    this.#errands.tick(user);
    for (const keeper of this.#keepers.values()) {
      if (this.#closing.signal.aborted) return;
      const before = keeper.visiting;
      keeper.tick(user, withGit);
      if (keeper.visiting && !before) await briefly(keeper.visiting);
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#closing.abort();
    using _ = setTimeout(() => this.#cut.abort(), GRACE_MS);
    await Promise.all([
      ...this.#leaving,
      ...this.#errands.jobs.running.values(),
      ...[...this.#keepers.values()].map((keeper) => keeper.close()),
    ]);
  }

  /** Changes when the clock is put back, after which all that was planned by it would come late. */
  #clockSetting(): number {
    if (Date.now() < this.#clock.seenAt) this.#clock.setBacks++;
    this.#clock.seenAt = Date.now();
    return this.#clock.setBacks;
  }

  #readRegistry(): void {
    const { env, log } = this.#house;
    const stamp = storeStamp(userStoreFile(env));
    if (stamp === this.#registry.stamp && Math.abs(Date.now() - this.#registry.readAt) < REGISTRY_MS) return;
    Object.assign(this.#registry, { stamp, readAt: Date.now() });
    try {
      this.#registry.trust = trustStamp(env);
      this.#keep(knownProjects(env).flatMap(({ root, missing }) => (missing ? [] : root)));
      this.#fault = undefined;
    } catch (error) {
      if (explain(error) !== this.#fault) log(explain(error));
      this.#fault = explain(error);
    }
  }

  #keep(roots: string[]): void {
    for (const [root, keeper] of this.#keepers) {
      if (roots.includes(root)) continue;
      this.#keepers.delete(root);
      const left: Promise<void> = keeper.close().then(() => void this.#leaving.delete(left));
      this.#leaving.add(left);
    }
    for (const root of roots.filter((it) => !this.#keepers.has(it))) {
      try {
        const location = locate(root);
        if (location?.root === root && isInitialized(location))
          this.#keepers.set(root, new Keeper(location, this.#house));
      } catch (error) {
        this.#house.log(`${root}: ${explain(error)}`);
      }
    }
  }
}
