// Blame reads every commit that is newer than a line, unless a commit graph says which paths each commit changed. Git
// writes no such graph by default, so Lorepin keeps one in its own folder. Commits never change, so an old graph is
// still right, and git reads the commits that it lacks as usual.
import { existsSync, mkdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import {
  type Env,
  explain,
  type Git,
  isLorepinError,
  type Location,
  type Project,
} from "@lorepin/core-store";
import { DAY_MS, headCommit, tryLock } from "@lorepin/core-store/internal";
import { isPartialClone } from "@lorepin/notes/internal";

const MAX_AGE_MS = 7 * DAY_MS;
/** The exit code of a git before 2.27, which does not know `--changed-paths`. */
const UNKNOWN_OPTION = 129;

const folderOf = ({ dataDir }: Location): string => join(dataDir, "commit-graph");
const fileOf = (location: Location): string => join(folderOf(location), "info", "commit-graph");

/** Git uses the first graph that it finds, so ours comes before the repository's objects. Quotes protect a colon. */
const envOf = (location: Location): Env => ({
  GIT_OBJECT_DIRECTORY: folderOf(location),
  GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(location.commonDir, "objects")),
});

/** Writes the graph if it is missing or old, and no other process is writing it. That takes some seconds in a long history. */
export async function refreshCommitGraph(
  { location, git, store }: Project,
  warn: (text: string) => void,
): Promise<void> {
  const writtenAt = statSync(fileOf(location), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  // In a partial clone, git could fetch what is missing into our folder.
  if (Date.now() - writtenAt < MAX_AGE_MS || store.isReadOnly || isPartialClone(location)) return;
  using held = tryLock(`${folderOf(location)}.lock`);
  const head = held && (await headCommit(location, git));
  if (!head) return;
  // Git would refuse to write over the lock of an interrupted run, or to build on a damaged graph.
  rmSync(folderOf(location), { recursive: true, force: true });
  mkdirSync(folderOf(location), { recursive: true, mode: 0o700 });
  await git(["commit-graph", "write", "--stdin-commits", "--changed-paths", "--no-progress"], {
    input: `${head}\n`,
    env: envOf(location),
    accept: [UNKNOWN_OPTION],
  }).catch((error) => {
    if (!isLorepinError(error, "GIT_FAILED")) throw error;
    warn(`The history was not indexed, so \`why\` may be slow: ${explain(error)}`);
  });
}

/** Runs a command that only reads history. If it fails with the graph, which may be damaged, it runs again without. */
export async function readHistory(location: Location, git: Git, args: string[]): Promise<string> {
  if (!existsSync(fileOf(location))) return git(args);
  return git(args, { env: envOf(location) }).catch((error) =>
    isLorepinError(error, "GIT_FAILED") ? git(args) : Promise.reject(error),
  );
}
