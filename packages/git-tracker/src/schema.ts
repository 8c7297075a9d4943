import type { Schema } from "@lorepin/core-store";

export const gitSchema: Schema = {
  times: {
    probes: ["SELECT max(at) FROM git_starts"],
    columns: { git_origins: ["at"], git_starts: ["at"], source_todos: ["at"] },
  },
  owner: "git-tracker",
  migrations: [
    `CREATE TABLE git_seen (only INTEGER PRIMARY KEY CHECK (only = 1), fingerprint TEXT NOT NULL) STRICT;
     CREATE TABLE git_tips (ref TEXT PRIMARY KEY, sha TEXT NOT NULL) STRICT, WITHOUT ROWID;
     CREATE TABLE git_origins (
       branch TEXT PRIMARY KEY,
       parent TEXT,
       at INTEGER NOT NULL,
       renamed INTEGER NOT NULL,
       reused INTEGER NOT NULL
     ) STRICT, WITHOUT ROWID;
     CREATE TABLE git_comparisons (worktree TEXT PRIMARY KEY, question TEXT NOT NULL, answer TEXT NOT NULL) STRICT;
     CREATE TABLE source_todos (branch TEXT PRIMARY KEY, at INTEGER NOT NULL, todos TEXT NOT NULL) STRICT;`,
    `CREATE TABLE git_starts (branch TEXT PRIMARY KEY, key TEXT, at INTEGER NOT NULL, exact_at INTEGER) STRICT, WITHOUT ROWID;
     DELETE FROM git_seen;`,
    "CREATE TABLE todo_scans (worktree TEXT PRIMARY KEY, scan TEXT NOT NULL) STRICT;",
  ],
};
