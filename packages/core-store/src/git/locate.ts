// Every hook runs this first, in every folder, so it reads git's own files instead of starting git.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { ifExists } from "../errors.ts";
import { existingPath } from "../files/paths.ts";

/** One checkout of a project. */
export interface Location {
  /** The worktree's top folder, as a real path. */
  root: string;
  /** Git's name for a linked worktree, or "" for the main one. It stays the same when folders move. */
  worktree: string;
  gitDir: string;
  commonDir: string;
  /** Lorepin's folder, shared by all worktrees. */
  dataDir: string;
  storeFile: string;
}

const readLine = (file: string): string | undefined =>
  ifExists(() => readFileSync(file, "utf8"))?.replace(/\r?\n$/, "");

function gitDirOf(folder: string): string | undefined {
  const dotGit = join(folder, ".git");
  const stats = statSync(dotGit, { throwIfNoEntry: false });
  if (!stats) return undefined;
  const target = stats.isDirectory() ? dotGit : readLine(dotGit)?.match(/^gitdir: (.+)/)?.[1];
  if (target === undefined || !existsSync(resolve(folder, target, "HEAD"))) return undefined;
  return existingPath(resolve(folder, target));
}

function describe(root: string, gitDir: string): Location {
  const commonDir = resolve(gitDir, readLine(join(gitDir, "commondir")) ?? ".");
  const dataDir = join(commonDir, "lorepin");
  const worktree = gitDir === commonDir ? "" : basename(gitDir);
  return { root, worktree, gitDir, commonDir, dataDir, storeFile: join(dataDir, "store.db") };
}

/** The usual checkout has a `.git` folder with an index, which saves reading the config. */
const isBare = (gitDir: string): boolean =>
  !(basename(gitDir) === ".git" && existsSync(join(gitDir, "index"))) &&
  ["config", "config.worktree"].some((name) =>
    /^\s*bare\s*=\s*true/im.test(readLine(join(gitDir, name)) ?? ""),
  );

/** The git folder of the bare clone that `folder` is, or that its `.git` is or points to. */
export function bareRepositoryAt(folder: string): string | undefined {
  const gitDir = gitDirOf(folder) ?? folder;
  return existsSync(join(gitDir, "HEAD")) && isBare(gitDir) ? gitDir : undefined;
}

/** The checkout whose top is this real path. */
export function checkoutAt(folder: string): Location | undefined {
  const gitDir = gitDirOf(folder);
  return gitDir && !isBare(gitDir) ? describe(folder, gitDir) : undefined;
}

/** Finds the checkout that holds `start`, from any subfolder, worktree or submodule. A bare clone is no checkout. */
export function locate(start: string): Location | undefined {
  let folder = existingPath(start);
  if (folder === undefined || !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return undefined;
  for (;;) {
    const gitDir = gitDirOf(folder);
    if (gitDir) return isBare(gitDir) ? undefined : describe(folder, gitDir);
    const parent = dirname(folder);
    if (parent === folder) return undefined;
    folder = parent;
  }
}

/** Whether `lorepin init` has made the project's store. */
export const isInitialized = (location: Location): boolean => existsSync(location.storeFile);

/** The project's main checkout, or `location` itself if the repository is bare. */
export function mainCheckout(location: Location): Location {
  const main = location.worktree === "" ? location : locate(dirname(location.commonDir));
  return main?.commonDir === location.commonDir ? main : location;
}

/** The prefix of the names of dispatched agents' worktrees. They are short-lived, and are not the user's. */
export const AGENT_WORKTREE = "lorepin-agent-";

/** The branch that holds the changes of one run of a task, such as "3f2a9c1d-1", until they are reviewed. */
export const agentBranch = (run: string): string => `dispatch-${run}`;
/** Whether `agentBranch` made that name. */
export const isAgentBranch = (branch: string | null): boolean =>
  /^dispatch-[0-9a-f]{8}-\d+$/.test(branch ?? "");

/** The linked worktrees of a repository that are still on disk. */
export function linkedWorktrees(commonDir: string, withAgents = false): Location[] {
  const admin = join(commonDir, "worktrees");
  return (ifExists(() => readdirSync(admin)) ?? []).flatMap((name) => {
    if (!withAgents && name.startsWith(AGENT_WORKTREE)) return [];
    const dotGit = readLine(join(admin, name, "gitdir"));
    const found = dotGit ? locate(dirname(resolve(admin, name, dotGit))) : undefined;
    return found?.commonDir === commonDir ? found : [];
  });
}

/** Every checkout of the project that is still on disk, `location` among them. */
export function listWorktrees(location: Location, { withAgents = false } = {}): Location[] {
  const found = new Map([[location.worktree, location]]);
  for (const other of [mainCheckout(location), ...linkedWorktrees(location.commonDir, withAgents)])
    if (other.root !== location.root) found.set(other.worktree, other);
  return [...found.values()];
}

/** The folder that stands for a bare clone: the one whose `.git` points to it, or else the clone itself. */
export const bareCloneFolder = ({ worktree, commonDir }: Location): string | undefined =>
  worktree ? [dirname(commonDir), commonDir].find((it) => bareRepositoryAt(it) === commonDir) : undefined;
