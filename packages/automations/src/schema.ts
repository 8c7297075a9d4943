import type { Schema } from "@lorepin/core-store";
import { lastAdded } from "@lorepin/core-store/internal";

export const automationsSchema: Schema = {
  times: {
    probes: [
      lastAdded("automation_runs", "started_at"),
      "SELECT max(at) FROM automation_marks WHERE at NOT IN (SELECT stamp FROM corrected_times)",
    ],
    columns: { automation_runs: ["started_at", "ended_at", "event"] },
    // These are never corrected: a schedule would fire twice, and marks are looked up by the uncorrected time of trust.
    fixed: { automations: ["looked_at"], automation_marks: ["at"] },
  },
  owner: "automations",
  migrations: [
    `CREATE TABLE automations (
       id TEXT PRIMARY KEY,
       definition TEXT NOT NULL,
       position INTEGER NOT NULL,
       looked_at INTEGER NOT NULL,
       has_files INTEGER NOT NULL DEFAULT 0,
       failures INTEGER NOT NULL DEFAULT 0,
       paused TEXT
     ) STRICT;
     CREATE TABLE automation_marks (at INTEGER PRIMARY KEY, position INTEGER NOT NULL) STRICT;
     CREATE TABLE automation_files (
       automation TEXT NOT NULL,
       path TEXT NOT NULL,
       stamp TEXT NOT NULL,
       PRIMARY KEY (automation, path)
     ) STRICT, WITHOUT ROWID;
     CREATE TABLE automation_runs (
       id INTEGER PRIMARY KEY AUTOINCREMENT,
       automation TEXT NOT NULL,
       action TEXT NOT NULL,
       outcome TEXT NOT NULL,
       chain REAL NOT NULL,
       started_at INTEGER,
       ended_at INTEGER,
       dispatch TEXT,
       event TEXT NOT NULL,
       output TEXT NOT NULL DEFAULT ''
     ) STRICT;
     CREATE INDEX automation_runs_of ON automation_runs (automation, id);
     CREATE INDEX automation_runs_open ON automation_runs (outcome, automation) WHERE ended_at ISNULL;
     CREATE INDEX automation_runs_by_end ON automation_runs (action, ended_at);
     CREATE INDEX automation_runs_by_dispatch ON automation_runs (dispatch) WHERE dispatch NOTNULL;
     CREATE TABLE services (
       name TEXT PRIMARY KEY,
       trusted_at INTEGER NOT NULL,
       state TEXT,
       failures INTEGER NOT NULL DEFAULT 0,
       probed_at INTEGER NOT NULL DEFAULT 0,
       detail TEXT
     ) STRICT;`,
  ],
};
