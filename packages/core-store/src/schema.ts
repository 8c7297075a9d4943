import { tracked } from "./exchange/changes.ts";
import { VERSIONS_SQL } from "./exchange/versions.ts";
import type { Schema } from "./store.ts";

export const coreSchema: Schema = {
  owner: "core-store",
  migrations: [
    `CREATE TABLE events (
       seq INTEGER PRIMARY KEY,
       id TEXT NOT NULL UNIQUE,
       at INTEGER NOT NULL,
       type TEXT NOT NULL,
       message TEXT NOT NULL,
       branch TEXT,
       source TEXT NOT NULL,
       data TEXT NOT NULL
     ) STRICT;
     CREATE INDEX events_by_time ON events (at);
     CREATE INDEX events_by_type ON events (type, at);
     CREATE INDEX events_by_branch ON events (branch, source, at);
     CREATE TABLE todos (
       seq INTEGER PRIMARY KEY,
       id TEXT NOT NULL UNIQUE,
       text TEXT NOT NULL,
       status TEXT NOT NULL,
       priority INTEGER NOT NULL,
       branch TEXT,
       tags TEXT NOT NULL,
       source TEXT NOT NULL,
       cause TEXT,
       claimed_by TEXT,
       created_at INTEGER NOT NULL,
       updated_at INTEGER NOT NULL,
       finished_at INTEGER
     ) STRICT;
     CREATE INDEX todos_by_finish ON todos (finished_at);
     CREATE TABLE branch_texts (
       branch TEXT NOT NULL,
       kind TEXT NOT NULL,
       at INTEGER NOT NULL,
       text TEXT NOT NULL,
       PRIMARY KEY (branch, kind)
     ) STRICT;
     CREATE TABLE profile (field TEXT PRIMARY KEY, at INTEGER NOT NULL, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
     CREATE TABLE pauses (started_at INTEGER PRIMARY KEY, ended_at INTEGER, reason TEXT) STRICT;
     CREATE TABLE identity (id TEXT NOT NULL) STRICT;
     INSERT INTO identity VALUES (lower(hex(randomblob(16))));` +
      tracked("events", ["id"], { on: ["UPDATE", "DELETE"] }) +
      tracked("todos", ["id"]) +
      tracked("branch_texts", ["branch", "kind"]) +
      tracked("profile", ["field"]) +
      tracked("pauses", ["started_at"]),
    // `withheld` is null in a new store only: one that is migrated has its row in `migrations` by now.
    `CREATE TABLE paused_times (at INTEGER PRIMARY KEY) STRICT;
     ALTER TABLE identity ADD withheld TEXT;
     UPDATE identity SET withheld = '' WHERE EXISTS (SELECT 1 FROM migrations WHERE owner = 'core-store');`,
    VERSIONS_SQL,
  ],
};
