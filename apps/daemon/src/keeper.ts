// Looks after one project.
import { readdirSync } from "node:fs";
import {
  collect,
  drain,
  type Look,
  probeAll,
  type Run,
  readSetup,
  type Setup,
  trustIn,
  watchesFiles,
} from "@lorepin/automations";
import {
  createGit,
  currentPause,
  type Env,
  explain,
  type Location,
  LorepinError,
  loadConfig,
  openProject,
  type Project,
  registerProject,
} from "@lorepin/core-store";
import { watchWorktree } from "@lorepin/core-store/watch";
import { refsFingerprint, trackGit } from "@lorepin/git-tracker";
import { handlers, SCHEMAS, SOURCE, waitingTasks } from "@lorepin/workflows/automations";
import type { Chores } from "./chores.ts";
import type { Log } from "./log.ts";
import { configStamp, storeStamp } from "./stamps.ts";

const NEVER = Number.POSITIVE_INFINITY;
/** After a fault, and how often files are looked at if they cannot be watched. */
const RETRY_MS = 15_000;
const INDEX_EVERY_MS = 60_000;
/** For tasks that stayed queued, as for want of a key or of budget. */
const TASKS_AGAIN_MS = 600_000;
const GIT_MS = 60_000;
/** A wait for a store holds up all other projects. */
const BUSY_MS = 2000;

/** What all projects share. */
export interface Household {
  env: Env;
  log: Log;
  indexing: Chores;
  dispatching: Chores;
  /** A single pass: it waits for no interval, and watches nothing. */
  isOnce: boolean;
  /** Cuts off what is under way. */
  signal: AbortSignal;
  isClosing(): boolean;
  onRun(root: string, run: Run): void;
}

export class Keeper {
  readonly location: Location;
  /** What is wrong, by what it is wrong with. */
  readonly faults = new Map<string, string>();
  /** What is under way, by name. */
  readonly jobs = new Map<string, Promise<void>>();
  begun = 0;
  readonly #house: Household;
  /** The last config that had no mistake. */
  #setup: Setup | undefined;
  #seen = { refs: "", store: "", config: "", user: "" };
  /** When each is due. */
  readonly #at = { visit: 0, files: 0, probes: 0, index: 0, tasks: 0, registry: 0 };
  /** Its automations could not run at the last look, so all is due once they can. */
  #isIdle = true;
  #indexed = -1;
  #triedTasks = "";
  #watching: { stop: AbortController; ended: Promise<void> } | undefined;

  constructor(location: Location, house: Household) {
    this.location = location;
    this.#house = house;
  }

