// Recall's index is a cache in its own file, so deleting it loses nothing. A row of `shelves` is a segment, and an
// item's `meaning` is the digest of its text, which is the key of its vector.

import type { Schema } from "@lorepin/core-store";
import type { CacheDefinition } from "@lorepin/core-store/internal";

/** Raise it when the tables, items or terms change: the index is then built again instead of migrated. */
const VERSION = 2;

// FTS5 only keeps the lists of items by term. Its own ranking would look up every matching row.
const schema: Schema = {
  owner: "recall",
  migrations: [
    `CREATE TABLE shelves (
       id INTEGER PRIMARY KEY AUTOINCREMENT,
       name TEXT NOT NULL UNIQUE,
       stamp TEXT NOT NULL,
       is_conversation INTEGER NOT NULL,
       places INTEGER NOT NULL DEFAULT 0,
       items INTEGER NOT NULL DEFAULT 0,
       terms INTEGER NOT NULL DEFAULT 0
     ) STRICT;
     CREATE TABLE items (
       key INTEGER PRIMARY KEY,
       id TEXT NOT NULL,
       digest TEXT NOT NULL,
       meaning TEXT NOT NULL,
       terms INTEGER NOT NULL,
       kind TEXT NOT NULL,
       label TEXT NOT NULL,
       at INTEGER NOT NULL,
       branch TEXT,
       session TEXT,
       files TEXT NOT NULL,
       text TEXT NOT NULL,
       details TEXT NOT NULL
     ) STRICT;
     CREATE INDEX items_by_meaning ON items (meaning);
     CREATE INDEX items_by_id ON items (id);
     CREATE INDEX items_by_time ON items (at, kind, label, branch);
     CREATE VIRTUAL TABLE postings USING fts5(text, content='', contentless_delete=1, detail=none, tokenize=ascii);`,
  ],
};

export const RECALL_INDEX: CacheDefinition = {
  name: "recall",
  title: "The index of recall",
  version: VERSION,
  schema,
};
