// The index is a cache that is safe to delete. Texts are stored by hash, so other branches and worktrees reuse them.
import type { Schema } from "@lorepin/core-store";
import type { CacheDefinition } from "@lorepin/core-store/internal";
import { CHANGE_LOG_SQL } from "./change-log.ts";

/** Raise it when the tables, outlines or terms change: the index is then built again instead of migrated. */
const VERSION = 3;

const schema: Schema = {
  owner: "code-index",
  migrations: [
    `CREATE TABLE contents (
       id INTEGER PRIMARY KEY AUTOINCREMENT,
       key TEXT NOT NULL UNIQUE,
       words INTEGER NOT NULL,
       names INTEGER NOT NULL
     ) STRICT;
     CREATE TABLE links (id INTEGER PRIMARY KEY REFERENCES contents ON DELETE CASCADE, json TEXT NOT NULL) STRICT;
     CREATE TABLE outlines (id INTEGER PRIMARY KEY REFERENCES contents ON DELETE CASCADE, json TEXT NOT NULL) STRICT;
     CREATE VIRTUAL TABLE postings USING fts5(text, content='', contentless_delete=1, detail=none, tokenize=ascii);
     CREATE VIRTUAL TABLE tokens USING fts5vocab(postings, instance);
     CREATE VIRTUAL TABLE link_words USING fts5(text, content='', contentless_delete=1, detail=none, tokenize=ascii);
     CREATE TABLE files (
       worktree TEXT NOT NULL,
       path TEXT NOT NULL,
       stamp INTEGER NOT NULL,
       content INTEGER,
       reason TEXT,
       PRIMARY KEY (worktree, path)
     ) STRICT, WITHOUT ROWID;
     CREATE INDEX files_by_content ON files (content);
     ${CHANGE_LOG_SQL}
     CREATE TABLE commits (hash TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;
     CREATE TABLE histories (worktree TEXT PRIMARY KEY, head TEXT NOT NULL, depth TEXT NOT NULL, hashes TEXT NOT NULL) STRICT;`,
  ],
};

export const CODE_INDEX: CacheDefinition = {
  name: "index",
  title: "The code index",
  version: VERSION,
  schema,
};