  /** `user` changes with the user's config and trust. Git is only asked about with `withGit`. Never throws. */
  async tick(user: string, withGit: boolean): Promise<void> {
    const { location } = this;
    try {
      const refs = withGit ? refsFingerprint(location.commonDir) : this.#seen.refs;
      const [seen, before] = [
        { refs, store: storeStamp(location.storeFile), config: configStamp(location), user },
        this.#seen,
      ];
      const isReconfigured = seen.config !== before.config || user !== before.user;
      const isChanged = isReconfigured || refs !== before.refs || seen.store !== before.store;
      if (!isChanged && Date.now() < Math.min(this.#at.visit, this.#at.files, this.#at.probes)) return;
      this.#seen = seen;
      if (isReconfigured) this.#reconfigure();
      await this.#within((project) => this.#visit(project));
      this.#noteFault("project");
    } catch (error) {
      this.#noteFault("project", explain(error));
      const later = Date.now() + RETRY_MS;
      Object.assign(this.#at, { visit: later, files: later, probes: later });
    }
  }

  async close(): Promise<void> {
    await this.#watchFiles(false);
    await Promise.all(this.jobs.values());
  }

  #reconfigure(): void {
    Object.assign(this.#at, { files: 0, probes: 0, tasks: 0 });
    try {
      this.#setup = readSetup(this.location, this.#house.env);
      this.#noteFault("config");
    } catch (error) {
      this.#noteFault(
        "config",
        `${explain(error)}${this.#setup ? " The last good config stays in force." : ""}`,
      );
    }
  }

  async #within<T>(work: (project: Project) => Promise<T>, gitMs = GIT_MS): Promise<T> {
    const late = new AbortController();
    using _ = setTimeout(() => late.abort(), gitMs);
    const project = openProject(this.location, {
      env: this.#house.env,
      schemas: SCHEMAS,
      busyTimeoutMs: BUSY_MS,
      signal: late.signal,
    });
    try {
      return await work(project);
    } finally {
      project.store.close();
    }
  }

  async #visit(project: Project): Promise<void> {
    const [due, now, setup] = [{ ...this.#at }, Date.now(), this.#setup];
    Object.assign(this.#at, {
      visit: NEVER,
      ...(due.files <= now && { files: NEVER }),
      ...(due.probes <= now && { probes: NEVER }),
    });
    if (due.registry <= now) {
      registerProject(project);
      this.#at.registry = now + 3_600_000;
    }
    const since =
      setup && !currentPause(project.store) ? trustIn(setup, this.location, project.env) : undefined;
    const look = setup && since && !(since instanceof Error) ? { project, setup, since } : undefined;
    const hasWork = setup !== undefined && setup.automations.length + setup.services.length > 0;
    this.#noteFault("trust", since instanceof Error && hasWork ? explain(since) : undefined);
    // A schedule does not need git, and fires even if that is broken.
    await trackGit(project).then(
      () => this.#noteFault("git"),
      (error) => this.#noteFault("git", explain(error)),
    );
    await this.#watchFiles(look !== undefined && watchesFiles(look.setup) && !this.#house.isOnce);
    if (look) await this.#automate(look, { withFiles: due.files <= now, withProbes: due.probes <= now });
    else Object.assign(this.#at, { files: NEVER, probes: NEVER });
    this.#isIdle = !look;
    if (currentPause(project.store)) return;
    await this.#runTasks(project);
    this.#index(project);
  }

  async #automate(
    look: Look,
    { withFiles, withProbes }: { withFiles: boolean; withProbes: boolean },
  ): Promise<void> {
    const { isOnce, signal, onRun } = this.#house;
    // A backlog is not worked off under a config that is no longer the project's.
    const isClosing = (): boolean => this.#house.isClosing() || this.#setup !== look.setup;
    const files = withFiles || this.#isIdle || isOnce ? (isOnce ? "now" : "still") : undefined;
    const { due, clockAt, filesAt } = await collect(look, files);
    this.#at.visit = Math.min(this.#at.visit, clockAt);
    this.#at.files = Math.min(
      this.#at.files,
      filesAt,
      files && this.faults.has("watch") ? Date.now() + RETRY_MS : NEVER,
    );
    const shift = {
      setup: look.setup,
      handlers,
      signal,
      isClosing,
      onRun: (run: Run) => onRun(this.location.root, run),
    };
    for (const automation of due)
      this.#begin(`automation ${automation.id}`, () =>
        this.#within((project) => drain({ ...shift, project }, automation), 2 ** 31 - 1),
      );
    // Another process may have them, and may die.
    if (due.length > 0) this.#at.visit = Math.min(this.#at.visit, Date.now() + RETRY_MS);
    if ((withProbes || this.#isIdle) && look.setup.services.length > 0) {
      this.#begin("probes", async () => {
        this.#at.probes = Date.now() + RETRY_MS;
        const next = await this.#within((project) => probeAll({ ...look, project }, signal, isOnce));
        this.#at.probes = isOnce ? NEVER : next;
      });
    }
  }

  /** Only the user's own config can turn on spending in the background. */
  async #runTasks(project: Project): Promise<void> {
    const waiting = waitingTasks(project);
    if (waiting.length === 0) return this.#noteFault("tasks");
    if (this.jobs.has("tasks") || !(await loadConfig(undefined, project.env)).dispatch.background) return;
    if (waiting.some((id) => !this.#triedTasks.includes(id)) || this.#at.tasks <= Date.now()) {
      this.#triedTasks = waiting.join();
      this.#at.tasks = Date.now() + TASKS_AGAIN_MS;
      this.#begin("tasks", () =>
        this.#chore(this.#house.dispatching, ["dispatch", "run", "--all", "--source", SOURCE]),
      );
    }
    this.#at.visit = Math.min(this.#at.visit, this.#at.tasks);
  }

  /** After commits and conversations, for a project whose code has been searched before. */
  #index({ events }: Project): void {
    const position = events.position();
    if (
      position === this.#indexed ||
      !readdirSync(this.location.dataDir).some((name) => /^index-\d+\.db$/.test(name))
    )
      return;
    if (this.#at.index > Date.now() || this.jobs.has("index")) {
      this.#at.visit = Math.min(this.#at.visit, Math.max(this.#at.index, Date.now() + RETRY_MS));
      return;
    }
    this.#indexed = position;
    this.#at.index = Date.now() + INDEX_EVERY_MS;
    this.#begin("index", () => this.#chore(this.#house.indexing, ["index"]));
  }

  async #chore(chores: Chores, args: string[]): Promise<void> {
    const ended = await chores.run(this.location.root, args);
    if (ended?.isOk === false)
      throw new LorepinError("REFUSED", `\`lorepin ${args.join(" ")}\` failed:`, { hint: ended.output });
  }

  #begin(name: string, work: () => Promise<unknown>): void {
    if (this.jobs.has(name) || this.#house.isClosing()) return;
    this.begun++;
    const job = work().then(
      () => this.#noteFault(name),
      (error) => this.#noteFault(name, explain(error)),
    );
    this.jobs.set(
      name,
      job.finally(() => this.jobs.delete(name)),
    );
  }

  async #watchFiles(isWanted: boolean): Promise<void> {
    if (isWanted === (this.#watching !== undefined)) return;
    this.#watching?.stop.abort();
    await this.#watching?.ended;
    this.#watching = undefined;
    this.#noteFault("watch");
    if (!isWanted) return;
    const [stop, { root }] = [new AbortController(), this.location];
    const look = (): void => {
      this.#at.files = 0;
    };
    const ended = watchWorktree(root, createGit(root, { env: this.#house.env }), look, stop.signal).catch(
      (error) => {
        this.#noteFault(
          "watch",
          `Its files cannot be watched, and are looked at every ${RETRY_MS / 1000} s. ${explain(error)}`,
        );
        look();
      },
    );
    this.#watching = { stop, ended };
  }

  /** Each is logged when it begins, and not at every look. */
  #noteFault(subject: string, text?: string): void {
    if (text && text !== this.faults.get(subject)) this.#house.log(`${this.location.root}: ${text}`);
    if (text) this.faults.set(subject, text);
    else this.faults.delete(subject);
  }
}
