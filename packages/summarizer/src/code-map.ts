import { join } from "node:path";
import type { Env, Exclusions, Git, Location } from "@lorepin/core-store";
import { checkoutAt, createGit, type Exclusion, withCache } from "@lorepin/core-store/internal";
import { followRenames, type IndexedCommit } from "./history/commits.ts";
import { storedCommits } from "./history/log.ts";
import { ImportPaths } from "./imports/import-paths.ts";
import { type FileRow, IndexDatabase } from "./indexing/database.ts";
import { outlineOf } from "./indexing/outline-of.ts";
import type { RefreshCounts } from "./indexing/refresh.ts";
import type { SourceFile } from "./indexing/sources.ts";
import { CODE_INDEX } from "./indexing/tables.ts";
import { languageOf } from "./languages/registry.ts";
import type { Outline } from "./outline/outline.ts";
import { Memo, type Snapshot } from "./updating/snapshot.ts";
import { type IndexState, type UpdateOptions, updateIndex } from "./updating/update.ts";

/** Parsing this much text takes about a second. */
const QUICK_BYTES = 2_000_000;

export type IndexedFile = FileRow & { content: number };

/** Options for `withCodeMap`. */
export interface CodeMapOptions extends UpdateOptions {
  env: Env;
  /** The map leaves these files out. The index keeps them, since people and other clients share it. */
  exclusions?: Exclusions;
}

const isIndexed = (row: FileRow): row is IndexedFile => row.content !== null;

/**
 * A worktree's files and recent history. Each part is read when it is first used. `file` and `filesWith` are lookups,
 * while the lists check every file against the exclusion rules. Calls may share results, so change none.
 */
export class CodeMap {
  readonly root: string;
  readonly git: Git;
  readonly db: IndexDatabase;
  /** What bringing the index up to date did. `rows` also has the files that were skipped. */
  readonly refresh: RefreshCounts & { readonly rows: FileRow[] };
  readonly #snapshot: Snapshot;
  readonly #exclusions: Exclusions | undefined;
  /** What lasts for this call only, since the rules may be others at the next. */
  readonly #own = new Memo();
  #unreadableRules: Exclusion | undefined;

  constructor(
    root: string,
    git: Git,
    db: IndexDatabase,
    { counts, snapshot }: IndexState,
    exclusions?: Exclusions,
  ) {
    this.root = root;
    this.git = git;
    this.db = db;
    this.#snapshot = snapshot;
    this.#exclusions = exclusions;
    const rows = (): FileRow[] => this.#own.get("rows", () => this.#withoutExcluded(this.#rows));
    this.refresh = {
      ...counts,
      get rows() {
        return rows();
      },
    };
  }

  get files(): IndexedFile[] {
    return this.#own.get("files", () => this.#withoutExcluded(this.allFiles));
  }

  /** Includes excluded files, to build the shared embedding index. Never show this list to a client. */
  get allFiles(): IndexedFile[] {
    return this.#own.get("allFiles", () => this.#rows.filter(isIndexed));
  }

