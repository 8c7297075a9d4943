// Where one attempt works: the checkout, or a worktree that is created and removed here.

import { isAbsolute } from "node:path";
import { explain, isLorepinError } from "@lorepin/core-store";
import { clip, type Exclusion, oneLine, plural, worktreePath } from "@lorepin/core-store/internal";
import { type AgentWorktree, removePipesAndUnlock } from "../isolation/agent-worktree.ts";
import { ClosedFiles } from "../isolation/closed-files.ts";
import { findDependencies } from "../isolation/dependencies.ts";
import type { SandboxPolicy } from "../isolation/policy.ts";
import type { SandboxShell, ShellCommand, ShellResult } from "../isolation/shell.ts";
import { linkAgentRepository, openShell, prepareSandbox } from "../isolation/worktree-shell.ts";
import type { ToolContext } from "../tools/tool.ts";
import type { ActiveAttempt } from "./job.ts";
import { lookUp } from "./memory.ts";
import { RunStopped } from "./stop.ts";

/** The next task's sandbox would be no better, so the runner stops and the queue stays as it is. */
export function postpone(error: unknown): never {
  throw isLorepinError(error, "NO_SANDBOX") ? new RunStopped("postponed", explain(error), "outage") : error;
}

export class AttemptWorkspace {
  readonly #attempt: ActiveAttempt;
  readonly #closed: ClosedFiles;
  #worktree: AgentWorktree | undefined;

  constructor(attempt: ActiveAttempt) {
    this.#attempt = attempt;
    this.#closed = new ClosedFiles(attempt.engine.project);
  }

  async open(signal: AbortSignal): Promise<ToolContext> {
    const { engine, job } = this.#attempt;
    const { base, plan, log } = job;
    const { location, env, git } = engine.project;
    const closed = this.#closed;
    const hasShell = plan.agent.tools.includes("bash");
    const own = base ? await this.#createWorktree(base) : undefined;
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
        const isInOwn = own && tool !== "recall";
        if (isInOwn && hasShell) removePipesAndUnlock(own.root);
        const where = isInOwn ? { cwd: own.root, env: own.env } : { cwd: location.root, env };
        const exclusions = (path: string): Exclusion | undefined =>
          closed.exclusion((own && isAbsolute(path) && worktreePath(own.root, path)) || path);
        const { features } = engine.context;
        return engine.withIndexes(lookUp, tool, input, { ...where, exclusions, features });
      },
    };
  }

  /** A client would let commands write to the repository that `.git` names, so until disposal that is the agent's own. */
  async openForClient(): Promise<Disposable & { root: string; policy: SandboxPolicy }> {
    const { engine, job } = this.#attempt;
    const worktree = await this.#createWorktree(job.base ?? "HEAD");
    const policy = await prepareSandbox(worktree, engine.config.dispatch, this.#closed);
    return { root: worktree.root, policy, ...linkAgentRepository(worktree) };
  }

  /** Commits the agent's work. What cannot be committed is kept in a folder, since it was paid for too. */
  async commit(): Promise<void> {
    const { worktrees, job, report } = this.#attempt;
    if (!this.#worktree) return;
    const { failure, ...work } = await worktrees.commit(this.#worktree, job.plan.task.title, job.branch);
    Object.assign(report, work);
    if (!work.changes && (failure || work.leftOut.length > 0))
      throw new RunStopped("failed", `None of its work could be committed. ${failure ?? ""}`.trim());
  }

  /** Runs the check in a fresh worktree, so that it judges the diff and nothing else that the agent left. */
  async check(command: ShellCommand): Promise<ShellResult> {
    const { worktrees, job, report } = this.#attempt;
    const name = `${job.id}-check`;
    try {
      const fresh = await worktrees.create(name, {
        base: job.base ?? "HEAD",
        content: report.changes?.commit,
        // The list is not made again: the agent could have added a rule that hides a failing test.
        toWithhold: () => this.#worktree?.withheld ?? [],
      });
      return await (await this.#shellIn(fresh))(command);
    } finally {
      await worktrees.remove(name);
    }
  }

  async close(): Promise<void> {
    const { worktrees, job, report } = this.#attempt;
    if (job.base) await worktrees.remove(job.id, report.changes);
  }

  async #createWorktree(base: string): Promise<AgentWorktree> {
    const { engine, worktrees, job } = this.#attempt;
    this.#worktree = await worktrees.create(job.id, {
      base,
      branch: job.branch,
      toWithhold: (...given) => this.#closed.among(...given),
    });
    const { withheld } = this.#worktree;
    const names = clip(oneLine(withheld.slice(0, 50).join(", ")), 300);
    if (withheld.length > 0)
      engine.notifyOnce(
        `Agents and checks do not get ${plural(withheld.length, "file")} that you exclude or that may hold credentials: ${names}`,
      );
    return this.#worktree;
  }

  async #shellIn(worktree: AgentWorktree): Promise<SandboxShell> {
    const { engine } = this.#attempt;
    const error = await engine.sandboxError();
    if (error) return () => Promise.reject(error);
    return openShell(worktree, engine.config.dispatch, this.#closed);
  }
}
