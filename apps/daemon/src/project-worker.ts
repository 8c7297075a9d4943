// Does the daemon's work for one project. While idle, it only compares file stamps, and opens no database.

import { addAbortListener } from "node:events";
import { join } from "node:path";
import type { CollectOptions } from "@lorepin/automations";
import {
  type AutomationRun,
  type AutomationSetup,
  collect,
  drain,
  readSetup,
  trustIn,
} from "@lorepin/automations";
import { probeServices, watchesFiles } from "@lorepin/automations/internal";
import { explain, type Location, type Project } from "@lorepin/core-store";
import { createGit, currentPause, fileStamp, storeStamp, watchWorktree } from "@lorepin/core-store/internal";
import { trackGit } from "@lorepin/git-tracker";
import { refsFingerprint } from "@lorepin/git-tracker/internal";
import { registerProject } from "@lorepin/project-state/internal";
import { openLorepin, STANDARD_FEATURES } from "@lorepin/sdk";
import { BackgroundJobs } from "./background-jobs.ts";
import { type DaemonContext, NEVER, RETRY_MS } from "./context.ts";
import { JobTracker, waitBriefly } from "./jobs.ts";

const GIT_MS = 60_000;
/** This is short, because waiting for a busy store blocks all other projects. */
const BUSY_MS = 2000;
/** These actions never wait, so running them concurrently would gain no time and cost memory. */
const STORE_ONLY_ACTIONS = ["write_event", "dispatch_agent"];
const REGISTER_EVERY_MS = 3_600_000;

export class ProjectWorker {
  readonly jobs: JobTracker;
  /** The running visit. A visit opens the project and starts whatever is due. */
  visiting: Promise<void> | undefined;
  readonly #location: Location;
  readonly #context: DaemonContext;
  readonly #background: BackgroundJobs;
  /** The last valid config. */
  #setup: AutomationSetup | undefined;
  #seen = { refs: "", store: "", config: "", user: "" };
  /** When each kind of work is next due. */
  readonly #at = { visit: 0, files: 0, probes: 0, registry: 0 };
  /** Set if automations could not run at the last visit. Files and probes are then due as soon as they can. */
  #wasIdle = true;
  #watching: { stop: AbortController; ended: Promise<void> } | undefined;

  constructor(location: Location, context: DaemonContext) {
    this.#location = location;
    this.#context = context;
    this.jobs = new JobTracker(location.root, context);
    this.#background = new BackgroundJobs(context, this.jobs);
  }

  /** Starts a visit if one is due. `user` changes with the user's config or trust, and when the clock is put back. */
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
    const config = fileStamp(join(location.root, ".lorepin", "config.json"));
    this.#seen = { refs, store: storeStamp(location.storeFile), config, user };
    if (this.#seen.config !== before.config || user !== before.user) this.#reconfigure();
    return (
      refs !== before.refs ||
      this.#seen.store !== before.store ||
      Date.now() >= Math.min(at.visit, at.files, at.probes)
    );
  }

  #fail(error: unknown): void {
    this.jobs.setError("project", explain(error));
    const later = Date.now() + RETRY_MS;
    Object.assign(this.#at, { visit: later, files: later, probes: later });
  }

  #reconfigure(): void {
    Object.assign(this.#at, { files: 0, probes: 0 });
    this.#background.reconfigure();
    try {
      this.#setup = readSetup(this.#location, this.#context.env);
      this.jobs.setError("config");
    } catch (error) {
      const fallback = this.#setup ? " The last good config stays in force." : "";
      this.jobs.setError("config", explain(error) + fallback);
    }
  }

