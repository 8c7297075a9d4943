import { type Schema, tracked } from "@lorepin/core-store";
import {
  coreSchema,
  lastAdded,
  tombstoneSchema,
  type VersionedTable,
  versioned,
} from "@lorepin/core-store/internal";

// The second migration is made from these lists of fields, so a new field needs a new migration.
export const TASK_FIELDS: VersionedTable = {
  name: "dispatches",
  key: ["id"],
  fields: [{ name: "status", paths: ["status", "abandoned"] }, { name: "priority" }, { name: "branch" }],
  isUnedited: "row.updated_at = row.created_at",
};

export const PROTOCOL_FIELDS: VersionedTable = {
  name: "protocols",
  key: ["id"],
  fields: [{ name: "deprecation", paths: ["deprecated_at", "superseded_by"] }],
};

export const dispatchSchema: Schema = {
  times: {
    probes: [
      lastAdded("dispatches", "created_at"),
      lastAdded("dispatch_runs", "started_at"),
      "SELECT max(ended_at) FROM dispatch_runs",
    ],
    columns: {
      dispatches: ["created_at", "updated_at"],
      dispatch_runs: ["started_at", "ended_at"],
      dispatch_steps: ["at"],
      protocols: ["created_at", "deprecated_at"],
      protocol_uses: ["at"],
      ablations: ["started_at"],
    },
    // A lease that was taken while the clock was ahead keeps its length, and starts now.
    before: [
      "UPDATE dispatch_runs SET lease_until = lease_until - (started_at - ?1) WHERE started_at > ?1 AND ended_at ISNULL",
    ],
  },
  owner: "dispatch-engine",
  needs: [coreSchema, tombstoneSchema],
  migrations: [
    `CREATE TABLE dispatches (
       seq INTEGER PRIMARY KEY,
       id TEXT NOT NULL UNIQUE,
       status TEXT NOT NULL,
       priority INTEGER NOT NULL,
       source TEXT NOT NULL,
       agent TEXT NOT NULL,
       title TEXT NOT NULL,
       branch TEXT,
       created_at INTEGER NOT NULL,
       updated_at INTEGER NOT NULL,
       abandoned INTEGER NOT NULL DEFAULT 0,
       details TEXT NOT NULL
     ) STRICT;
     CREATE INDEX dispatches_in_order ON dispatches (status, priority DESC, seq);
     CREATE TABLE dispatch_runs (
       id TEXT PRIMARY KEY,
       dispatch TEXT NOT NULL,
       attempt INTEGER NOT NULL,
       holder TEXT NOT NULL,
       runner TEXT,
       lease_until INTEGER,
       started_at INTEGER NOT NULL,
       ended_at INTEGER,
       outcome TEXT,
       review TEXT,
       report TEXT NOT NULL,
       UNIQUE (dispatch, attempt)
     ) STRICT;
     CREATE UNIQUE INDEX dispatch_runs_open ON dispatch_runs (dispatch) WHERE ended_at ISNULL;
     CREATE INDEX dispatch_runs_by_end ON dispatch_runs (ended_at);
     CREATE INDEX dispatch_runs_to_review ON dispatch_runs (dispatch) WHERE review = 'open';
     CREATE TABLE dispatch_steps (
       seq INTEGER PRIMARY KEY,
       run TEXT NOT NULL,
       at INTEGER NOT NULL,
       kind TEXT NOT NULL,
       tool TEXT,
       text TEXT NOT NULL
     ) STRICT;
     CREATE INDEX dispatch_steps_by_run ON dispatch_steps (run);
     CREATE TABLE protocols (
       id TEXT PRIMARY KEY,
       text TEXT NOT NULL,
       created_at INTEGER NOT NULL,
       deprecated_at INTEGER,
       superseded_by TEXT
     ) STRICT;
     CREATE TABLE protocol_scopes (
       protocol TEXT NOT NULL,
       task_type TEXT NOT NULL,
       pair TEXT NOT NULL,
       PRIMARY KEY (protocol, task_type, pair)
     ) STRICT;
     CREATE TABLE protocol_uses (
       protocol TEXT NOT NULL,
       run TEXT NOT NULL,
       at INTEGER NOT NULL,
       PRIMARY KEY (protocol, run)
     ) STRICT;
     CREATE TABLE ablations (
       id TEXT PRIMARY KEY,
       started_at INTEGER NOT NULL,
       base TEXT,
       brief TEXT,
       spent_usd REAL NOT NULL DEFAULT 0
     ) STRICT;
     CREATE TABLE ablation_trials (
       ablation TEXT NOT NULL,
       key TEXT NOT NULL,
       data TEXT NOT NULL,
       PRIMARY KEY (ablation, key)
     ) STRICT;` +
      tracked("dispatches", ["id"]) +
      tracked("dispatch_runs", ["id"]) +
      tracked("protocols", ["id"]) +
      tracked("protocol_scopes", ["protocol", "task_type", "pair"]) +
      tracked("ablations", ["id"]) +
      tracked("ablation_trials", ["ablation", "key"]),
    () => [TASK_FIELDS, PROTOCOL_FIELDS].map(versioned).join("\n"),
    // A task that was sent to a remote names the store that runs it, and that store's machine.
    "ALTER TABLE dispatches ADD owner TEXT; ALTER TABLE dispatches ADD owner_host TEXT;",
  ],
};
