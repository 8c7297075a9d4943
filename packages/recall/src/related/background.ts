// Keeps the indexes that `related` reads up to date, in a process that nobody waits for.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Env, Installation, Project } from "@lorepin/core-store";
import { digest, headCommit, ifExists, startInBackground } from "@lorepin/core-store/internal";

/**
 * Starts indexing once for each commit that a worktree stands on, and once more if the conversations are behind. The
 * uncommitted changes in between do little to the ranking.
 */
export async function indexInBackground(
  { location, git, store }: Project,
  host: { installation?: Installation; env: Env },
  isBehind: boolean,
): Promise<void> {
  if (!host.installation || store.isReadOnly) return;
  const marker = join(location.dataDir, `recall-requested-${digest(location.worktree)}`);
  const [head, last = ""] = [
    String(await headCommit(location, git)),
    ifExists(() => readFileSync(marker, "utf8")),
  ];
  const request = isBehind ? `${head} behind` : head;
  if (last.startsWith(request)) return;
  writeFileSync(marker, request, { mode: 0o600 });
  await startInBackground(host, ["related", "--index", "-C", location.root]);
}
