// Looks after one project.

import { addAbortListener } from "node:events";
import type { AutomationRun, AutomationSetup } from "@lorepin/automations";
import { collect, drain, readSetup, trustIn } from "@lorepin/automations";
import { type CollectOptions, probeAll, watchesFiles } from "@lorepin/automations/internal";
import { explain, type Location, type Project } from "@lorepin/core-store";
import { createGit, currentPause, storeStamp, watchWorktree } from "@lorepin/core-store/internal";
import { trackGit } from "@lorepin/git-tracker";
import { refsFingerprint } from "@lorepin/git-tracker/internal";
import { registerProject } from "@lorepin/project-state/internal";
import { openLorepin, STANDARD_FEATURES } from "@lorepin/sdk";
import { type Household, NEVER, RETRY_MS } from "./household.ts";
import { briefly, Jobs } from "./jobs.ts";
import { configStamp } from "./stamps.ts";
import { Upkeep } from "./upkeep.ts";

const GIT_MS = 60_000;
/** A wait for a store holds up all other projects. */
const BUSY_MS = 2000;
/** These wait for nothing, so to run them side by side gains no time and costs memory. */
const ONLY_IN_STORE = ["write_event", "dispatch_agent"];
const REGISTER_EVERY_MS = 3_600_000;

export class Keeper {
  readonly jobs: Jobs;
  /** The look at the project that is under way. */
  visiting: Promise<void> | undefined;
  readonly #location: Location;
  readonly #house: Household;
  readonly #upkeep: Upkeep;
  /** The last config that had no mistake. */
  #setup: AutomationSetup | undefined;
  #seen = { refs: "", store: "", config: "", user: "" };
  /** When each is due. */
  readonly #at = { visit: 0, files: 0, probes: 0, registry: 0 };
  /** Its automations could not run at the last look, so all is due once they can. */
  #wasIdle = true;
  #watching: { stop: AbortController; ended: Promise<void> } | undefined;

  constructor(location: Location, house: Household) {
    this.#location = location;
    this.#house = house;
    this.jobs = new Jobs(location.root, house);
    this.#upkeep = new Upkeep(house, this.jobs);
  }

  /** Begins a visit if there is a reason for one. `user` changes with the user's config, their trust, and a clock that is put back. */
  tick(user: string, withGit: boolean): void {
    try {
      if (this.visiting || !this.#isDue(user, withGit)) return;
      this.visiting = this.#visitNow()
        .catch((error) => this.#fail(error))
        .finally(() => {
          this.visiting = undefined;
        });
    } catch (error) {
      this.#fail(error);
    }
  }

  async close(): Promise<void> {
    await this.visiting;
    await this.#watchFiles(false);
    await Promise.all(this.jobs.running.values());
  }

  #isDue(user: string, withGit: boolean): boolean {
    const [location, before, at] = [this.#location, this.#seen, this.#at];
    const refs = withGit ? refsFingerprint(location.commonDir) : before.refs;
    this.#seen = { refs, store: storeStamp(location.storeFile), config: configStamp(location), user };
    if (this.#seen.config !== before.config || user !== before.user) this.#reconfigure();
    return (
      refs !== before.refs ||
      this.#seen.store !== before.store ||
      Date.now() >= Math.min(at.visit, at.files, at.probes)
    );
  }

  #fail(error: unknown): void {
    this.jobs.note("project", explain(error));
    const later = Date.now() + RETRY_MS;
    Object.assign(this.#at, { visit: later, files: later, probes: later });
  }

  #reconfigure(): void {
    Object.assign(this.#at, { files: 0, probes: 0 });
    this.#upkeep.reconfigure();
    try {
      this.#setup = readSetup(this.#location, this.#house.env);
      this.jobs.note("config");
    } catch (error) {
      this.jobs.note(
        "config",
        `${explain(error)}${this.#setup ? " The last good config stays in force." : ""}`,
      );
    }
  }

  /** `signal` ends its git. */
  async #within<T>(work: (project: Project) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const lorepin = await openLorepin({
      cwd: this.#location.root,
      env: this.#house.env,
      features: STANDARD_FEATURES,
    });
    const project = lorepin.openProject({ busyTimeoutMs: BUSY_MS, signal });
    try {
      // Fifty projects may be open at once.
      project.store.run("PRAGMA cache_size = -256");
      return await work(project);
    } finally {
      project.store.close();
    }
  }

