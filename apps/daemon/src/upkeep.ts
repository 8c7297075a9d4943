// When a project's index is refreshed, and its automations' tasks are run. Each gives when it wants another look.

import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { AUTOMATION_SOURCE, environmentFile, waitingTasks } from "@lorepin/automations/internal";
import { type Env, loadSettings, type Project, refusal } from "@lorepin/core-store";
import { ifExists, localTime, userConfigFolder } from "@lorepin/core-store/internal";
import { dispatchSettings } from "@lorepin/dispatch-engine/internal";
import { currentBackOff } from "@lorepin/llm/internal";
import type { Chores } from "./chores.ts";
import { type Household, NEVER, RETRY_MS } from "./household.ts";
import type { Jobs } from "./jobs.ts";

const INDEX_EVERY_MS = 60_000;
/** For tasks that stayed queued, as for want of a key or of budget. */
const TASKS_AGAIN_MS = 600_000;

/** Why no task is begun, if the account is out of money. A later change to the user's settings may be a new key. */
function spendCapNotice(env: Env): string | undefined {
  const backOff = currentBackOff(env, "anthropic");
  if (backOff?.outcome !== "unpaid") return undefined;
  const isChanged = [join(userConfigFolder(env), "config.json"), environmentFile(env)].some(
    (file) => (ifExists(() => statSync(file).mtimeMs) ?? 0) > backOff.failedAt,
  );
  if (isChanged) return undefined;
  return `${backOff.reason} Tasks stay queued until ${localTime(backOff.until)}; \`lorepin dispatch run --all\` tries now.`;
}

export class Upkeep {
  readonly #house: Household;
  readonly #jobs: Jobs;
  #indexed = { position: -1, nextAt: 0 };
  #tried = { tasks: new Set<string>(), nextAt: 0 };

  constructor(house: Household, jobs: Jobs) {
    this.#house = house;
    this.#jobs = jobs;
  }

  /** What kept the tasks queued may have been mended, or the clock put back. */
  reconfigure(): void {
    this.#tried.nextAt = 0;
    this.#indexed.nextAt = 0;
  }

  /** Only the user's own config can turn on spending in the background. */
  async runTasks(project: Project): Promise<number> {
    const waiting = waitingTasks(project);
    if (waiting.length === 0) this.#jobs.note("tasks");
    if (waiting.length === 0 || !(await loadSettings(dispatchSettings, undefined, project.env)).background)
      return NEVER;
    if (this.#jobs.running.has("tasks")) return Date.now() + RETRY_MS;
    if (waiting.some((id) => !this.#tried.tasks.has(id)) || this.#tried.nextAt <= Date.now()) {
      this.#tried = { tasks: new Set(waiting), nextAt: Date.now() + TASKS_AGAIN_MS };
      const notice = spendCapNotice(project.env);
      const args = ["dispatch", "run", "--all", "--source", AUTOMATION_SOURCE];
      if (notice) this.#jobs.note("tasks", notice);
      else this.#begin("tasks", this.#house.dispatching, project, args);
    }
    return this.#tried.nextAt;
  }

  /** After commits and conversations, for a project whose code has been searched before. */
  index(project: Project): number {
    const position = project.events.position();
    const hasIndex = (): boolean =>
      readdirSync(project.location.dataDir).some((name) => /^index-\d+\.db$/.test(name));
    if (position === this.#indexed.position || !hasIndex()) return NEVER;
    if (this.#indexed.nextAt > Date.now() || this.#jobs.running.has("index"))
      return Math.max(this.#indexed.nextAt, Date.now() + RETRY_MS);
    this.#indexed = { position, nextAt: Date.now() + INDEX_EVERY_MS };
    this.#begin("index", this.#house.indexing, project, ["index"]);
    return NEVER;
  }

  #begin(name: string, chores: Chores, { location }: Project, args: string[]): void {
    this.#jobs.begin(name, async () => {
      const ended = await chores.run(location.root, args);
      if (ended?.isOk === false) throw refusal(`\`lorepin ${args.join(" ")}\` failed:`, ended.output);
      if (ended && name === "tasks") this.#house.log(`${location.root}: ${ended.output}`);
    });
  }
}
