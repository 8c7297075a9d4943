// Finds the edits that are in a stash, and nowhere else.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Git, Location } from "@lorepin/core-store";
import { type ChangedLines, committedLines, stashedLines } from "@lorepin/git-tracker/internal";
import { addsEdit, type Edit, earliestOf, isGone, isSinceStart, pathspecOf } from "./edits.ts";

const linesOf = (text: string): string[] => text.split("\n").filter((it) => it.trim());

/** Whether a commit has made the file that a stash makes, or replaced all the lines that the stash replaces. */
function supersedes(committed: ChangedLines, stashed: ChangedLines): boolean {
  if (committed.path !== stashed.path || committed.kind !== stashed.kind) return false;
  const [replaced, removed] = [linesOf(stashed.removed), new Set(linesOf(committed.removed))];
  return stashed.kind === "added" || (replaced.length > 0 && replaced.every((it) => removed.has(it)));
}

export async function stashedEdits(git: Git, { root, commonDir }: Location, edits: Edit[]): Promise<Edit[]> {
  // Most repositories have no stash, which shows without starting git.
  if (!["logs/refs/stash", "reftable"].some((it) => existsSync(join(commonDir, it)))) return [];
  const lines = await stashedLines(git, pathspecOf(edits));
  const stashed = edits.filter((edit) => addsEdit(lines, edit.file) && isGone(root, edit));
  if (stashed.length === 0) return [];

  const query = { since: earliestOf(stashed), paths: pathspecOf(stashed) };
  const places = ["trunks", "other branches"] as const;
  const commits = (await Promise.all(places.map((among) => committedLines(git, { ...query, among })))).flat();
  return stashed.filter(({ stored, file }) => {
    const later = commits.filter((it) => isSinceStart(it, stored));
    // What another branch does to the same lines does not replace this work.
    const own = later.filter(({ branch }) => branch === stored.handoff.branch).flatMap((it) => it.changes);
    const isRedone = lines.some((it) => addsEdit([it], file) && own.some((change) => supersedes(change, it)));
    return !isRedone && !later.some(({ changes }) => addsEdit(changes, file));
  });
}
