import type { Schema } from "./store/schema-types.ts";
import type { Store } from "./store/store.ts";
import { tracked } from "./tracking/changes.ts";
import { VERSIONS_SQL } from "./tracking/versions.ts";

/** The tables that every store has: events, pauses, its identity and the versions of fields. */
export const coreSchema: Schema = {
  owner: "core-store",
  times: { probes: ["SELECT max(at) FROM events"], columns: { events: ["at"] } },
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
     CREATE TABLE pauses (started_at INTEGER PRIMARY KEY, ended_at INTEGER, reason TEXT) STRICT;
     CREATE TABLE identity (id TEXT NOT NULL) STRICT;
     INSERT INTO identity VALUES (lower(hex(randomblob(16))));` +
      tracked("events", ["id"], { on: ["UPDATE", "DELETE"] }) +
      tracked("pauses", ["started_at"]),
    // `withheld` is null in a new store only: one that is migrated has its row in `migrations` by now.
    `CREATE TABLE paused_times (at INTEGER PRIMARY KEY) STRICT;
     ALTER TABLE identity ADD withheld TEXT;
     UPDATE identity SET withheld = '' WHERE EXISTS (SELECT 1 FROM migrations WHERE owner = 'core-store');`,
    VERSIONS_SQL,
  ],
};

/** The id of a project's store, which stays the same when the project is moved. */
export const projectId = (store: Store): string =>
  store.get<{ id: string }>("SELECT id FROM identity")?.id ?? "";