  async #visitNow(): Promise<void> {
    const late = new AbortController();
    using _timer = setTimeout(() => late.abort(), GIT_MS);
    using _listener = addAbortListener(this.#house.closing, () => late.abort());
    await this.#within((project) => this.#visit(project), late.signal);
    this.jobs.note("project");
  }

  async #visit(project: Project): Promise<void> {
    const [at, now, isPaused] = [this.#at, Date.now(), currentPause(project.store) !== undefined];
    const due = { files: at.files <= now || this.#wasIdle, probes: at.probes <= now || this.#wasIdle };
    Object.assign(at, { visit: NEVER }, due.files && { files: NEVER }, due.probes && { probes: NEVER });
    if (at.registry <= now) {
      registerProject(project);
      at.registry = now + REGISTER_EVERY_MS;
    }
    // A schedule does not need git, and fires even if that is broken.
    await this.jobs.attempt("git", () => trackGit(project));
    const look = isPaused ? undefined : this.#trusted(project);
    await this.#watchFiles(look !== undefined && watchesFiles(look.setup) && !this.#house.isOnce);
    if (look) await this.#automate(look, due.files);
    if (look && due.probes && look.setup.services.length > 0) this.#probe(look);
    this.#wasIdle = !look;
    const tasksAt = look ? await this.#upkeep.runTasks(project) : NEVER;
    at.visit = Math.min(at.visit, tasksAt, isPaused ? NEVER : this.#upkeep.index(project));
  }

  #trusted(project: Project): CollectOptions | undefined {
    const setup = this.#setup;
    if (!setup) return undefined;
    const since = trustIn(setup, this.#location, project.env);
    const hasWork = setup.automations.length + setup.services.length > 0;
    this.jobs.note("trust", since instanceof Error && hasWork ? explain(since) : undefined);
    return since instanceof Error ? undefined : { project, setup, since };
  }

  async #automate(look: CollectOptions, withFiles: boolean): Promise<void> {
    const [{ isOnce, closing, cut, onRun }, at] = [this.#house, this.#at];
    // Or a run that outlasts its period would keep a single pass from ending.
    const only: CollectOptions["only"] = ({ trigger }) =>
      !isOnce || this.#wasIdle || trigger.type !== "schedule";
    const { due, clockAt, filesAt, faults } = await collect(
      { ...look, only },
      isOnce ? "now" : withFiles ? "still" : undefined,
    );
    const soon = Date.now() + RETRY_MS;
    if (withFiles || faults.length > 0) this.jobs.note("triggers", faults.join(" "));
    // Another process may have the runs that are due, and may die.
    at.visit = Math.min(at.visit, clockAt, due.length > 0 ? soon : NEVER);
    at.files = Math.min(at.files, filesAt, faults.length > 0 || this.jobs.faults.has("watch") ? soon : NEVER);
    const shift = {
      setup: look.setup,
      signal: cut,
      // A backlog is not worked off under a config that is no longer the project's.
      isClosing: () => closing.aborted || this.#setup !== look.setup,
      onRun: (run: AutomationRun) => onRun(this.#location.root, run),
    };
    for (const automation of due) {
      const name = `automation ${automation.id}`;
      this.jobs.begin(name, () => this.#within((project) => drain({ ...shift, project }, automation)));
      if (ONLY_IN_STORE.includes(automation.action.type)) await briefly(this.jobs.running.get(name));
    }
  }

  #probe(look: CollectOptions): void {
    const { isOnce, closing } = this.#house;
    this.#at.probes = Date.now() + RETRY_MS;
    this.jobs.begin("probes", async () => {
      const next = await this.#within((project) => probeAll({ ...look, project }, closing, isOnce));
      this.#at.probes = isOnce ? NEVER : next;
    });
  }

  async #watchFiles(isWanted: boolean): Promise<void> {
    if (isWanted === (this.#watching !== undefined)) return;
    this.#watching?.stop.abort();
    await this.#watching?.ended;
    this.#watching = undefined;
    this.jobs.note("watch");
    if (!isWanted) return;
    const [stop, { root }] = [new AbortController(), this.#location];
    const look = (): void => {
      this.#at.files = 0;
    };
    const git = createGit(root, { env: this.#house.env, signal: stop.signal });
    const ended = watchWorktree(root, git, look, stop.signal).catch((error) => {
      if (stop.signal.aborted) return;
      this.jobs.note(
        "watch",
        `Its files cannot be watched, and are looked at every ${RETRY_MS / 1000} s. ${explain(error)}`,
      );
      look();
    });
    this.#watching = { stop, ended };
  }
}
