// Creates and removes one runner's worktrees. They are in the user's data folder, since tools skip paths with `.git` in them.

import { randomBytes } from "node:crypto";
import { mkdirSync, renameSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { explain, type Git, requireLocation } from "@lorepin/core-store";
import {
  AGENT_WORKTREE,
  digest,
  isWithin,
  lock,
  realPath,
  userDataFolder,
} from "@lorepin/core-store/internal";
import type { RunReport } from "../queue/report.ts";
import { deadRunners, forgetRunner, runnerFile } from "../queue/runners.ts";
import {
  type AgentWorktree,
  gitInCheckout,
  manifestFile,
  populateWorktree,
  removePipesAndUnlock,
  reopenWorktree,
  type UserCheckout,
  type WorktreeContents,
} from "./agent-worktree.ts";
import { branchTrailer, commitChanges } from "./changes.ts";

export type AgentWork = Pick<RunReport, "changes" | "leftOut" | "keptIn">;

export class WorktreeManager implements AsyncDisposable {
  readonly runner = randomBytes(6).toString("hex");
  readonly #project: UserCheckout;
  readonly #git: Git;
  readonly #warn: (text: string) => void;
  #runnerLock: Disposable | undefined;

  private constructor(project: UserCheckout, warn: (text: string) => void) {
    this.#project = project;
    this.#git = gitInCheckout(project);
    this.#warn = warn;
  }

  static async open(project: UserCheckout, warn: (text: string) => void): Promise<WorktreeManager> {
    const worktrees = new WorktreeManager(project, warn);
    using _ = await worktrees.#lockWorktrees();
    const file = runnerFile(project.location.dataDir, worktrees.runner);
    worktrees.#runnerLock = await lock(file, Number.POSITIVE_INFINITY);
    return worktrees;
  }

  /** Removes the worktrees of each dead runner, once `salvage` has succeeded in keeping what is in them. */
  static async cleanUpDeadRunners(
    project: UserCheckout,
    warn: (text: string) => void,
    salvage: (worktrees: WorktreeManager, runner: string) => Promise<void>,
  ): Promise<void> {
    const { dataDir } = project.location;
    if (deadRunners(dataDir).length === 0) return;
    const worktrees = new WorktreeManager(project, warn);
    using _ = await worktrees.#lockWorktrees();
    for (const runner of deadRunners(dataDir)) {
      await salvage(worktrees, runner).then(
        () => worktrees.#cleanUp(runner),
        (error) => warn(`A stopped runner's work stays in ${worktrees.#folderOf(runner)}: ${explain(error)}`),
      );
    }
  }

  /**
   * Creates a worktree whose HEAD is `base`, detached if there is no branch. Its files are those of `content` if that is
   * given. Call `remove` afterwards, even if this fails.
   */
  async create(name: string, start: WorktreeContents & { branch?: string | null }): Promise<AgentWorktree> {
    const { base, branch } = start;
    const folder = join(this.#folderOf(this.runner), name);
    const [root, scratch] = [join(folder, AGENT_WORKTREE + name), join(folder, "scratch")];
    const head = branch ? ["-b", branch] : ["--detach"];
    mkdirSync(scratch, { recursive: true, mode: 0o700 });
    {
      using _ = await this.#lockWorktrees();
      await this.#git(["worktree", "add", "--quiet", "--no-checkout", ...head, root, base]);
    }
    return populateWorktree(requireLocation(root), this.#project, { ...start, scratch });
  }

  reopen(runner: string, name: string): Promise<AgentWorktree | undefined> {
    return reopenWorktree(join(this.#folderOf(runner), name), this.#project);
  }

  /** Commits what the agent left. If any of it cannot be committed, the files move to a folder that no runner removes. */
  async commit(
    worktree: AgentWorktree,
    title: string,
    branch: string | null,
  ): Promise<AgentWork & { failure?: string }> {
    const result = await commitChanges(worktree, title, branch).catch((error) => ({
      changes: null,
      leftOut: [],
      failure: explain(error),
    }));
    if (!branch || !("failure" in result || result.leftOut.length > 0)) return { ...result, keptIn: null };
    const { root } = worktree;
    const keptIn = join(userDataFolder(this.#project.env), "work", `kept-${this.runner}-${basename(root)}`);
    renameSync(root, keptIn);
    rmSync(join(keptIn, ".git"), { force: true });
    return { ...result, keptIn };
  }

  async setBranch(branch: string, commit: string): Promise<void> {
    await this.#git(["update-ref", `refs/heads/${branch}`, commit]);
  }

  /** Removes the worktree, and its branch unless there is a commit to keep on it. */
  async remove(name: string, changes?: RunReport["changes"]): Promise<void> {
    using _ = await this.#lockWorktrees();
    const folder = join(this.#folderOf(this.runner), name);
    rmSync(manifestFile(folder), { force: true });
    await this.#removeFolder(folder);
    if (changes?.branch) await this.setBranch(changes.branch, changes.commit);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    using _ = await this.#lockWorktrees();
    this.#runnerLock?.[Symbol.dispose]();
    await this.#cleanUp(this.runner);
  }

  /** Git fails on a worktree that another git process is still creating. */
  #lockWorktrees(): Promise<Disposable | undefined> {
    return lock(join(this.#project.location.dataDir, "worktrees.lock"), Number.POSITIVE_INFINITY);
  }

  /** The name includes the repository's path, since a copy of it sees the original's runners as dead and would remove their folders. */
  #folderOf(runner: string): string {
    const { env, location } = this.#project;
    return realPath(join(userDataFolder(env), "work", `${digest(location.commonDir).slice(0, 8)}-${runner}`));
  }

  async #cleanUp(runner: string): Promise<void> {
    if (await this.#removeFolder(this.#folderOf(runner)))
      forgetRunner(this.#project.location.dataDir, runner);
  }

  /** Deletes a branch unless it has its run's commit. It can have that already if an earlier removal of its worktree failed. */
  async #dropIfUnused(ref: string): Promise<void> {
    const tip = await this.#git(["for-each-ref", "--format=%(contents)", ref]);
    if (!tip.includes(branchTrailer(basename(ref)))) await this.#git(["update-ref", "-d", ref]);
  }

  /** A failure is only a warning, so that the run keeps its result. The next runner tries again. */
  async #removeFolder(folder: string): Promise<boolean> {
    try {
      removePipesAndUnlock(folder);
      rmSync(folder, { recursive: true, force: true });
      for (const entry of (await this.#git(["worktree", "list", "--porcelain"])).split("\n\n")) {
        const field = (name: string): string => entry.match(new RegExp(`^${name} (.*)`, "m"))?.[1] ?? "";
        if (!field("worktree") || !isWithin(folder, field("worktree"))) continue;
        await this.#git(["worktree", "remove", "--force", "--force", field("worktree")]);
        if (field("branch")) await this.#dropIfUnused(field("branch"));
      }
      return true;
    } catch (error) {
      this.#warn(`${folder} could not be removed: ${explain(error)}`);
      return false;
    }
  }
}
