// What `doctor` does to find out whether an agent's commands would work.

import { createGit } from "@lorepin/core-store/internal";
import type { DispatchSettings } from "../settings.ts";
import type { UserCheckout } from "./agent-worktree.ts";
import { ClosedFiles } from "./closed-files.ts";
import { commitTree } from "./plumbing.ts";
import { WorktreeManager } from "./worktree-manager.ts";
import { openShell, requireSuccess } from "./worktree-shell.ts";

const FILE = "lorepin-trial";
const TEXT = "readable";
/** With a fixed date, every trial makes the same commit, and the repository does not grow. */
const DATE = "2000-01-01T00:00:00Z";

/** Makes a commit with one file, since checking out a large project would take long. */
async function testCommit({ location, env }: UserCheckout): Promise<string> {
  const git = createGit(location.root, { env: { ...env, GIT_AUTHOR_DATE: DATE, GIT_COMMITTER_DATE: DATE } });
  const blob = (await git(["hash-object", "-w", "--stdin"], { input: TEXT })).trim();
  const tree = (await git(["mktree"], { input: `100644 blob ${blob}\t${FILE}\n` })).trim();
  return commitTree(git, tree, "Try the sandbox\n");
}

/** Throws `NO_SANDBOX` unless a sandboxed command can read and write a file, and use git, in a real worktree of the project. */
export async function testSandbox(
  checkout: UserCheckout,
  settings: DispatchSettings,
  warn: (text: string) => void,
): Promise<void> {
  await using worktrees = await WorktreeManager.open(checkout, warn);
  const worktree = await worktrees.create(`trial-${worktrees.runner}`, { base: await testCommit(checkout) });
  const shell = await openShell(worktree, settings, new ClosedFiles(checkout));
  const command = `test "$(cat ${FILE})" = ${TEXT} && test "$(git show HEAD:${FILE})" = ${TEXT} && echo >> ${FILE}`;
  await requireSuccess(shell, command, "read and write a file in its worktree");
}
