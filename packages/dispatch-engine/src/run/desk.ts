// Where one attempt works: the checkout, or a worktree from its making to its removal.

import { isAbsolute } from "node:path";
import { explain, isLorepinError } from "@lorepin/core-store";
import { clip, type Exclusion, oneLine, plural, worktreePath } from "@lorepin/core-store/internal";
import { ClosedFiles } from "../isolation/closed-files.ts";
import { findDependencies } from "../isolation/dependencies.ts";
import type { Command, Ran, Shell } from "../isolation/shell.ts";
import { disarm, type Workspace } from "../isolation/workspace.ts";
import { openShell } from "../isolation/worktree-shell.ts";
import type { Workplace } from "../tools/tool.ts";
import type { Attempt } from "./job.ts";
import { lookUp } from "./memory.ts";
import { Stop } from "./stop.ts";

/** The next task's sandbox would be no better, so the runner stops and the queue stays as it is. */
function postpone(error: unknown): never {
  throw isLorepinError(error, "NO_SANDBOX") ? new Stop("postponed", explain(error), "outage") : error;
}

export class Desk {
  readonly #attempt: Attempt;
  readonly #closed: ClosedFiles;
  #workspace: Workspace | undefined;

  constructor(attempt: Attempt) {
    this.#attempt = attempt;
    this.#closed = new ClosedFiles(attempt.engine.project);
  }

  async open(signal: AbortSignal): Promise<Workplace> {
    const { engine, site, job } = this.#attempt;
    const { id, base, branch, plan, log } = job;
    const { location, env, git } = engine.project;
    const closed = this.#closed;
    const hasShell = plan.agent.tools.includes("bash");
    const own = base
      ? await site.enter(id, { base, branch, toWithhold: (...given) => closed.among(...given) })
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
      signal,
      log,
      lookUp(tool, input) {
        const isInOwn = own && tool === "search";
        if (isInOwn && hasShell) disarm(own.root);
        const where = isInOwn ? { cwd: own.root, env: own.env } : { cwd: location.root, env };
        const exclusions = (path: string): Exclusion | undefined =>
          closed.exclusion((own && isAbsolute(path) && worktreePath(own.root, path)) || path);
        return engine.inTurn(lookUp, tool, input, {
          ...where,
          exclusions,
          features: engine.context.features,
        });
      },
    };
  }

  /** What does not go into the commit is kept in a folder, since it was paid for too. */
  async commit(): Promise<void> {
    const { site, job, report } = this.#attempt;
    if (!this.#workspace) return;
    const { fault, ...work } = await site.commit(this.#workspace, job.plan.task.title, job.branch);
    Object.assign(report, work);
    if (!work.changes && (fault || work.leftOut.length > 0))
      throw new Stop("failed", `None of its work could be committed. ${fault ?? ""}`.trim());
  }

  /** In a fresh worktree, so that the verdict is on the diff and on nothing else that the agent left. */
  async check(command: Command): Promise<Ran> {
    const { site, job, report } = this.#attempt;
    const name = `${job.id}-check`;
    try {
      const fresh = await site.enter(name, {
        base: job.base ?? "HEAD",
        content: report.changes?.commit,
        // The list is not made again: the agent could have added a rule that hides a failing test.
        toWithhold: () => this.#workspace?.withheld ?? [],
      });
      return await (await this.#shellIn(fresh))(command);
    } finally {
      await site.leave(name);
    }
  }

  async close(): Promise<void> {
    const { site, job, report } = this.#attempt;
    if (job.base) await site.leave(job.id, report.changes);
  }

  async #shellIn(workspace: Workspace): Promise<Shell> {
    const { engine } = this.#attempt;
    const fault = await engine.sandboxFault();
    if (fault) return () => Promise.reject(fault);
    return openShell(workspace, engine.project, engine.config.dispatch, this.#closed);
  }
}
