// The second migration is made from these lists of fields, so a new field needs a new migration.

import type { Schema } from "@lorepin/core-store";
import { tracked } from "@lorepin/core-store";
import type { VersionedField, VersionedTable } from "@lorepin/core-store/internal";
import { coreSchema, lastAdded, versioned } from "@lorepin/core-store/internal";

export const TODO_FIELDS: VersionedTable = {
  name: "todos",
  key: ["id"],
  fields: [
    { name: "text" },
    { name: "status", paths: ["status", "claimed_by", "finished_at"] },
    { name: "priority" },
    { name: "branch" },
    { name: "tags", appends: "list" },
    { name: "source" },
  ],
  isUnedited: "row.updated_at = row.created_at",
};

/** The third migration adds this field. It has no version until the todo is first moved. */
export const TODO_POSITION: VersionedField = { name: "position" };

const WRITE_POSITION = "INSERT INTO field_writes VALUES ('todos', json_array(new.id), 'position', 0, 0);";

export const BRANCH_TEXT_FIELDS: VersionedTable = {
  name: "branch_texts",
  key: ["branch", "kind"],
  fields: [
    { name: "focus", paths: ["text"], only: ["kind", "focus"] },
    { name: "notes", paths: ["text"], only: ["kind", "notes"], appends: "text" },
  ],
  hasNaturalKey: true,
};

const ofProfile = (name: string): VersionedField => ({ name, paths: ["value"], only: ["field", name] });

/** The stack has no versions: it comes from a scan, so the later scan wins in a merge. */
export const PROFILE_FIELDS: VersionedTable = {
  name: "profile",
  key: ["field"],
  fields: [...["name", "description", "stage"].map(ofProfile), { ...ofProfile("blockers"), appends: "list" }],
  hasNaturalKey: true,
};

export const projectStateSchema: Schema = {
  owner: "project-state",
  needs: [coreSchema],
  times: {
    probes: [lastAdded("todos", "created_at"), lastAdded("branch_texts", "at")],
    columns: { todos: ["created_at", "updated_at", "finished_at"], branch_texts: ["at"], profile: ["at"] },
  },
  migrations: [
    // A store of version 1 has these tables already, from core-store's schema.
    () =>
      `CREATE TABLE IF NOT EXISTS todos (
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
     CREATE INDEX IF NOT EXISTS todos_by_finish ON todos (finished_at);
     CREATE TABLE IF NOT EXISTS branch_texts (
       branch TEXT NOT NULL,
       kind TEXT NOT NULL,
       at INTEGER NOT NULL,
       text TEXT NOT NULL,
       PRIMARY KEY (branch, kind)
     ) STRICT;
     CREATE TABLE IF NOT EXISTS profile (field TEXT PRIMARY KEY, at INTEGER NOT NULL, value TEXT NOT NULL) STRICT, WITHOUT ROWID;` +
      tracked("todos", ["id"]) +
      tracked("branch_texts", ["branch", "kind"]) +
      tracked("profile", ["field"]),
    () => [TODO_FIELDS, BRANCH_TEXT_FIELDS, PROFILE_FIELDS].map(versioned).join("\n"),
    `ALTER TABLE todos ADD COLUMN position TEXT CHECK (position NOT GLOB '*[^0-9]*' AND length(position) >= 17);
     CREATE TRIGGER todos_position_update AFTER UPDATE ON todos WHEN old.position IS NOT new.position
       BEGIN ${WRITE_POSITION} END;
     CREATE TRIGGER todos_position_insert AFTER INSERT ON todos WHEN new.position NOTNULL AND NOT EXISTS (
       SELECT 1 FROM versions WHERE name = 'todos' AND key = json_array(new.id) AND field = 'position' AND state = 'current')
       BEGIN ${WRITE_POSITION} END;`,
  ],
};
