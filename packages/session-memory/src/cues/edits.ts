// Which conversations have edited which files.
import type { Store } from "@lorepin/core-store";

export interface FileEdit {
  path: string;
  session: string;
  worktree: string;
  at: number;
}

/** Records when a conversation last edited a file. */
export function recordEdit(store: Store, edit: FileEdit & { stampedAt?: number }): void {
  const { path, session, worktree, at, stampedAt = at } = edit;
  const sql = `INSERT INTO file_edits VALUES (?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET worktree = excluded.worktree, at = max(at, excluded.at)`;
  store.run(sql, path, session, worktree, stampedAt);
}

/** Returns edits by other conversations, newest first. Those have not ended, but may have been killed. */
export function editsByOthers(store: Store, path: string, session: string, since: number): FileEdit[] {
  const sql = `SELECT path, session_id AS session, file_edits.worktree, at FROM file_edits
    LEFT JOIN sessions ON id = session_id WHERE path = ? AND session_id != ? AND at > ? AND end_reason IS NULL
    ORDER BY at DESC`;
  return store.all(sql, path, session, since);
}
