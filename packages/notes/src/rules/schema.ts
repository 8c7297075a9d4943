import type { Schema } from "@lorepin/core-store";
import { lastAdded } from "@lorepin/core-store/internal";

/**
 * `rule_changes` is the user's data: each rule that was added or dropped. Rows are only added, so stores merge without
 * conflicts. `rule_statements` is made from the conversations, and `rule_reads` says how far each has been read. A statement
 * without a `message` is from a prompt hook, and stands in until the transcript has that prompt. `rules` is made from the
 * changes and the statements. Its `changed_at` is when this store learned that the rule began or ended.
 */
export const rulesSchema: Schema = {
  owner: "rules",
  times: {
    probes: [lastAdded("rule_changes", "at")],
    columns: { rule_changes: ["at"], rule_statements: ["at"], rules: ["changed_at", "data"] },
  },
  migrations: [
    `CREATE TABLE rule_changes (
       id TEXT PRIMARY KEY,
       at INTEGER NOT NULL,
       kind TEXT NOT NULL,
       key TEXT NOT NULL,
       text TEXT,
       author TEXT NOT NULL,
       session_id TEXT
     ) STRICT;
     CREATE TABLE rule_statements (
       session_id TEXT NOT NULL,
       at INTEGER NOT NULL,
       kind TEXT NOT NULL,
       key TEXT NOT NULL,
       text TEXT NOT NULL,
       message TEXT,
       UNIQUE (session_id, at, kind, key)
     ) STRICT;
     CREATE TABLE rule_reads (
       session_id TEXT PRIMARY KEY,
       stamp TEXT NOT NULL,
       count INTEGER NOT NULL,
       digest TEXT NOT NULL
     ) STRICT, WITHOUT ROWID;
     CREATE TABLE rules (
       id TEXT PRIMARY KEY,
       is_active INTEGER NOT NULL,
       changed_at INTEGER NOT NULL,
       needs_notice INTEGER NOT NULL,
       data TEXT NOT NULL
     ) STRICT;`,
  ],
};
