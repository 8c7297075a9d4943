// Reads and writes the index.
import type { Store } from "@lorepin/core-store";
import type { Outline } from "../outline/outline.ts";
import type { FileAnalysis } from "./analysis.ts";
import { ChangeLog } from "./change-log.ts";
import { NO_STAMP } from "./file-state.ts";
import { linkQuery } from "./link-words.ts";
import type { FileLinks } from "./links.ts";
import { type Postings, readPostings } from "./postings.ts";
import type { SkipReason } from "./sources.ts";

/** How many unused texts and commits are kept, in case the user switches back to their branch. */
const MAX_UNUSED_ROWS = 2000;

const FILES = "files LEFT JOIN contents ON id = content";

/** The range of the paths below a folder. "0" is the character after the slash. */
const pathsBelow = (folder: string): [from: string, to: string] =>
  folder === "." ? ["", "\u{10ffff}"] : [`${folder}/`, `${folder}0`];

export interface FileRow {
  path: string;
  /** It stands for the file's size, times and inode when it was read. */
  stamp: number;
  content: number | null;
  reason: SkipReason | null;
  words: number;
  names: number;
}

/** A file's current state. `analysis` is set only if the index has not seen its text before. */
export interface FileUpdate {
  path: string;
  stamp: number;
  key?: string;
  analysis?: FileAnalysis;
  reason?: SkipReason;
}

/** One worktree's view of the index. */
export class IndexDatabase {
  readonly store: Store;
  readonly worktree: string;
  readonly log: ChangeLog;

  constructor(store: Store, worktree: string) {
    this.store = store;
    this.worktree = worktree;
    this.log = new ChangeLog(store, worktree);
  }

  /** In the order of their paths. */
  files(): FileRow[] {
    return this.#rows("worktree = ?");
  }

  file(path: string): FileRow | undefined {
    const sql = `SELECT path, stamp, content, reason, words, names FROM ${FILES} WHERE worktree = ? AND path = ?`;
    const row = this.store.get<FileRow>(sql, this.worktree, path);
    return row && { ...row };
  }

