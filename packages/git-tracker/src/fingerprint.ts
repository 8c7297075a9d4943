import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { ifExists } from "@lorepin/core-store/internal";

function subfolders(folder: string): string[] {
  const entries = ifExists(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries.filter((entry) => entry.isDirectory()).map((entry) => join(folder, entry.name));
}

const withDescendants = (folder: string): string[] => [
  folder,
  ...subfolders(folder).flatMap(withDescendants),
];

/**
 * A value that changes whenever a ref or a worktree's HEAD does, found without starting git. Git updates a ref
 * by renaming a lock file, which touches its folder, so thousands of refs cost no more than a few.
 */
export function refsFingerprint(commonDir: string): string {
  const gitDirs = [commonDir, ...subfolders(join(commonDir, "worktrees"))];
  const paths = [
    join(commonDir, "packed-refs"),
    ...["heads", "remotes"].flatMap((name) => withDescendants(join(commonDir, "refs", name))),
    ...gitDirs.flatMap((dir) => ["HEAD", "logs/HEAD", "reftable/tables.list"].map((file) => join(dir, file))),
  ];
  const stats = paths.map((path) => statSync(path, { throwIfNoEntry: false }));
  return stats.map((it) => (it ? `${it.mtimeMs}:${it.size}:${it.ino}` : "")).join();
}
