// The index is a cache: deleting it loses nothing. What is known of a text is kept once, by its hash, so a new
// worktree, another branch or a renamed file costs no parsing.
import type { Cache, Schema, Store } from "@lorepin/core-store";
import type { Links } from "../graph/links.ts";
import type { Outline } from "../outline/outline.ts";
import type { Analysis } from "./analysis.ts";
import { type Postings, readPostings } from "./postings.ts";
import type { Reason } from "./sources.ts";

/** Raise it when the tables, outlines or terms change: the index is then built again instead of migrated. */
const VERSION = 2;
/** Texts that no worktree has any more are kept for a return to their branch. */
const SPARE_CONTENTS = 2000;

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
  /** Stands for the file's size, times and inode when it was read. */
  stamp: string;
  content: number | null;
  /** Why it has no content. */
  reason: Reason | null;
  words: number;
  names: number;
}

/** A file as it is now, and what is new about its text, if anything. */
export interface FileUpdate {
  path: string;
  stamp: string;
  key?: string;
  analysis?: Analysis;
  reason?: Reason;
}

export const CODE_INDEX: Cache = { name: "index", title: "The code index", version: VERSION, schema };

/** One worktree's view of the index. */
export class IndexDatabase {
  readonly store: Store;
  readonly worktree: string;

  constructor(store: Store, worktree: string) {
    this.store = store;
    this.worktree = worktree;
  }

  files(): FileRow[] {
    // One JSON text crosses from SQLite in half the time of its rows.
    const sql = `SELECT json_group_array(json_object(
        'path', path, 'stamp', stamp, 'content', content, 'reason', reason, 'words', words, 'names', names)) AS json
      FROM files LEFT JOIN contents ON id = content WHERE worktree = ?`;
    return JSON.parse(this.store.get<{ json: string }>(sql, this.worktree)?.json ?? "[]");
  }

  contentOf(key: string): number | undefined {
    return this.store.get<{ id: number }>("SELECT id FROM contents WHERE key = ?", key)?.id;
  }

  outline(content: number): Outline | undefined {
    const row = this.store.get<{ json: string }>("SELECT json FROM outlines WHERE id = ?", content);
    return row && JSON.parse(row.json);
  }

  /** By path. */
  links(): Map<string, Links> {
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
        // If another process has just pruned the content, the empty stamp has the file read again.
        const values = [this.worktree, path, content || reason ? stamp : "", content || null, reason];
        this.store.run("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?)", ...values);
      }
    });
  }

  /** Forgets removed worktrees, and all but the newest texts and commits that nothing refers to. */
  prune(worktrees: string[]): void {
    this.store.transaction(() => {
      for (const table of ["files", "histories"])
        this.store.run(
          `DELETE FROM ${table} WHERE worktree NOT IN (SELECT value FROM json_each(?))`,
          JSON.stringify(worktrees),
        );
      const spare = `DELETE FROM contents WHERE id IN (SELECT id FROM contents
        WHERE id NOT IN (SELECT content FROM files WHERE content NOT NULL) ORDER BY id DESC LIMIT -1 OFFSET ?) RETURNING id`;
      for (const { id } of this.store.all<{ id: number }>(spare, SPARE_CONTENTS))
        this.store.run("DELETE FROM postings WHERE rowid = CAST(? AS INTEGER)", id);
      this.store.run(
        `DELETE FROM commits WHERE rowid IN (SELECT rowid FROM commits
          WHERE hash NOT IN (SELECT value FROM histories, json_each(hashes)) ORDER BY rowid DESC LIMIT -1 OFFSET ?)`,
        SPARE_CONTENTS,
      );
    });
  }

  #addContent(key: string, { outline, links, postings, words, names }: Analysis): number {
    const sql = "INSERT INTO contents (key, words, names) VALUES (?, ?, ?) RETURNING id";
    const id = this.store.all<{ id: number }>(sql, key, words, names)[0]?.id ?? 0;
    this.store.run("INSERT INTO links VALUES (?, ?)", id, links);
    this.store.run("INSERT INTO outlines VALUES (?, ?)", id, outline);
    this.store.run("INSERT INTO postings (rowid, text) VALUES (CAST(? AS INTEGER), ?)", id, postings);
    return id;
  }
}
