// An agent's worktree. Git runs there outside the sandbox, so it must never start anything that the agent can have written.
import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import type { Env, Git, Location, Project } from "@lorepin/core-store";
import { createGit, ifExists } from "@lorepin/core-store/internal";
import { findDependencies, type InstalledDependency, linkDependencies } from "./dependencies.ts";
import { listPaths, updateIndex } from "./plumbing.ts";

const GIT_MS = 600_000;

export type UserCheckout = Pick<Project, "location" | "env">;

export interface WorktreeContents {
  base: string;
  /** The commit whose files are checked out, if that is not `base`. */
  content?: string;
  /** Chooses the tracked files that are left out. */
  toWithhold?(worktree: Location, paths: string[]): string[];
}

export interface AgentWorktree {
  checkout: UserCheckout;
  root: string;
  /** A folder for temporary files, which are not part of the diff. */
  scratch: string;
  gitDir: string;
  /** The commit that it starts from. */
  base: string;
  dependencies: InstalledDependency[];
  /** Tracked files that are closed to agents, and so are not there. */
  withheld: string[];
  /** The environment, with git's hooks and file monitor turned off. */
  env: Env;
  git: Git;
}

/** Adds settings for git to an environment, after any that it has. */
function withGitConfig(env: Env, settings: [key: string, value: string][]): Env {
  const count = Number(env.GIT_CONFIG_COUNT) || 0;
  const added = settings.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${count + index}`, key],
    [`GIT_CONFIG_VALUE_${count + index}`, value],
  ]);
  return { ...env, ...Object.fromEntries(added), GIT_CONFIG_COUNT: String(count + settings.length) };
}

export const withoutHooks = (env: Env): Env =>
  withGitConfig(env, [
    ["core.hooksPath", "/dev/null"],
    ["core.fsmonitor", "false"],
    ["core.safecrlf", "false"],
    // An index is then one plain file, which can be copied.
    ["core.splitIndex", "false"],
    ["index.sparse", "false"],
  ]);

/** Runs git again if Ctrl+C ended it, since the runner goes on in order to keep the agent's work. */
export function restartingGit(cwd: string, env: Env): Git {
  const run: Git = (args, call) => createGit(cwd, { env, signal: AbortSignal.timeout(GIT_MS) })(args, call);
  return (args, call) =>
    run(args, call).catch((error) => {
      if (/^SIG(?:INT|HUP|TERM)$/.test(error.cause?.signal)) return run(args, call);
      throw error;
    });
}

/** Git in the user's checkout, with its hooks off. */
export const gitInCheckout = ({ location, env }: UserCheckout): Git =>
  restartingGit(location.root, withoutHooks(env));

/** Makes filters and merge drivers run from the checkout. One may be a script in the repository, which the agent could edit. */
export async function scriptsFromCheckout(git: Git, checkout: string, env: Env): Promise<Env> {
  const keys = String.raw`^(filter\..*\.(clean|smudge|process)|merge\..*\.driver)$`;
  const found = await git(["config", "-z", "--get-regexp", keys], { accept: [1] });
  const scripts = found.split("\0").map((entry) => entry.split(/\n(.*)/s));
  const moved = scripts.flatMap(([key = "", command]): [string, string][] => {
    // A driver's three files are named from the folder that git started it in.
    const rooted = key.startsWith("merge.") ? command?.replace(/%[OAB]/g, '"$OLDPWD"/$&') : command;
    return rooted ? [[key, `cd "$LOREPIN_CHECKOUT" || exit 1; ${rooted}`]] : [];
  });
  return withGitConfig({ ...env, LOREPIN_CHECKOUT: checkout }, moved);
}

async function gitIn(
  { root, gitDir }: Pick<Location, "root" | "gitDir">,
  checkout: UserCheckout,
): Promise<Pick<AgentWorktree, "env" | "git">> {
  const quiet = withoutHooks(checkout.env);
  const env = await scriptsFromCheckout(gitInCheckout(checkout), checkout.location.root, quiet);
  // The folders are passed explicitly, since the worktree's `.git` file may change.
  const git: Git = (args, call) =>
    restartingGit(root, env)([`--git-dir=${gitDir}`, `--work-tree=${root}`, ...args], call);
  return { env, git };
}

/** The manifest is beside the worktree, where the agent cannot reach it, and exists only while the worktree is complete. */
export const manifestFile = (folder: string): string => join(folder, "workspace.json");

/** Fills a worktree that git has just made with the files of `content`, and the checkout's dependencies. */
export async function populateWorktree(
  worktree: Location,
  checkout: UserCheckout,
  { base, content = base, scratch, toWithhold }: WorktreeContents & { scratch: string },
): Promise<AgentWorktree> {
  const { root, gitDir } = worktree;
  const { env, git } = await gitIn(worktree, checkout);
  await git(["read-tree", "--reset", "-u", "--no-recurse-submodules", content]);
  const withheld = toWithhold?.(worktree, await listPaths(git)) ?? [];
  // Git is told that they are not checked out, so it does not take them for deleted.
  await updateIndex(git, ["--skip-worktree"], withheld);
  for (const path of withheld) rmSync(join(root, path), { force: true, recursive: true });
  const dependencies = await findDependencies(gitInCheckout(checkout), checkout.location.root);
  linkDependencies(dependencies, checkout.location.root, root);
  const saved = { root, scratch, gitDir, base, dependencies, withheld };
  const manifest = manifestFile(dirname(root));
  writeFileSync(`${manifest}.draft`, JSON.stringify(saved));
  renameSync(`${manifest}.draft`, manifest);
  return { ...saved, checkout, env, git };
}

/** Opens the worktree that a dead runner left in the folder, unless the runner died while creating or removing it. */
export async function reopenWorktree(
  folder: string,
  checkout: UserCheckout,
): Promise<AgentWorktree | undefined> {
  const manifest = ifExists(() => readFileSync(manifestFile(folder), "utf8"));
  const saved: Omit<AgentWorktree, "checkout" | "env" | "git"> | undefined = manifest && JSON.parse(manifest);
  if (!saved || !existsSync(saved.root)) return undefined;
  // The runner's git may have been killed with it.
  rmSync(join(saved.gitDir, "index.lock"), { force: true });
  return { ...saved, checkout, ...(await gitIn(saved, checkout)) };
}

/** Removes named pipes, on which git would hang, and makes folders readable and removable. Links are not followed. */
export function removePipesAndUnlock(folder: string): void {
  if (!ifExists(() => lstatSync(folder))?.isDirectory()) return;
  chmodSync(folder, 0o700);
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) removePipesAndUnlock(join(folder, entry.name));
    else if (entry.isFIFO()) rmSync(join(folder, entry.name), { force: true });
  }
}