  /** Opens the project for the length of `work`. `signal` ends its git processes. */
  async #withProject<T>(work: (project: Project) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const { env } = this.#context;
    const lorepin = await openLorepin({ cwd: this.#location.root, env, features: STANDARD_FEATURES });
    using project = lorepin.openProject({ busyTimeoutMs: BUSY_MS, signal });
    // SQLite's cache is kept small, since fifty projects may be open at once.
    project.store.run("PRAGMA cache_size = -256");
    return await work(project);
  }

  async #visitNow(): Promise<void> {
    const gitLimit = new AbortController();
    using _timer = setTimeout(() => gitLimit.abort(), GIT_MS);
    using _listener = addAbortListener(this.#context.signal, () => gitLimit.abort());
    await this.#withProject((project) => this.#visit(project), gitLimit.signal);
    this.jobs.setError("project");
  }

  async #visit(project: Project): Promise<void> {
    const [at, now, isPaused] = [this.#at, Date.now(), currentPause(project.store) !== undefined];
    const due = { files: at.files <= now || this.#wasIdle, probes: at.probes <= now || this.#wasIdle };
    Object.assign(at, { visit: NEVER }, due.files && { files: NEVER }, due.probes && { probes: NEVER });
    if (at.registry <= now) {
      registerProject(project);
      at.registry = now + REGISTER_EVERY_MS;
    }
    // An error here is only recorded, since schedules must fire even if git is broken.
    await this.jobs.attempt("git", () => trackGit(project));
    const trusted = isPaused ? undefined : this.#trusted(project);
    await this.#watchFiles(trusted !== undefined && watchesFiles(trusted.setup) && !this.#context.isOnce);
    if (trusted) await this.#runAutomations(trusted, due.files);
    if (trusted && due.probes && trusted.setup.services.length > 0) this.#probe(trusted);
    this.#wasIdle = !trusted;
    const tasksAt = trusted ? await this.#background.runTasks(project) : NEVER;
    const syncAt = await this.#background.sync(project);
    at.visit = Math.min(at.visit, tasksAt, syncAt, isPaused ? NEVER : this.#background.index(project));
  }

  #trusted(project: Project): CollectOptions | undefined {
    const setup = this.#setup;
    if (!setup) return undefined;
    const since = trustIn(setup, this.#location, project.env);
    const hasWork = setup.automations.length + setup.services.length > 0;
    this.jobs.setError("trust", since instanceof Error && hasWork ? explain(since) : undefined);
    return since instanceof Error ? undefined : { project, setup, since };
  }

  async #runAutomations(trusted: CollectOptions, withFiles: boolean): Promise<void> {
    const [{ isOnce, signal, killSignal, log, onRun }, at] = [this.#context, this.#at];
    // With `--once`, schedules are checked only once, or a run that outlasts its period would never let the pass end.
    const only: CollectOptions["only"] = ({ trigger }) =>
      !isOnce || this.#wasIdle || trigger.type !== "schedule";
    const files = isOnce ? "now" : withFiles ? "still" : undefined;
    const { due, clockAt, filesAt, errors } = await collect({ ...trusted, only }, files);
    const soon = Date.now() + RETRY_MS;
    if (withFiles || errors.length > 0) this.jobs.setError("triggers", errors.join(" "));
    // Check again soon, since another process may have taken the due runs and may die.
    at.visit = Math.min(at.visit, clockAt, due.length > 0 ? soon : NEVER);
    at.files = Math.min(at.files, filesAt, errors.length > 0 || this.jobs.errors.has("watch") ? soon : NEVER);
    const options = {
      setup: trusted.setup,
      signal: killSignal,
      // Stop working through a backlog once the config has changed.
      isClosing: () => signal.aborted || this.#setup !== trusted.setup,
      onRun: (run: AutomationRun) => {
        log(`${this.#location.root}: ${run.automation} ${run.outcome} (${run.event.type})`);
        onRun?.(run);
      },
    };
    for (const automation of due) {
      const name = `automation ${automation.id}`;
      this.jobs.begin(name, () => this.#withProject((project) => drain({ ...options, project }, automation)));
      if (STORE_ONLY_ACTIONS.includes(automation.action.type)) await waitBriefly(this.jobs.running.get(name));
    }
  }

  #probe(trusted: CollectOptions): void {
    const { isOnce, signal } = this.#context;
    this.#at.probes = Date.now() + RETRY_MS;
    this.jobs.begin("probes", async () => {
      const next = await this.#withProject((project) =>
        probeServices({ ...trusted, project }, signal, isOnce),
      );
      this.#at.probes = isOnce ? NEVER : next;
    });
  }

  async #watchFiles(isWanted: boolean): Promise<void> {
    if (isWanted === (this.#watching !== undefined)) return;
    this.#watching?.stop.abort();
    await this.#watching?.ended;
    this.#watching = undefined;
    this.jobs.setError("watch");
    if (!isWanted) return;
    const [stop, location, { env }] = [new AbortController(), this.#location, this.#context];
    const onChange = (): void => {
      this.#at.files = 0;
    };
    const git = createGit(location.root, { env, signal: stop.signal });
    const ended = watchWorktree({ location, git, env }, onChange, stop.signal).catch((error) => {
      if (stop.signal.aborted) return;
      const problem = `Its files cannot be watched, and are looked at every ${RETRY_MS / 1000} s.`;
      this.jobs.setError("watch", `${problem} ${explain(error)}`);
      onChange();
    });
    this.#watching = { stop, ended };
  }
}