  /** The files that exclusion rules removed from `files` and `refresh.rows`, by path. */
  get excluded(): Map<string, Exclusion> {
    return this.#own.get("excluded", () => {
      const excluded = new Map<string, Exclusion>();
      for (const { path } of this.#exclusions ? this.#rows : []) {
        const exclusion = this.#exclusionOf(path);
        if (exclusion) excluded.set(path, exclusion);
      }
      return excluded;
    });
  }

  /** Resolves imports. It knows excluded files too, so check what it finds with `file`. */
  get importPaths(): ImportPaths {
    const { rows } = this.#snapshot;
    this.#snapshot.importPaths ??= new ImportPaths(
      this.root,
      rows?.filter(isIndexed).map(({ path }) => path) ?? this.db.indexedPaths(),
    );
    return this.#snapshot.importPaths;
  }

  /** Newest first. */
  get commits(): IndexedCommit[] {
    const stamp = this.#own.get("history", () => this.db.historyStamp());
    if (this.#snapshot.history?.stamp !== stamp)
      this.#snapshot.history = { stamp, commits: followRenames(storedCommits(this.db)) };
    return this.#snapshot.history.commits;
  }

  isShown(path: string): boolean {
    return !this.#exclusionOf(path);
  }

  /** The indexed file at a path, unless it is excluded. */
  file(path: string): IndexedFile | undefined {
    const row = this.db.file(path);
    return row && isIndexed(row) && this.isShown(path) ? row : undefined;
  }

  /** The files that have any of these contents, in the order of `files`. */
  filesWith(contents: Iterable<number>): IndexedFile[] {
    return this.db.filesWith([...contents]).filter((row): row is IndexedFile => this.isShown(row.path));
  }

  /** The code that the index leaves out because it is generated or very large. */
  unindexedCode(): FileRow[] {
    return this.db
      .skippedFiles()
      .filter(
        ({ path, reason }) =>
          (reason === "generated" || reason === "large") && languageOf(path) && this.isShown(path),
      );
  }

  /** The folders of submodules and nested repositories. Other worktrees of this one only repeat its files. */
  otherRepositories(): string[] {
    const folders = this.#snapshot.byPaths.get("repositories", () =>
      this.db
        .skippedFiles()
        .flatMap(({ path, reason }) => (reason === "repository" ? path.replace(/\/$/, "") : [])),
    );
    const isOther = (folder: string): boolean =>
      checkoutAt(join(this.root, folder))?.commonDir !== checkoutAt(this.root)?.commonDir;
    return folders.filter((folder) => isOther(folder) && this.isShown(`${folder}/`));
  }

  /** A rule that needs a mention: one that was met and could not be read, or any if every file is excluded. */
  notableExclusion(): Exclusion | undefined {
    if (this.#unreadableRules || !this.#exclusions) return this.#unreadableRules;
    const first = this.db.indexedPaths(1)[0];
    const hasShownFile =
      (first !== undefined && this.isShown(first)) || this.allFiles.some(({ path }) => this.isShown(path));
    return this.#unreadableRules ?? (hasShownFile ? undefined : this.excluded.values().next().value);
  }

  /**
   * Calls `make` once for as long as the same files are listed and indexed, whatever they hold. `make` is the key, so
   * declare it at a module's top level. It gets excluded files too, so check what you show.
   */
  cachedForAllClients<T>(make: (rows: FileRow[]) => T): T {
    return this.#snapshot.byPaths.get(make, () => make(this.#rows));
  }

  /** The outline of exactly this text, whether or not the index has it. */
  outline(source: SourceFile): Promise<Outline> {
    return outlineOf(source, this.db);
  }

  get #rows(): FileRow[] {
    this.#snapshot.rows ??= this.db.files();
    return this.#snapshot.rows;
  }

  #exclusionOf(path: string): Exclusion | undefined {
    const exclusion = this.#exclusions?.(path);
    if (exclusion?.isUnreadable) this.#unreadableRules ??= exclusion;
    return exclusion;
  }

  #withoutExcluded<Row extends FileRow>(rows: Row[]): Row[] {
    const { excluded } = this;
    return excluded.size === 0 ? rows : rows.filter(({ path }) => !excluded.has(path));
  }
}

type MapWork<T> = (map: CodeMap) => T | Promise<T>;

/** Like `withCodeMap`, but gives `undefined` and indexes nothing if more than `maxBytes` would have to be read first. */
export function withCodeMapIfQuick<T>(
  location: Location,
  options: CodeMapOptions,
  work: MapWork<T>,
  maxBytes = QUICK_BYTES,
): Promise<T | undefined> {
  const { env, warn, exclusions } = options;
  return withCache(location, CODE_INDEX, {
    warn,
    async work(store) {
      const [db, git] = [new IndexDatabase(store, location.worktree), createGit(location.root, { env })];
      const state = await updateIndex(db, { location, git, env }, options, maxBytes);
      return state && work(new CodeMap(location.root, git, db, state, exclusions));
    },
  });
}

/** Refreshes the index from the working tree, then calls `work` with the map. A damaged index is rebuilt. */
export const withCodeMap = <T>(location: Location, options: CodeMapOptions, work: MapWork<T>): Promise<T> =>
  withCodeMapIfQuick(location, options, work, Number.POSITIVE_INFINITY) as Promise<T>;
