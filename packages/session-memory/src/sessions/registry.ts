import {
  READER_VERSION,
  statTranscript,
  subagentTranscripts,
  type TranscriptStats,
  transcriptName,
} from "@lorepin/clients/internal";
import { isLorepinError, type Store } from "@lorepin/core-store";
import { ifReachable, isForgotten } from "@lorepin/core-store/internal";
import { sessionsSchema } from "./schema.ts";

export interface SessionIdentity {
  id: string;
  client: string;
  /** The checkout it was started in: git's name for it, and its path at the time. */
  worktree: string;
  root: string;
  /** The client's process id, if a hook knew it. */
  pid?: number | null;
}

export interface SessionRow extends SessionIdentity {
  pid: number | null;
  seenAt: number;
  endReason: string | null;
  /** Its hand-offs lag behind its entries, or were made by an earlier version. */
  stale: number;
}

export interface TranscriptRow {
  path: string;
  /** "" for the main conversation; for a subagent, its file's name. */
  stream: string;
  /** The file's size and time, and the readers' version, when it was last read to its end. */
  stamp: string | null;
  cursor: string | null;
}

const COLUMNS = `id, client, worktree, root, pid, seen_at AS seenAt, end_reason AS endReason,
  stale OR reader < ${READER_VERSION} AS stale`;

/** A transcript that cannot be read now, as in a damaged database, counts as gone. The search for new ones logs that. */
export function ifReadable<T>(read: () => T): T | undefined {
  try {
    return ifReachable(read);
  } catch (error) {
    if (isLorepinError(error, "BAD_FILE")) return undefined;
    throw error;
  }
}

export const statsOf = (path: string): TranscriptStats | undefined => ifReadable(() => statTranscript(path));

export const subagentsOf = (path: string): string[] => ifReadable(() => subagentTranscripts(path)) ?? [];

/** Returns when a transcript was last written, or 0 if it is gone. */
export const writeTime = (path: string): number => statsOf(path)?.mtimeMs ?? 0;

export const writeTimes = (files: TranscriptRow[]): number[] => files.map(({ path }) => writeTime(path));

/** The project's conversations, and the transcript files that hold them. */
export class SessionRegistry {
  readonly #store: Store;

  constructor(store: Store) {
    store.use(sessionsSchema);
    this.#store = store;
  }

  /** Notes that a session was active at a moment, and that `file` holds a part of it. */
  add(
    session: SessionIdentity,
    file: { path: string; isSubagent?: boolean } | undefined,
    seenAt: number,
  ): void {
    const { id, client, worktree, root, pid = null } = session;
    this.#store.transaction(() => {
      if (isForgotten(this.#store, "session", id)) return file && this.addForeign(file.path);
      const sql = `INSERT INTO sessions (id, client, worktree, root, pid, seen_at, reader) VALUES (?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE
        SET seen_at = max(seen_at, excluded.seen_at), end_reason = NULL, pid = coalesce(excluded.pid, pid)`;
      this.#store.run(sql, id, client, worktree, root, pid, Math.round(seenAt), READER_VERSION);
      if (file) this.addFile(id, file);
    });
  }

  addFile(sessionId: string, { path, isSubagent }: { path: string; isSubagent?: boolean }): void {
    const sql = `INSERT INTO transcripts (path, session_id, stream) VALUES (?, ?, ?)
      ON CONFLICT (path) DO UPDATE SET session_id = excluded.session_id WHERE session_id IS NULL`;
    this.#store.run(sql, path, sessionId, isSubagent ? transcriptName(path) : "");
  }

  end(sessionId: string, reason: string): void {
    this.#store.run("UPDATE sessions SET end_reason = ? WHERE id = ?", reason, sessionId);
  }

  /** Remembers a transcript of another project or a forgotten session, so that it is not opened again. */
  addForeign(path: string): void {
    this.#store.run("INSERT OR IGNORE INTO transcripts (path, stream) VALUES (?, '')", path);
  }

  forgetForeign(): void {
    this.#store.run("DELETE FROM transcripts WHERE session_id IS NULL");
  }

  unregisteredPaths(paths: string[]): string[] {
    const sql = "SELECT value FROM json_each(?) WHERE value NOT IN (SELECT path FROM transcripts)";
    return this.#store.all<{ value: string }>(sql, JSON.stringify(paths)).map((row) => row.value);
  }

  /** The most recently active first. A limit of -1 returns all. */
  recent(limit: number): SessionRow[] {
    return this.#store.all(`SELECT ${COLUMNS} FROM sessions ORDER BY seen_at DESC LIMIT ?`, limit);
  }

  get(sessionId: string): SessionRow | undefined {
    return this.#store.get(`SELECT ${COLUMNS} FROM sessions WHERE id = ?`, sessionId);
  }

  /** The conversation that `/clear` ended in this worktree a moment ago. */
  justCleared(worktree: string, since: number): string | undefined {
    const sql =
      "SELECT id FROM sessions WHERE seen_at >= ? AND end_reason = 'clear' AND worktree = ? ORDER BY seen_at DESC";
    return this.#store.get<{ id: string }>(sql, since, worktree)?.id;
  }

  /** The main conversation first. */
  files(sessionId: string): TranscriptRow[] {
    const sql = "SELECT path, stream, stamp, cursor FROM transcripts WHERE session_id = ? ORDER BY stream";
    return this.#store.all(sql, sessionId);
  }

  /** Whether a conversation came from an import or a sync: it has entries, and no transcript on record here. */
  isFromOtherStore(sessionId: string): boolean {
    const sql = `SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM transcripts WHERE session_id = ?1)
      AND EXISTS (SELECT 1 FROM entries WHERE session_id = ?1)`;
    return this.#store.get(sql, sessionId) !== undefined;
  }

  /** As `files`, for many sessions in one query. */
  filesOf(sessions: SessionIdentity[]): Map<string, TranscriptRow[]> {
    const sql = `SELECT session_id AS session, path, stream, stamp, cursor FROM transcripts
      WHERE session_id IN (SELECT value FROM json_each(?)) ORDER BY stream`;
    const ids = JSON.stringify(sessions.map(({ id }) => id));
    const rows = this.#store.all<TranscriptRow & { session: string }>(sql, ids);
    return Map.groupBy(rows, ({ session }) => session);
  }

  /** `cursor` is JSON. */
  saveCursor(path: string, cursor: string, stamp: string | null): void {
    const sql = "UPDATE transcripts SET cursor = ?, stamp = ? WHERE path = ?";
    this.#store.run(sql, cursor, stamp, path);
  }

  totals(): { sessions: number; unreadableLines: number } {
    const sql = `SELECT (SELECT count(DISTINCT session_id) FROM handoffs) AS sessions,
                        (SELECT coalesce(sum(cursor ->> 'unreadable'), 0) FROM transcripts) AS unreadableLines`;
    return this.#store.get(sql) as { sessions: number; unreadableLines: number };
  }
}
