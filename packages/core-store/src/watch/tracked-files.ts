import { fileStamp } from "../files/paths.ts";
import type { Git } from "../git/git.ts";
import type { Location } from "../git/locate.ts";
import { isIgnored } from "../git/worktree-files.ts";
import { servesManyTasks } from "../store/pool.ts";

let lastTracked: { stamp: string; paths: string } | undefined;

/** The paths in git's index, each between two NULs. Git is only asked again when its index has changed. */
export async function trackedFiles({ gitDir }: Location, git: Git): Promise<string> {
  const stamp = `${gitDir} ${fileStamp(`${gitDir}/index`)}`;
  const known = lastTracked?.stamp === stamp ? lastTracked : undefined;
  lastTracked = known ?? { stamp, paths: `\0${await git(["ls-files", "-z", "--cached"])}` };
  return lastTracked.paths;
}

/** Like `isIgnored`. A server starts no process for a tracked file, which git never ignores. */
export async function isIgnoredIn(location: Location, git: Git, path: string): Promise<boolean> {
  const isTracked = servesManyTasks() && (await trackedFiles(location, git)).includes(`\0${path}\0`);
  return !isTracked && isIgnored(git, path);
}
