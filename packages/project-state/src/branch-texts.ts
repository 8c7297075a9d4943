// A branch's focus and its notes.

import { type Project, redact, refusal, type Store } from "@lorepin/core-store";
import { projectStateSchema } from "./schema.ts";

export const MAX_NOTES = 100_000;

type TextKind = "focus" | "notes";

/** A branch's focus, or its notes. */
export interface BranchText {
  text: string;
  /** When it was last changed, in ISO 8601. */
  at: string;
}

/** The part of a project that its state is read from and written to. */
export type ProjectStore = Pick<Project, "store" | "location">;

/** The key of a branch's state. A detached HEAD has one per worktree, with a colon so that it is no branch's name. */
export const branchKey = ({ location }: ProjectStore, branch: string | null): string =>
  branch ?? `:${location.worktree}`;

/** Returns a branch's focus and notes. A null branch is this worktree's detached HEAD. */
export function readBranchTexts(
  project: ProjectStore,
  branch: string | null,
): Record<TextKind, BranchText | null> {
  project.store.use(projectStateSchema);
  const rows = project.store.all<{ kind: TextKind; at: number; text: string }>(
    "SELECT kind, at, text FROM branch_texts WHERE branch = ?",
    branchKey(project, branch),
  );
  const found = rows.map(({ kind, at, text }) => [kind, { text, at: new Date(at).toISOString() }]);
  return { focus: null, notes: null, ...Object.fromEntries(found) };
}

/** Replaces a branch's focus or notes. An empty text clears them. */
export function writeBranchText(
  project: ProjectStore,
  branch: string | null,
  kind: TextKind,
  text: string,
): void {
  if (text.length > MAX_NOTES) {
    throw refusal(
      `A branch's ${kind} can have at most ${MAX_NOTES} characters.`,
      "Replace the text with a shorter one; it was left as it is.",
    );
  }
  const { store } = project;
  store.use(projectStateSchema);
  const key = branchKey(project, branch);
  if (text === "") store.run("DELETE FROM branch_texts WHERE branch = ? AND kind = ?", key, kind);
  else
    store.run("INSERT OR REPLACE INTO branch_texts VALUES (?, ?, ?, ?)", key, kind, Date.now(), redact(text));
}

/** Moves the focus, notes and todos that a branch had at `at` to its new name. Texts under the new name are kept. */
export function followRename(store: Store, { from, to, at }: { from: string; to: string; at: number }): void {
  store.run("UPDATE OR IGNORE branch_texts SET branch = ? WHERE branch = ? AND at <= ?", to, from, at);
  store.run("UPDATE todos SET branch = ? WHERE branch = ? AND created_at <= ?", to, from, at);
}

/** Moves the focus and notes from before a time into the event log, once another branch has reused the name. */
export function archiveBranchTexts({ store, events }: Project, branch: string, before: number): void {
  const sql = "DELETE FROM branch_texts WHERE branch = ? AND at < ? RETURNING kind, text";
  store.transaction(() => {
    for (const { kind, text } of store.all<{ kind: TextKind; text: string }>(sql, branch, before))
      events.append({ type: `old_${kind}`, message: text, branch, source: "lorepin" });
  });
}

/** The branches that have a focus, notes or open todos. */
export function branchesWithState(store: Store): string[] {
  store.use(projectStateSchema);
  const sql = `SELECT branch FROM branch_texts
    UNION SELECT branch FROM todos WHERE branch NOTNULL AND finished_at IS NULL`;
  return store.all<{ branch: string }>(sql).map(({ branch }) => branch);
}

/** Gives a deleted branch's open todos to the whole project, since nobody would see them otherwise. */
export function releaseTodos(store: Store, branch: string, createdBefore: number): void {
  store.run(
    "UPDATE todos SET branch = NULL, updated_at = ? WHERE branch = ? AND finished_at IS NULL AND created_at < ?",
    Date.now(),
    branch,
    createdBefore,
  );
}
