// The index is a cache that is safe to delete. Texts are stored by hash, so other branches and worktrees reuse them.

import type { Schema, Store } from "@lorepin/core-store";
import type { CacheDefinition } from "@lorepin/core-store/internal";
import type { Outline } from "../outline/outline.ts";
import type { FileAnalysis } from "./analysis.ts";
import type { FileLinks } from "./links.ts";
import { type Postings, readPostings } from "./postings.ts";
import type { SkipReason } from "./sources.ts";

/** Raise it when the tables, outlines or terms change: the index is then built again instead of migrated. */
const VERSION = 3;
/** How many unused texts and commits are kept, in case the user switches back to their branch. */
const MAX_UNUSED_ROWS = 2000;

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
     CREATE TABLE files (
       worktree TEXT NOT NULL,
       path TEXT NOT NULL,
       stamp TEXT NOT NULL,
       content INTEGER,
       reason TEXT,
       PRIMARY KEY (worktree, path)
     ) STRICT, WITHOUT ROWID;
     CREATE TABLE commits (hash TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;
     CREATE TABLE histories (worktree TEXT PRIMARY KEY, head TEXT NOT NULL, depth TEXT NOT NULL, hashes TEXT NOT NULL) STRICT;`,
  ],
};

export interface FileRow {
  path: string;
  /** The file's size, times and inode when it was read. */
  stamp: string;
  content: number | null;
  reason: SkipReason | null;
  words: number;
  names: number;
}

/** A file's current state. `analysis` is set only if the index has not seen its text before. */
export interface FileUpdate {
  path: string;
  stamp: string;
  key?: string;
  analysis?: FileAnalysis;
  reason?: SkipReason;
}

export const CODE_INDEX: CacheDefinition = {
  name: "index",
  title: "The code index",
  version: VERSION,
  schema,
};

/** One worktree's view of the index. */
export class IndexDatabase {
  readonly store: Store;
  readonly worktree: string;

  constructor(store: Store, worktree: string) {
    this.store = store;
    this.worktree = worktree;
  }

  files(): FileRow[] {
    // Reading one JSON string from SQLite takes half the time of reading the rows.
    const sql = `SELECT json_group_array(json_object(
        'path', path, 'stamp', stamp, 'content', content, 'reason', reason, 'words', words, 'names', names)) AS json
      FROM files LEFT JOIN contents ON id = content WHERE worktree = ?`;
    return JSON.parse(this.store.get<{ json: string }>(sql, this.worktree)?.json ?? "[]");
  }

  /** Changes whenever `files` or the history does. */
  stamp(): string {
    const sql = `SELECT concat_ws(' ', count(*), total(content), total(length(path)), count(reason),
        (SELECT head FROM histories WHERE worktree = ?1)) AS stamp FROM files WHERE worktree = ?1`;
    return this.store.get<{ stamp: string }>(sql, this.worktree)?.stamp ?? "";
  }

  contentOf(key: string): number | undefined {
    return this.store.get<{ id: number }>("SELECT id FROM contents WHERE key = ?", key)?.id;
  }

  outline(content: number): Outline | undefined {
    const row = this.store.get<{ json: string }>("SELECT json FROM outlines WHERE id = ?", content);
    return row && JSON.parse(row.json);
  }

  links(): Map<string, FileLinks> {
    const sql = "SELECT path, json FROM files JOIN links ON id = content WHERE worktree = ?";
    return new Map(
      this.store
        .all<{ path: string; json: string }>(sql, this.worktree)
        .map(({ path, json }) => [path, JSON.parse(json)]),
    );
  }

  /** By path, the SHA-256 of each indexed file. */
  hashes(): Map<string, string> {
    const sql =
      "SELECT path, substr(key, 1, 64) AS hash FROM files JOIN contents ON id = content WHERE worktree = ?";
    return new Map(
      this.store
        .all<{ path: string; hash: string }>(sql, this.worktree)
        .map(({ path, hash }) => [path, hash]),
    );
  }

  postings(term: string): Postings {
    return readPostings(this.store, term);
  }

  /** A file and its content are saved together, so an interrupted run leaves only whole files. */
  save(updates: FileUpdate[], removed: string[] = []): void {
    if (updates.length + removed.length === 0) return;
    this.store.transaction(() => {
      for (const path of removed)
        this.store.run("DELETE FROM files WHERE worktree = ? AND path = ?", this.worktree, path);
      for (const { path, stamp, key, analysis, reason = null } of updates) {
        const content = key && (this.contentOf(key) ?? (analysis && this.#addContent(key, analysis)));
        // If another process has just pruned the content, an empty stamp makes the next refresh read it again.
        const values = [this.worktree, path, content || reason ? stamp : "", content || null, reason];
        this.store.run("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?)", ...values);
      }
    });
  }

  /** Deletes the rows of removed worktrees, and all but the newest unused texts and commits. */
  prune(worktrees: string[]): void {
    this.store.transaction(() => {
      for (const table of ["files", "histories"])
        this.store.run(
          `DELETE FROM ${table} WHERE worktree NOT IN (SELECT value FROM json_each(?))`,
          JSON.stringify(worktrees),
        );
      const deleteUnused = `DELETE FROM contents WHERE id IN (SELECT id FROM contents
        WHERE id NOT IN (SELECT content FROM files WHERE content NOT NULL) ORDER BY id DESC LIMIT -1 OFFSET ?) RETURNING id`;
      for (const { id } of this.store.all<{ id: number }>(deleteUnused, MAX_UNUSED_ROWS))
        this.store.run("DELETE FROM postings WHERE rowid = CAST(? AS INTEGER)", id);
      this.store.run(
        `DELETE FROM commits WHERE rowid IN (SELECT rowid FROM commits
          WHERE hash NOT IN (SELECT value FROM histories, json_each(hashes)) ORDER BY rowid DESC LIMIT -1 OFFSET ?)`,
        MAX_UNUSED_ROWS,
      );
    });
  }

  #addContent(key: string, { outline, links, postings, words, names }: FileAnalysis): number {
    const sql = "INSERT INTO contents (key, words, names) VALUES (?, ?, ?) RETURNING id";
    const id = this.store.all<{ id: number }>(sql, key, words, names)[0]?.id ?? 0;
    this.store.run("INSERT INTO links VALUES (?, ?)", id, links);
    this.store.run("INSERT INTO outlines VALUES (?, ?)", id, outline);
    this.store.run("INSERT INTO postings (rowid, text) VALUES (CAST(? AS INTEGER), ?)", id, postings);
    return id;
  }
}
