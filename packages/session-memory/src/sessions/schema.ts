import { coreSchema, type DatedSchema, tracked } from "@lorepin/core-store";
import { sessionTimes } from "./times.ts";

/**
 * `entries` is the user's data: clients delete their transcripts after a while. `handoffs` is made from it, and
 * is made again for any session marked `stale`: a migration that changes their shape marks them all. Only a
 * hand-off's `checkout` cannot be made again. A transcript with no session belongs to another project.
 *
 * A note's `scope` is "*" if it is the user's own, or else the worktree whose team file it is a copy of. `anchors` and
 * `replacements` only index `notes`, `fixes` is made from `entries`, and `sightings` is a cache.
 */
export const sessionsSchema: DatedSchema = {
  owner: "session-memory",
  needs: [coreSchema],
  times: sessionTimes,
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
     CREATE TABLE notes (
       seq INTEGER PRIMARY KEY,
       id TEXT NOT NULL,
       scope TEXT NOT NULL,
       key TEXT NOT NULL,
       is_pinned INTEGER NOT NULL,
       is_retired INTEGER NOT NULL DEFAULT 0,
       updated_at INTEGER NOT NULL,
       data TEXT NOT NULL,
       UNIQUE (id, scope)
     ) STRICT;
     CREATE INDEX notes_by_key ON notes (key);
     CREATE INDEX notes_pinned ON notes (updated_at) WHERE is_pinned;
     CREATE TABLE anchors (
       note INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
       key TEXT NOT NULL,
       path TEXT NOT NULL,
       clue TEXT NOT NULL,
       PRIMARY KEY (note, key)
     ) STRICT, WITHOUT ROWID;
     CREATE INDEX anchors_by_key ON anchors (key);
     CREATE INDEX anchors_by_path ON anchors (path);
     CREATE INDEX anchors_by_clue ON anchors (clue);
     CREATE TABLE replacements (
       note INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
       old TEXT NOT NULL,
       PRIMARY KEY (note, old)
     ) STRICT, WITHOUT ROWID;
     CREATE INDEX replacements_by_old ON replacements (old);
     CREATE TABLE team_files (
       worktree TEXT NOT NULL,
       file TEXT NOT NULL,
       stamp TEXT NOT NULL,
       id TEXT,
       problem TEXT,
       PRIMARY KEY (worktree, file)
     ) STRICT, WITHOUT ROWID;
     CREATE TABLE sightings (
       worktree TEXT NOT NULL,
       key TEXT NOT NULL,
       path TEXT NOT NULL,
       stamp TEXT NOT NULL,
       at INTEGER NOT NULL,
       data TEXT NOT NULL,
       PRIMARY KEY (worktree, key)
     ) STRICT, WITHOUT ROWID;
     CREATE INDEX sightings_by_path ON sightings (worktree, path);
     CREATE TABLE forgotten (kind TEXT NOT NULL, key TEXT NOT NULL, PRIMARY KEY (kind, key)) STRICT, WITHOUT ROWID;
     CREATE TABLE wordings (note_id TEXT NOT NULL, key TEXT NOT NULL, PRIMARY KEY (note_id, key)) STRICT, WITHOUT ROWID;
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
      tracked("notes", ["id", "scope"], { only: "row.scope = '*'" }) +
      tracked("records", ["id"]) +
      tracked("forgotten", ["kind", "key"]),
    // Git's events are found again whenever the reflog is read.
    `CREATE TRIGGER events_stay_forgotten BEFORE INSERT ON events
     WHEN EXISTS (SELECT 1 FROM forgotten WHERE kind = 'event' AND key = new.id) BEGIN SELECT RAISE(IGNORE); END;`,
  ],
};
