// Refreshes a project's index, syncs it, and runs its automations' tasks. Each method returns when it should be called again.

import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { AUTOMATION_SOURCE, environmentFile, waitingTasks } from "@lorepin/automations/internal";
import { type Env, loadSettings, type Project, refusal } from "@lorepin/core-store";
import { ifExists, localTime, userConfigFolder } from "@lorepin/core-store/internal";
import { Roster } from "@lorepin/dispatch-engine";
import { dispatchSettings } from "@lorepin/dispatch-engine/internal";
import { BACKGROUND_SYNC, syncsInBackground } from "@lorepin/import-export/internal";
import { currentBackOff } from "@lorepin/llm/internal";
import { type DaemonContext, NEVER, RETRY_MS, type SubprocessQueue } from "./context.ts";
import type { JobTracker } from "./jobs.ts";

const INDEX_EVERY_MS = 60_000;
const SYNC_EVERY_MS = 300_000;
/** The wait before tasks that stayed queued, for lack of a key or of budget, are tried again. */
const TASKS_AGAIN_MS = 600_000;

/** Returns a notice if the account is out of money, unless the user's settings (and so perhaps the key) changed since. */
function spendCapNotice(env: Env): string | undefined {
  const backOff = currentBackOff(env, "anthropic");
  if (backOff?.outcome !== "unpaid") return undefined;
  const isChanged = [join(userConfigFolder(env), "config.json"), environmentFile(env)].some(
    (file) => (ifExists(() => statSync(file).mtimeMs) ?? 0) > backOff.failedAt,
  );
  if (isChanged) return undefined;
  return `${backOff.reason} Tasks stay queued until ${localTime(backOff.until)}; \`lorepin dispatch run --all\` tries now.`;
}

/** Returns those of the agents that run in Claude Code or Codex, which the API's spend cap does not concern. */
function agentsInClients({ location, env }: Project, names: string[], usualRunner: string): string[] {
  const roster = new Roster(location, env);
  return roster.names.filter(
    (name) => names.includes(name) && (roster.get(name).runner ?? usualRunner) !== "api",
  );
}

export class BackgroundJobs {
  readonly #context: DaemonContext;
  readonly #jobs: JobTracker;
  #indexed = { position: -1, nextAt: 0 };
  #tried = { tasks: new Set<string>(), nextAt: 0 };
  #syncAt = 0;

  constructor(context: DaemonContext, jobs: JobTracker) {
    this.#context = context;
    this.#jobs = jobs;
  }

  /** Makes all jobs due, since the cause of stuck tasks may have been fixed, or the clock put back. */
  reconfigure(): void {
    this.#tried.nextAt = 0;
    this.#indexed.nextAt = 0;
    this.#syncAt = 0;
  }

  /** Only the user's own config can turn on spending in the background. */
  async runTasks(project: Project): Promise<number> {
    const waiting = waitingTasks(project);
    if (waiting.length === 0) {
      for (const name of ["tasks", "spend cap"]) this.#jobs.setError(name);
      return NEVER;
    }
    const { background, runner } = await loadSettings(dispatchSettings, undefined, project.env);
    if (!background) return NEVER;
    if (this.#jobs.running.has("tasks")) return Date.now() + RETRY_MS;
    if (waiting.some(({ id }) => !this.#tried.tasks.has(id)) || this.#tried.nextAt <= Date.now()) {
      this.#tried = { tasks: new Set(waiting.map(({ id }) => id)), nextAt: Date.now() + TASKS_AGAIN_MS };
      const notice = spendCapNotice(project.env);
      const agents = waiting.map(({ agent }) => agent);
      const free = notice ? agentsInClients(project, agents, runner) : agents;
      this.#jobs.setError("spend cap", agents.every((it) => free.includes(it)) ? undefined : notice);
      const args = ["dispatch", "run", "--all", "--source", AUTOMATION_SOURCE];
      const commands = notice ? free.map((agent) => [...args, `--agent=${agent}`]) : [args];
      this.#begin("tasks", this.#context.dispatching, project, commands);
    }
    return this.#tried.nextAt;
  }

  /** Refreshes the index after new events, but only if the project has an index already. */
  index(project: Project): number {
    const position = project.events.position();
    const hasIndex = (): boolean =>
      readdirSync(project.location.dataDir).some((name) => /^index-\d+\.db$/.test(name));
    if (position === this.#indexed.position || !hasIndex()) return NEVER;
    if (this.#indexed.nextAt > Date.now() || this.#jobs.running.has("index"))
      return Math.max(this.#indexed.nextAt, Date.now() + RETRY_MS);
    this.#indexed = { position, nextAt: Date.now() + INDEX_EVERY_MS };
    this.#begin("index", this.#context.indexing, project, [["index"]]);
    return NEVER;
  }

  async sync(project: Project): Promise<number> {
    if (Date.now() < this.#syncAt) return this.#syncAt;
    if (!(await syncsInBackground(project))) {
      this.#jobs.setError("sync");
      return NEVER;
    }
    this.#syncAt = Date.now() + SYNC_EVERY_MS;
    this.#begin("sync", this.#context.syncing, project, [BACKGROUND_SYNC]);
    return this.#syncAt;
  }

  /** A command that fails does not keep the next one from running. */
  #begin(name: string, queue: SubprocessQueue, { location }: Project, commands: string[][]): void {
    this.#jobs.begin(name, async () => {
      let failure: Error | undefined;
      for (const args of commands) {
        const ended = await queue(location.root, args);
        if (ended?.isOk === false) failure ??= refusal(`\`lorepin ${args.join(" ")}\` failed:`, ended.output);
        else if (ended && name === "tasks") this.#context.log(`${location.root}: ${ended.output}`);
      }
      if (failure) throw failure;
    });
  }
}
