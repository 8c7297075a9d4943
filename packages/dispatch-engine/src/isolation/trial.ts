// What `doctor` does to find out whether an agent's commands would work.

import { createGit } from "@lorepin/core-store/internal";
import type { DispatchSettings } from "../settings.ts";
import { ClosedFiles } from "./closed-files.ts";
import { commitTree } from "./plumbing.ts";
import { Site } from "./site.ts";
import type { Checkout } from "./workspace.ts";
import { openShell, requireSuccess } from "./worktree-shell.ts";

const FILE = "lorepin-trial";
const TEXT = "readable";
/** With a fixed date, every trial makes the same commit, and the repository does not grow. */
const DATE = "2000-01-01T00:00:00Z";

/** A commit with one file, since checking out a large project would take long. */
async function trialCommit({ location, env }: Checkout): Promise<string> {
  const git = createGit(location.root, { env: { ...env, GIT_AUTHOR_DATE: DATE, GIT_COMMITTER_DATE: DATE } });
  const blob = (await git(["hash-object", "-w", "--stdin"], { input: TEXT })).trim();
  const tree = (await git(["mktree"], { input: `100644 blob ${blob}\t${FILE}\n` })).trim();
  return commitTree(git, tree, "Try the sandbox\n");
}

/** Throws `NO_SANDBOX` unless a sandboxed command can read and write a file, and use git, in a real worktree of the project. */
export async function tryWorktree(
  checkout: Checkout,
  settings: DispatchSettings,
  warn: (text: string) => void,
): Promise<void> {
  await using site = await Site.open(checkout, warn);
  const workspace = await site.enter(`trial-${site.runner}`, { base: await trialCommit(checkout) });
  const shell = await openShell(workspace, checkout, settings, new ClosedFiles(checkout));
  const command = `test "$(cat ${FILE})" = ${TEXT} && test "$(git show HEAD:${FILE})" = ${TEXT} && echo >> ${FILE}`;
  await requireSuccess(shell, command, "read and write a file in its worktree");
}
