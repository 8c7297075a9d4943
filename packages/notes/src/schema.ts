// The second migration is made from this list of fields, so a new field needs a new migration.

import type { Schema } from "@lorepin/core-store";
import { tracked } from "@lorepin/core-store";
import type { VersionedField, VersionedTable } from "@lorepin/core-store/internal";
import { coreSchema, lastAdded, tombstoneSchema, versioned } from "@lorepin/core-store/internal";

const OWN: VersionedField["only"] = ["scope", "*"];
const ofNote = (name: string): VersionedField => ({ name, paths: [`data.${name}`], only: OWN });

export const NOTE_FIELDS: VersionedTable = {
  name: "notes",
  key: ["id", "scope"],
  fields: [
    ...["text", "why", "answer", "kind", "anchors"].map(ofNote),
    ...["tags", "alternatives", "replaces"].map(
      (name): VersionedField => ({ ...ofNote(name), appends: "list" }),
    ),
    { name: "pinned", paths: ["is_pinned", "data.isPinned"], only: OWN },
    { name: "retired", paths: ["is_retired"], only: OWN },
  ],
  // The two times of a new note can differ by a few milliseconds.
  isUnedited:
    "NOT row.is_retired AND row.updated_at - unixepoch(row.data ->> 'createdAt', 'subsec') * 1000 < 10",
};

/**
 * A note's `scope` is "*" for the user's own notes, or else the worktree whose team file it was read from. `anchors`
 * and `replacements` only index `notes`. `sightings` is the anchor cache, and `wordings` has the digests of earlier
 * texts.
 */
export const notesSchema: Schema = {
  owner: "notes",
  needs: [coreSchema, tombstoneSchema],
  times: { probes: [lastAdded("notes", "updated_at")], columns: { notes: ["updated_at", "data"] } },
  migrations: [
    // A store of version 1 has these tables already, from session-memory's schema.
    () =>
      `CREATE TABLE IF NOT EXISTS notes (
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
     CREATE INDEX IF NOT EXISTS notes_by_key ON notes (key);
     CREATE INDEX IF NOT EXISTS notes_pinned ON notes (updated_at) WHERE is_pinned;
     CREATE TABLE IF NOT EXISTS anchors (
       note INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
       key TEXT NOT NULL,
       path TEXT NOT NULL,
       clue TEXT NOT NULL,
       PRIMARY KEY (note, key)
     ) STRICT, WITHOUT ROWID;
     CREATE INDEX IF NOT EXISTS anchors_by_key ON anchors (key);
     CREATE INDEX IF NOT EXISTS anchors_by_path ON anchors (path);
     CREATE INDEX IF NOT EXISTS anchors_by_clue ON anchors (clue);
     CREATE TABLE IF NOT EXISTS replacements (
       note INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
       old TEXT NOT NULL,
       PRIMARY KEY (note, old)
     ) STRICT, WITHOUT ROWID;
     CREATE INDEX IF NOT EXISTS replacements_by_old ON replacements (old);
     CREATE TABLE IF NOT EXISTS team_files (
       worktree TEXT NOT NULL,
       file TEXT NOT NULL,
       stamp TEXT NOT NULL,
       id TEXT,
       problem TEXT,
       PRIMARY KEY (worktree, file)
     ) STRICT, WITHOUT ROWID;
     CREATE TABLE IF NOT EXISTS sightings (
       worktree TEXT NOT NULL,
       key TEXT NOT NULL,
       path TEXT NOT NULL,
       stamp TEXT NOT NULL,
       at INTEGER NOT NULL,
       data TEXT NOT NULL,
       PRIMARY KEY (worktree, key)
     ) STRICT, WITHOUT ROWID;
     CREATE INDEX IF NOT EXISTS sightings_by_path ON sightings (worktree, path);
     CREATE TABLE IF NOT EXISTS wordings (note_id TEXT NOT NULL, key TEXT NOT NULL, PRIMARY KEY (note_id, key)) STRICT, WITHOUT ROWID;` +
      tracked("notes", ["id", "scope"], { only: "row.scope = '*'" }),
    () => versioned(NOTE_FIELDS),
  ],
};

/** The Obsidian pages that were written. If a page no longer has its digest, the user has edited it. */
export const vaultSchema: Schema = {
  owner: "obsidian",
  migrations: [
    "CREATE TABLE vault_pages (file TEXT PRIMARY KEY, subject TEXT NOT NULL, digest TEXT NOT NULL) STRICT;",
  ],
};
