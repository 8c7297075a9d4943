// A branch's focus and its notes.

import type { Project, Store } from "@lorepin/core-store";
import { redact, refusal } from "@lorepin/core-store";

import { projectStateSchema } from "./schema.ts";

export const MAX_NOTES = 100_000;

export type TextKind = "focus" | "notes";

export interface BranchText {
  text: string;
  /** When it was last changed, in ISO 8601. */
  at: string;
}

type Place = Pick<Project, "store" | "location">;

/** A detached HEAD has texts of its own in each worktree. No branch's name can hold a colon. */
export const branchKey = ({ location }: Place, branch: string | null): string =>
  branch ?? `:${location.worktree}`;

export function readBranchTexts(project: Place, branch: string | null): Record<TextKind, BranchText | null> {
  project.store.use(projectStateSchema);
  const rows = project.store.all<{ kind: TextKind; at: number; text: string }>(
    "SELECT kind, at, text FROM branch_texts WHERE branch = ?",
    branchKey(project, branch),
  );
  const found = rows.map(({ kind, at, text }) => [kind, { text, at: new Date(at).toISOString() }]);
  return { focus: null, notes: null, ...Object.fromEntries(found) };
}

/** An empty text clears it. */
export function writeBranchText(project: Place, branch: string | null, kind: TextKind, text: string): void {
  if (text.length > MAX_NOTES) {
    throw refusal(
      `A branch's ${kind} can have at most ${MAX_NOTES} characters.`,
      "Replace the text with a shorter one; it was left as it is.",
    );
  }
  project.store.use(projectStateSchema);
  const key = branchKey(project, branch);
  if (text === "") project.store.run("DELETE FROM branch_texts WHERE branch = ? AND kind = ?", key, kind);
  else
    project.store.run(
      "INSERT OR REPLACE INTO branch_texts VALUES (?, ?, ?, ?)",
      key,
      kind,
      Date.now(),
      redact(text),
    );
}

export function appendBranchNotes(project: Place, branch: string | null, text: string): void {
  project.store.transaction(() => {
    const old = readBranchTexts(project, branch).notes?.text;
    writeBranchText(project, branch, "notes", [old, text].filter(Boolean).join("\n\n"));
  });
}

/** Moves what a branch had at a moment to its new name. What that name has already stays. */
export function followRename(store: Store, { from, to, at }: { from: string; to: string; at: number }): void {
  store.run("UPDATE OR IGNORE branch_texts SET branch = ? WHERE branch = ? AND at <= ?", to, from, at);
  store.run("UPDATE todos SET branch = ? WHERE branch = ? AND created_at <= ?", to, from, at);
}

/** For a name that another branch has now: moves the focus and the notes from before that moment into the log. */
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

/** A deleted branch's open todos become the project's: on no branch that exists, nobody would ever see them. */
export function releaseTodos(store: Store, branch: string, createdBefore: number): void {
  store.run(
    "UPDATE todos SET branch = NULL, updated_at = ? WHERE branch = ? AND finished_at IS NULL AND created_at < ?",
    Date.now(),
    branch,
    createdBefore,
  );
}
