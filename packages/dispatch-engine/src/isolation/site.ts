// Where one runner keeps its worktrees: in the user's data folder, since tools pass over any path that has `.git` in it.

import { randomBytes } from "node:crypto";
import { mkdirSync, renameSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import {
  AGENT_WORKTREE,
  digest,
  explain,
  type Git,
  isWithin,
  lock,
  type Project,
  realPath,
  requireLocation,
  userDataFolder,
} from "@lorepin/core-store";
import { deadRunners, forgetRunner, runnerFile } from "../queue/runners.ts";
import { signature } from "./changes.ts";
import { disarm, furnish, steadyGit, type Workspace, withoutHooks } from "./workspace.ts";

export class Site implements AsyncDisposable {
  readonly runner = randomBytes(6).toString("hex");
  readonly #project: Project;
  readonly #git: Git;
  readonly #warn: (text: string) => void;
  #life: Disposable | undefined;

  private constructor(project: Project, warn: (text: string) => void) {
    this.#project = project;
    this.#git = steadyGit(project.location.root, withoutHooks(project.env));
    this.#warn = warn;
  }

  /** Also clears away what dead runners have left. */
  static async open(project: Project, warn: (text: string) => void): Promise<Site> {
    const site = new Site(project, warn);
    const { dataDir } = project.location;
    using _ = await site.#turn();
    for (const runner of deadRunners(dataDir)) await site.#retire(runner);
    site.#life = await lock(runnerFile(dataDir, site.runner), Number.POSITIVE_INFINITY);
    return site;
  }

  /**
   * Its HEAD is `base`, detached if there is no branch, and its files are those of `content` if that is given. Whether or not
   * this succeeds, call `leave`.
   */
  async enter(
    name: string,
    start: { base: string; branch?: string | null; content?: string },
  ): Promise<Workspace> {
    const { base, branch } = start;
    const folder = join(this.#folderOf(this.runner), name);
    const [root, scratch] = [join(folder, AGENT_WORKTREE + name), join(folder, "scratch")];
    mkdirSync(scratch, { recursive: true, mode: 0o700 });
    {
      using _ = await this.#turn();
      await this.#git([
        "worktree",
        "add",
        "--quiet",
        "--no-checkout",
        ...(branch ? ["-b", branch] : ["--detach"]),
        root,
        base,
      ]);
    }
    return furnish(requireLocation(root), this.#project, { ...start, scratch });
  }

  /** Moves a worktree's files to where no runner clears them away, and gives that folder. */
  rescue({ root }: Workspace): string {
    const folder = join(userDataFolder(this.#project.env), "work", `kept-${this.runner}-${basename(root)}`);
    renameSync(root, folder);
    rmSync(join(folder, ".git"), { force: true });
    return folder;
  }

  /** Removes the worktree, and its branch unless there is a commit to keep on it. */
  async leave(name: string, kept?: { branch: string; commit: string }): Promise<void> {
    using _ = await this.#turn();
    await this.#clear(join(this.#folderOf(this.runner), name));
    if (kept) await this.#git(["update-ref", `refs/heads/${kept.branch}`, kept.commit]);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    using _ = await this.#turn();
    this.#life?.[Symbol.dispose]();
    await this.#retire(this.runner);
  }

  /** Git fails on a worktree that another git is still making. */
  #turn(): Promise<Disposable | undefined> {
    return lock(join(this.#project.location.dataDir, "worktrees.lock"), Number.POSITIVE_INFINITY);
  }

  /** A copy of the repository takes the original's runners for dead, and must not find their folders. */
  #folderOf(runner: string): string {
    const { env, location } = this.#project;
    return realPath(join(userDataFolder(env), "work", `${digest(location.commonDir).slice(0, 8)}-${runner}`));
  }

  async #retire(runner: string): Promise<void> {
    if (await this.#clear(this.#folderOf(runner))) forgetRunner(this.#project.location.dataDir, runner);
  }

  /** A branch gets its commit once its worktree is gone, or once removing that has failed. */
  async #dropIfUnused(ref: string): Promise<void> {
    const tip = await this.#git(["for-each-ref", "--format=%(contents)", ref]);
    if (!tip.includes(signature(basename(ref)))) await this.#git(["update-ref", "-d", ref]);
  }

  /** What cannot be removed must not cost a run its result. The next runner tries again. */
  async #clear(folder: string): Promise<boolean> {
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
