import { type Schema, tracked } from "@lorepin/core-store";
import { coreSchema, tombstoneSchema } from "@lorepin/core-store/internal";

/**
 * `entries` is the user's data: clients delete their transcripts after a while. `handoffs` is made from it, and
 * is made again for any session that is `stale`, or whose `reader` is below `READER_VERSION`. Only a hand-off's
 * `checkout` cannot be made again. A transcript with no session belongs to another project. `fixes` is made from
 * `entries` too. An entry's `reader` is the version that read it, and its kind is "dropped" if that version makes
 * nothing of its record: the row stays, so that importing an older export cannot bring the entry back.
 */
export const sessionsSchema: Schema = {
  owner: "session-memory",
  needs: [coreSchema, tombstoneSchema],
  times: {
    probes: [
      "SELECT max(seen_at) FROM sessions",
      "SELECT max(moment) FROM handoffs WHERE is_work = 1",
      "SELECT max(moment) FROM handoffs WHERE is_work = 0",
      "SELECT max(at) FROM records",
    ],
    columns: {
      sessions: ["seen_at"],
      handoffs: ["started_at", "moment", "checkout", "data"],
      records: ["at", "session", "data"],
      dropped_work: ["at"],
      fixes: ["at"],
      file_edits: ["at"],
      injections: ["at"],
      token_uses: ["at"],
    },
    // An entry's time is part of its key, by which a transcript that is read again is stored only once.
    fixed: { entries: ["at"] },
    // Recall reads a conversation again when its revision changes.
    before: [
      "UPDATE sessions SET revision = revision + 1 WHERE id IN (SELECT session_id FROM entries WHERE at > ?1)",
    ],
  },
  migrations: [
    `CREATE TABLE sessions (
       id TEXT PRIMARY KEY,
       client TEXT NOT NULL,
       worktree TEXT NOT NULL,
       root TEXT NOT NULL,
       seen_at INTEGER NOT NULL,
       end_reason TEXT,
       stale INTEGER NOT NULL DEFAULT 0,
       pid INTEGER,
       revision INTEGER NOT NULL DEFAULT 0
     ) STRICT;
     CREATE INDEX sessions_by_time ON sessions (seen_at);
     CREATE TABLE transcripts (
       path TEXT PRIMARY KEY,
       session_id TEXT,
       stream TEXT NOT NULL,
       stamp TEXT,
       cursor TEXT
     ) STRICT;
     CREATE INDEX transcripts_by_session ON transcripts (session_id);
     CREATE TABLE entries (
       id INTEGER PRIMARY KEY,
       session_id TEXT NOT NULL,
       at INTEGER NOT NULL,
       stream TEXT NOT NULL,
       n INTEGER NOT NULL,
       kind TEXT NOT NULL,
       data TEXT NOT NULL,
       UNIQUE (session_id, at, stream, n)
     ) STRICT;
     CREATE TABLE handoffs (
       session_id TEXT NOT NULL,
       branch TEXT NOT NULL,
       worktree TEXT NOT NULL,
       started_at INTEGER NOT NULL,
       moment INTEGER NOT NULL,
       is_work INTEGER NOT NULL,
       checkout TEXT,
       data TEXT NOT NULL,
       PRIMARY KEY (session_id, branch)
     ) STRICT;
     CREATE INDEX handoffs_by_branch ON handoffs (branch, is_work, moment);
     CREATE INDEX handoffs_by_time ON handoffs (is_work, moment);
     CREATE TABLE records (
       id TEXT PRIMARY KEY,
       at INTEGER NOT NULL,
       branch TEXT NOT NULL,
       worktree TEXT NOT NULL,
       message TEXT,
       session TEXT NOT NULL,
       data TEXT NOT NULL
     ) STRICT;
     CREATE INDEX records_by_time ON records (at);
     CREATE TABLE narrations (subject TEXT PRIMARY KEY, state TEXT NOT NULL, data TEXT NOT NULL) STRICT;
     CREATE TABLE fixes (
       line TEXT NOT NULL,
       session_id TEXT NOT NULL,
       at INTEGER NOT NULL,
       data TEXT NOT NULL,
       PRIMARY KEY (line, session_id, at)
     ) STRICT;
     CREATE TABLE file_edits (
       path TEXT NOT NULL,
       session_id TEXT NOT NULL,
       worktree TEXT NOT NULL,
       at INTEGER NOT NULL,
       PRIMARY KEY (path, session_id)
     ) STRICT, WITHOUT ROWID;
     CREATE TABLE injections (
       at INTEGER NOT NULL,
       session_id TEXT NOT NULL,
       reason TEXT NOT NULL,
       subject TEXT NOT NULL,
       characters INTEGER NOT NULL
     ) STRICT;
     CREATE TABLE told (
       session_id TEXT NOT NULL,
       agent TEXT NOT NULL,
       key TEXT NOT NULL,
       PRIMARY KEY (session_id, agent, key)
     ) STRICT, WITHOUT ROWID;
     CREATE TABLE token_uses (
       key TEXT PRIMARY KEY,
       session_id TEXT NOT NULL,
       at INTEGER NOT NULL,
       model TEXT NOT NULL,
       input INTEGER NOT NULL,
       output INTEGER NOT NULL,
       cache_read INTEGER NOT NULL,
       cache_write INTEGER NOT NULL,
       hour_write INTEGER NOT NULL
     ) STRICT, WITHOUT ROWID;
     CREATE INDEX token_uses_by_time ON token_uses (at);
     CREATE INDEX injections_by_time ON injections (at);
     CREATE TABLE hook_claims (session_id TEXT PRIMARY KEY, what TEXT NOT NULL, at INTEGER NOT NULL) STRICT, WITHOUT ROWID;` +
      tracked("records", ["id"]),
    // Version 1 said only in an event's message that a conversation was resumed.
    `UPDATE events SET data = json_set(data, '$.source', 'resume')
     WHERE type = 'session_start' AND source = 'hook' AND message LIKE '% resumed';`,
    // Version 2 marked the transcripts that began in a parent folder as another project's.
    `ALTER TABLE sessions ADD COLUMN reader INTEGER NOT NULL DEFAULT 0;
     ALTER TABLE entries ADD COLUMN reader INTEGER NOT NULL DEFAULT 0;
     CREATE INDEX entries_that_link ON entries (session_id) WHERE kind IN ('rewind', 'fork');
     DELETE FROM transcripts WHERE session_id IS NULL;`,
    // `is_finished` and `open_work_answers` only save work: both can be found again.
    `ALTER TABLE handoffs ADD COLUMN is_finished INTEGER NOT NULL DEFAULT 0;
     CREATE INDEX handoffs_unfinished ON handoffs (started_at) WHERE is_finished = 0;
     CREATE INDEX entries_with_tasks ON entries (at) WHERE kind = 'tasks';
     CREATE TABLE open_work_answers (name TEXT PRIMARY KEY, question TEXT NOT NULL, data TEXT NOT NULL) STRICT;
     CREATE TABLE dropped_work (
       session_id TEXT PRIMARY KEY,
       at INTEGER NOT NULL,
       is_dropped INTEGER NOT NULL
     ) STRICT, WITHOUT ROWID;`,
    `CREATE TABLE uncommitted_work (
       session_id TEXT NOT NULL,
       branch TEXT NOT NULL,
       at INTEGER NOT NULL,
       host TEXT,
       PRIMARY KEY (session_id, branch)
     ) STRICT, WITHOUT ROWID;`,
    // `bookmarks` only saves work. Its states quote entries, also those of the conversation that a fork goes on from.
    `CREATE TABLE bookmarks (
       session_id TEXT NOT NULL,
       name TEXT NOT NULL,
       at INTEGER NOT NULL,
       stream TEXT NOT NULL,
       n INTEGER NOT NULL,
       forked_at INTEGER,
       reader INTEGER NOT NULL,
       state TEXT NOT NULL,
       PRIMARY KEY (session_id, name)
     ) STRICT;
     CREATE INDEX entries_elsewhere ON entries (session_id) WHERE kind = 'other-repository';
     CREATE INDEX bookmarks_of_forks ON bookmarks (forked_at);
     CREATE TRIGGER bookmarks_after_insert AFTER INSERT ON entries BEGIN
       DELETE FROM bookmarks WHERE session_id = new.session_id
         AND (new.kind IN ('rewind', 'fork', 'other-repository') OR (new.at, new.stream, new.n) <= (at, stream, n));
       DELETE FROM bookmarks WHERE forked_at >= new.at;
     END;
     CREATE TRIGGER bookmarks_after_update AFTER UPDATE ON entries
       WHEN new.kind != old.kind OR new.data != old.data BEGIN
       DELETE FROM bookmarks WHERE session_id = old.session_id OR forked_at >= old.at;
     END;
     CREATE TRIGGER bookmarks_after_delete AFTER DELETE ON entries BEGIN
       DELETE FROM bookmarks WHERE session_id = old.session_id OR forked_at >= old.at;
     END;`,
  ],
};
