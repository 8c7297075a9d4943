import type { Schema } from "@lorepin/core-store";

/**
 * `entries` is the user's data: clients delete their transcripts after a while. `handoffs` is made from it, and
 * is made again for any session marked `stale`: a migration that changes their shape marks them all. Only a
 * hand-off's `checkout` cannot be made again. A transcript with no session belongs to another project.
 */
export const sessionsSchema: Schema = {
  owner: "session-memory",
  migrations: [
    `CREATE TABLE sessions (
       id TEXT PRIMARY KEY,
       client TEXT NOT NULL,
       worktree TEXT NOT NULL,
       root TEXT NOT NULL,
       seen_at INTEGER NOT NULL,
       end_reason TEXT,
       stale INTEGER NOT NULL DEFAULT 0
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
     CREATE INDEX handoffs_by_time ON handoffs (is_work, moment);`,
    `ALTER TABLE sessions ADD COLUMN pid INTEGER;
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
     CREATE TABLE narrations (subject TEXT PRIMARY KEY, state TEXT NOT NULL, data TEXT NOT NULL) STRICT;`,
  ],
};