  filesWith(contents: number[]): FileRow[] {
    // The plus keeps SQLite from reading all of the worktree's rows.
    return this.#rows(
      "+worktree = ? AND content IN (SELECT value FROM json_each(?))",
      JSON.stringify(contents),
    );
  }

  skippedFiles(): FileRow[] {
    return this.#rows("+worktree = ? AND content IS NULL");
  }

  /** `pattern` is one of SQL's `LIKE`. */
  pathsLike(pattern: string): string[] {
    const sql = "SELECT path FROM files WHERE worktree = ? AND path LIKE ?";
    return this.store.all<{ path: string }>(sql, this.worktree, pattern).map(({ path }) => path);
  }

  indexedPaths(limit = -1): string[] {
    const sql = `SELECT json_group_array(path) AS json
      FROM (SELECT path FROM files WHERE worktree = ? AND +content NOT NULL LIMIT CAST(? AS INTEGER))`;
    return JSON.parse(this.store.get<{ json: string }>(sql, this.worktree, limit)?.json ?? "[]");
  }

  /** Each file's path, and its stamp at the same place. */
  stamps(): [string[], number[]] {
    const sql =
      "SELECT json_group_array(path) AS paths, json_group_array(stamp) AS stamps FROM files WHERE worktree = ?";
    const { paths = "[]", stamps = "[]" } = this.store.get<Record<string, string>>(sql, this.worktree) ?? {};
    return [JSON.parse(paths), JSON.parse(stamps)];
  }

  /** Changes whenever `files` or the history does. */
  stamp(): string {
    return `${this.log.position()} ${this.historyStamp()}`;
  }

  historyStamp(): string {
    const sql = "SELECT head || ' ' || depth AS stamp FROM histories WHERE worktree = ?";
    return this.store.get<{ stamp: string }>(sql, this.worktree)?.stamp ?? "";
  }

  contentCount(): number {
    return this.store.get<{ count: number }>("SELECT count(*) AS count FROM contents")?.count ?? 0;
  }

  contentOf(key: string): number | undefined {
    return this.store.get<{ id: number }>("SELECT id FROM contents WHERE key = ?", key)?.id;
  }

  outline(content: number): Outline | undefined {
    const row = this.store.get<{ json: string }>("SELECT json FROM outlines WHERE id = ?", content);
    return row && JSON.parse(row.json);
  }

  linksOf(path: string): FileLinks | undefined {
    return this.#links("worktree = ? AND path = ?", path).get(path);
  }

  /** The links of all files, or of those below a folder. */
  links(folder = "."): Map<string, FileLinks> {
    return this.#links("worktree = ? AND path >= ? AND path < ?", ...pathsBelow(folder));
  }

  /** The links of at least those files below a folder that import or use any of these names. */
  linksWith(names: string[], folder = "."): Map<string, FileLinks> {
    const query = linkQuery(names);
    if (!query) return this.links(folder);
    const condition =
      "+worktree = ? AND +path >= ? AND +path < ? AND content IN (SELECT rowid FROM link_words(?))";
    return this.#links(condition, ...pathsBelow(folder), query);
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

  /**
   * Returns how many files are new or have another text. A file and its content are saved together, so an interrupted run
   * leaves only whole files.
   */
  save(updates: FileUpdate[], removed: string[] = []): number {
    if (updates.length + removed.length === 0) return 0;
    return this.store.transaction(() => {
      for (const path of removed)
        if (this.store.run("DELETE FROM files WHERE worktree = ? AND path = ?", this.worktree, path) > 0)
          this.log.add(path, "listing");
      const updated = updates.filter((update) => this.#saveFile(update)).length;
      this.log.trim();
      return updated;
    });
  }

  /** Deletes the rows of removed worktrees, and all but the newest unused texts and commits. */
  prune(worktrees: string[]): void {
    this.store.transaction(() => {
      for (const table of ["files", "histories"]) {
        const sql = `DELETE FROM ${table} WHERE worktree NOT IN (SELECT value FROM json_each(?))`;
        if (this.store.run(sql, JSON.stringify(worktrees)) > 0) this.log.reset();
      }
      const deleteUnused = `DELETE FROM contents WHERE id IN (SELECT id FROM contents
        WHERE id NOT IN (SELECT content FROM files WHERE content NOT NULL) ORDER BY id DESC LIMIT -1 OFFSET ?) RETURNING id`;
      for (const { id } of this.store.all<{ id: number }>(deleteUnused, MAX_UNUSED_ROWS))
        for (const table of ["postings", "link_words"])
          this.store.run(`DELETE FROM ${table} WHERE rowid = CAST(? AS INTEGER)`, id);
      this.store.run(
        `DELETE FROM commits WHERE rowid IN (SELECT rowid FROM commits
          WHERE hash NOT IN (SELECT value FROM histories, json_each(hashes)) ORDER BY rowid DESC LIMIT -1 OFFSET ?)`,
        MAX_UNUSED_ROWS,
      );
    });
  }

  #rows(condition: string, ...values: string[]): FileRow[] {
    // Reading one JSON string from SQLite takes half the time of reading the rows.
    const sql = `SELECT json_group_array(json_object(
        'path', path, 'stamp', stamp, 'content', content, 'reason', reason, 'words', words, 'names', names)) AS json
      FROM (SELECT * FROM ${FILES} WHERE ${condition} ORDER BY path)`;
    return JSON.parse(this.store.get<{ json: string }>(sql, this.worktree, ...values)?.json ?? "[]");
  }

  #links(condition: string, ...values: string[]): Map<string, FileLinks> {
    const sql = `SELECT path, json FROM files CROSS JOIN links ON id = content WHERE ${condition}`;
    const rows = this.store.all<{ path: string; json: string }>(sql, this.worktree, ...values);
    return new Map(rows.map(({ path, json }) => [path, JSON.parse(json)]));
  }

  /** Returns whether the file has a new text. */
  #saveFile({ path, key, analysis, reason, ...update }: FileUpdate): boolean {
    const content = (key && (this.contentOf(key) ?? (analysis && this.#addContent(key, analysis)))) || null;
    // If another process has just pruned the content, the next refresh must read the file again.
    const stamp = content || reason ? update.stamp : NO_STAMP;
    const before = this.file(path);
    const isAsListed =
      before?.reason === (reason ?? null) && (before.content === null) === (content === null);
    const kind = !isAsListed ? "listing" : before.content === content ? "stamp" : "content";
    if (kind === "stamp" && before?.stamp === stamp) return false;
    this.store.run(
      "INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?)",
      this.worktree,
      path,
      stamp,
      content,
      reason ?? null,
    );
    this.log.add(path, kind);
    return content !== null && kind !== "stamp";
  }

  #addContent(key: string, { outline, links, linkWords, postings, words, names }: FileAnalysis): number {
    // RETURNING would open a savepoint, at which FTS5 writes out its pending terms, once for each file.
    this.store.run("INSERT INTO contents (key, words, names) VALUES (?, ?, ?)", key, words, names);
    const id = this.contentOf(key) ?? 0;
    this.store.run("INSERT INTO links VALUES (?, ?)", id, links);
    this.store.run("INSERT INTO outlines VALUES (?, ?)", id, outline);
    this.store.run("INSERT INTO postings (rowid, text) VALUES (CAST(? AS INTEGER), ?)", id, postings);
    this.store.run("INSERT INTO link_words (rowid, text) VALUES (CAST(? AS INTEGER), ?)", id, linkWords);
    return id;
  }
}
