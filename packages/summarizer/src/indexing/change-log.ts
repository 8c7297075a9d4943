// The index logs its last changes, so that a server can tell what it and other processes changed since its last call.
import type { Store } from "@lorepin/core-store";

const MAX_ENTRIES = 1000;
/** A random id for this thread, so that it can tell its own entries from those of other writers. */
const WRITER = Math.floor(Math.random() * 2 ** 48);

/** The first position is random, so that a position in one index means nothing in the index that replaces it. */
export const CHANGE_LOG_SQL = `
  CREATE TABLE changes (position INTEGER PRIMARY KEY, worktree TEXT, path TEXT, kind TEXT, writer INTEGER) STRICT;
  INSERT INTO changes (position) VALUES (random() & 0xffffffffffff);`;

/** What changed of a file: only its stamp, its content, or whether and why it is listed, indexed or skipped. */
export type ChangeKind = "stamp" | "content" | "listing";

export interface LoggedChange {
  path: string;
  kind: ChangeKind;
  isOwn: 0 | 1;
}

/** One worktree's view of the log. */
export class ChangeLog {
  readonly #store: Store;
  readonly #worktree: string;

  constructor(store: Store, worktree: string) {
    this.#store = store;
    this.#worktree = worktree;
  }

  position(): number {
    return this.#store.get<{ last: number }>("SELECT max(position) AS last FROM changes")?.last ?? 0;
  }

  /** `undefined` if the log does not reach back to that position. */
  since(position: number): LoggedChange[] | undefined {
    const sql = `SELECT position, path, kind, writer = ?3 AS isOwn FROM changes
      WHERE position >= ?1 AND (position = ?1 OR worktree = ?2) ORDER BY position`;
    const [first, ...later] = this.#store.all<LoggedChange & { position: number }>(
      sql,
      position,
      this.#worktree,
      WRITER,
    );
    return first?.position === position ? later : undefined;
  }

  add(path: string, kind: ChangeKind): void {
    this.#store.run("INSERT INTO changes VALUES (NULL, ?, ?, ?, ?)", this.#worktree, path, kind, WRITER);
  }

  trim(): void {
    this.#store.run("DELETE FROM changes WHERE position <= ?", this.position() - MAX_ENTRIES);
  }

  /** Makes every reader start over, after a change that was not logged. */
  reset(): void {
    this.#store.run("INSERT INTO changes DEFAULT VALUES");
    this.#store.run("DELETE FROM changes WHERE position < ?", this.position());
  }
}
