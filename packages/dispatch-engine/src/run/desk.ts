// Where one attempt works: the checkout, or a worktree from its making to its removal.

import { isAbsolute } from "node:path";
import { explain, isLorepinError } from "@lorepin/core-store";
import type { Exclusion } from "@lorepin/core-store/internal";
import { clip, oneLine, plural, worktreePath } from "@lorepin/core-store/internal";
import type { ClosedFiles } from "../isolation/closed-files.ts";
import { findDependencies } from "../isolation/dependencies.ts";
import type { Command, Ran, Shell } from "../isolation/shell.ts";
import type { Site } from "../isolation/site.ts";
import { disarm, type Workspace } from "../isolation/workspace.ts";
import { openShell } from "../isolation/worktree-shell.ts";
import type { Workplace } from "../tools/tool.ts";
import type { Engine } from "./engine.ts";
import { lookUp } from "./memory.ts";
import { type Changes, type Report, Stop } from "./report.ts";

export interface Ground {
  /** The run's id. */
  id: string;
  /** The commit that its worktree starts from. Without one it works in the checkout. */
  base: string | null;
  /** Without one its changes are not kept. */
  branch: string | null;
}

/** The next task's sandbox would be no better, so the runner stops and the queue stays as it is. */
function postpone(error: unknown): never {
  throw isLorepinError(error, "NO_SANDBOX") ? new Stop("postponed", explain(error), "outage") : error;
}

export class Desk {
  readonly #engine: Engine;
  readonly #site: Site;
  readonly #ground: Ground;
  readonly #closed: ClosedFiles;
  #workspace: Workspace | undefined;
  #changes: Changes | null = null;

  constructor(engine: Engine, site: Site, ground: Ground) {
    this.#engine = engine;
    this.#site = site;
    this.#ground = ground;
    this.#closed = engine.closedFiles();
  }

  async open(hasShell: boolean): Promise<Omit<Workplace, "signal" | "log">> {
    const [engine, { id, base, branch }] = [this.#engine, this.#ground];
    const { location, env, git } = engine.project;
    const closed = this.#closed;
    const own = base
      ? await this.#site.enter(id, { base, branch, toWithhold: (...given) => closed.among(...given) })
      : undefined;
    this.#workspace = own;
    if (own?.withheld.length)
      engine.sayOnce(
        `Agents and checks do not get ${plural(own.withheld.length, "file")} that you exclude or that may hold credentials: ${clip(oneLine(own.withheld.slice(0, 50).join(", ")), 300)}`,
      );
    return {
      root: own?.root ?? location.root,
      isOwn: own !== undefined,
      git: own?.git ?? git,
      closed,
      dependencies: own?.dependencies ?? (await findDependencies(git, location.root)),
      shell: own && hasShell ? await this.#shellIn(own).catch(postpone) : undefined,
      lookUp(tool, input) {
        const isInOwn = own && tool === "search";
        if (isInOwn && hasShell) disarm(own.root);
        const where = isInOwn ? { cwd: own.root, env: own.env } : { cwd: location.root, env };
        const exclusions = (path: string): Exclusion | undefined =>
          closed.exclusion((own && isAbsolute(path) && worktreePath(own.root, path)) || path);
        return engine.inTurn(() =>
          lookUp(tool, input, { ...where, exclusions, features: engine.context.features }),
        );
      },
    };
  }

  /** What does not go into the commit is kept in a folder, since it was paid for too. */
  async commit(title: string, report: Report): Promise<void> {
    const [workspace, { branch }] = [this.#workspace, this.#ground];
    if (!workspace) return;
    const { fault, ...work } = await this.#site.commit(workspace, title, branch);
    Object.assign(report, work);
    this.#changes = work.changes;
    if (!work.changes && (fault || work.leftOut.length > 0))
      throw new Stop("failed", `None of its work could be committed. ${fault ?? ""}`.trim());
  }

  /** In a fresh worktree, so that the verdict is on the diff and on nothing else that the agent left. */
  async check(command: Command): Promise<Ran> {
    const name = `${this.#ground.id}-check`;
    try {
      const fresh = await this.#site.enter(name, {
        base: this.#ground.base ?? "HEAD",
        content: this.#changes?.commit,
        // The list is not made again: the agent could have added a rule that hides a failing test.
        toWithhold: () => this.#workspace?.withheld ?? [],
      });
      return await (await this.#shellIn(fresh))(command);
    } finally {
      await this.#site.leave(name);
    }
  }

  async close(): Promise<void> {
    const [{ id, base, branch }, commit] = [this.#ground, this.#changes?.commit];
    if (base) await this.#site.leave(id, branch && commit ? { branch, commit } : undefined);
  }

  async #shellIn(workspace: Workspace): Promise<Shell> {
    const fault = await this.#engine.sandboxFault();
    if (fault) return () => Promise.reject(fault);
    return openShell(workspace, this.#engine.project, this.#engine.config.dispatch, this.#closed);
  }
}
