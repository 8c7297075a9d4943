// Where one runner keeps its worktrees: in the user's data folder, since tools pass over any path that has `.git` in it.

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
import { deadRunners, forgetRunner, runnerFile } from "../queue/runners.ts";
import type { Report } from "../run/report.ts";
import { commitChanges, signature } from "./changes.ts";
import {
  type Checkout,
  type Contents,
  disarm,
  furnish,
  gitInCheckout,
  manifestIn,
  reopen,
  type Workspace,
} from "./workspace.ts";

export type Work = Pick<Report, "changes" | "leftOut" | "keptIn">;

export class Site implements AsyncDisposable {
  readonly runner = randomBytes(6).toString("hex");
  readonly #project: Checkout;
  readonly #git: Git;
  readonly #warn: (text: string) => void;
  #runnerLock: Disposable | undefined;

  private constructor(project: Checkout, warn: (text: string) => void) {
    this.#project = project;
    this.#git = gitInCheckout(project);
    this.#warn = warn;
  }

  static async open(project: Checkout, warn: (text: string) => void): Promise<Site> {
    const site = new Site(project, warn);
    using _ = await site.#lockWorktrees();
    site.#runnerLock = await lock(
      runnerFile(project.location.dataDir, site.runner),
      Number.POSITIVE_INFINITY,
    );
    return site;
  }

  /** Removes the worktrees of each dead runner, once `salvage` has succeeded in keeping what is in them. */
  static async retireDead(
    project: Checkout,
    warn: (text: string) => void,
    salvage: (site: Site, runner: string) => Promise<void>,
  ): Promise<void> {
    const { dataDir } = project.location;
    if (deadRunners(dataDir).length === 0) return;
    const site = new Site(project, warn);
    using _ = await site.#lockWorktrees();
    for (const runner of deadRunners(dataDir)) {
      await salvage(site, runner).then(
        () => site.#cleanUp(runner),
        (error) => warn(`A stopped runner's work stays in ${site.#folderOf(runner)}: ${explain(error)}`),
      );
    }
  }

  /**
   * Its HEAD is `base`, detached if there is no branch, and its files are those of `content` if that is given. Whether or not
   * this succeeds, call `leave`.
   */
  async enter(name: string, start: Contents & { branch?: string | null }): Promise<Workspace> {
    const { base, branch } = start;
    const folder = join(this.#folderOf(this.runner), name);
    const [root, scratch] = [join(folder, AGENT_WORKTREE + name), join(folder, "scratch")];
    const head = branch ? ["-b", branch] : ["--detach"];
    mkdirSync(scratch, { recursive: true, mode: 0o700 });
    {
      using _ = await this.#lockWorktrees();
      await this.#git(["worktree", "add", "--quiet", "--no-checkout", ...head, root, base]);
    }
    return furnish(requireLocation(root), this.#project, { ...start, scratch });
  }

  reopen(runner: string, name: string): Promise<Workspace | undefined> {
    return reopen(join(this.#folderOf(runner), name), this.#project);
  }

  /** Commits what the agent left. If some or all of it cannot be, the files move to a folder that no runner clears away. */
  async commit(
    workspace: Workspace,
    title: string,
    branch: string | null,
  ): Promise<Work & { fault?: string }> {
    const result = await commitChanges(workspace, title, branch).catch((error) => ({
      changes: null,
      leftOut: [],
      fault: explain(error),
    }));
    if (!branch || !("fault" in result || result.leftOut.length > 0)) return { ...result, keptIn: null };
    const { root } = workspace;
    const keptIn = join(userDataFolder(this.#project.env), "work", `kept-${this.runner}-${basename(root)}`);
    renameSync(root, keptIn);
    rmSync(join(keptIn, ".git"), { force: true });
    return { ...result, keptIn };
  }

  async setBranch(branch: string, commit: string): Promise<void> {
    await this.#git(["update-ref", `refs/heads/${branch}`, commit]);
  }

  /** Removes the worktree, and its branch unless there is a commit to keep on it. */
  async leave(name: string, changes?: Report["changes"]): Promise<void> {
    using _ = await this.#lockWorktrees();
    const folder = join(this.#folderOf(this.runner), name);
    rmSync(manifestIn(folder), { force: true });
    await this.#removeFolder(folder);
    if (changes?.branch) await this.setBranch(changes.branch, changes.commit);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    using _ = await this.#lockWorktrees();
    this.#runnerLock?.[Symbol.dispose]();
    await this.#cleanUp(this.runner);
  }

  /** Git fails on a worktree that another git is still making. */
  #lockWorktrees(): Promise<Disposable | undefined> {
    return lock(join(this.#project.location.dataDir, "worktrees.lock"), Number.POSITIVE_INFINITY);
  }

  /** A copy of the repository takes the original's runners for dead, and must not find their folders. */
  #folderOf(runner: string): string {
    const { env, location } = this.#project;
    return realPath(join(userDataFolder(env), "work", `${digest(location.commonDir).slice(0, 8)}-${runner}`));
  }

  async #cleanUp(runner: string): Promise<void> {
    if (await this.#removeFolder(this.#folderOf(runner)))
      forgetRunner(this.#project.location.dataDir, runner);
  }

  /** A branch gets its commit once its worktree is gone, or once removing that has failed. */
  async #dropIfUnused(ref: string): Promise<void> {
    const tip = await this.#git(["for-each-ref", "--format=%(contents)", ref]);
    if (!tip.includes(signature(basename(ref)))) await this.#git(["update-ref", "-d", ref]);
  }

  /** What cannot be removed must not cost a run its result. The next runner tries again. */
  async #removeFolder(folder: string): Promise<boolean> {
    try {
      disarm(folder);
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
