import { statSync } from "node:fs";
import { join } from "node:path";
import type { Env, Exclusions, Git, Location } from "@lorepin/core-store";
import { explain, isLorepinError } from "@lorepin/core-store";
import { createGit, type Exclusion, listWorktrees, withCache } from "@lorepin/core-store/internal";
import { followRenames, type IndexedCommit } from "./history/commits.ts";
import { refreshHistory, storedCommits } from "./history/log.ts";
import { CODE_INDEX, type FileRow, IndexDatabase } from "./indexing/database.ts";
import type { FileLinks } from "./indexing/links.ts";
import { contentKey, type RefreshOptions, type RefreshResult, refreshFiles } from "./indexing/refresh.ts";
import { MAX_INDEXED_BYTES, type SourceFile } from "./indexing/sources.ts";
import { analyseInProcess } from "./indexing/worker-pool.ts";
import { emptyOutline, type Outline } from "./outline/outline.ts";

export type IndexedFile = FileRow & { content: number };

/** Options for `withCodeMap`. */
export interface CodeMapOptions extends Pick<RefreshOptions, "deadline"> {
  env: Env;
  /** The map leaves these files out. The index keeps them, since people and other clients share it. */
  exclusions?: Exclusions;
  /** Wraps the index refresh, for example in a progress bar. */
  progress?<T>(work: (report: (fraction: number) => void) => Promise<T>): Promise<T>;
  warn?(text: string): void;
}

const byPath = ({ files }: CodeMap): Map<string, IndexedFile> => new Map(files.map((it) => [it.path, it]));

/** A worktree's files and recent history, as they were when it was opened. */
export class CodeMap {
  readonly root: string;
  readonly git: Git;
  readonly db: IndexDatabase;
  readonly refresh: RefreshResult;
  readonly files: IndexedFile[];
  /** The files that exclusion rules removed from `files` and `refresh.rows`, by path. */
  readonly excluded = new Map<string, Exclusion>();
  /** Includes excluded files, to build the shared embedding index. Never show this list to a client. */
  readonly allFiles: IndexedFile[];
  #commits: IndexedCommit[] | undefined;
  readonly #cached = new Map<unknown, unknown>();

  constructor(root: string, git: Git, db: IndexDatabase, refresh: RefreshResult, exclusions?: Exclusions) {
    this.root = root;
    this.git = git;
    this.db = db;
    for (const { path } of exclusions ? refresh.rows : []) {
      const exclusion = exclusions?.(path);
      if (exclusion) this.excluded.set(path, exclusion);
    }
    const isShown = ({ path }: FileRow): boolean => !this.excluded.has(path);
    this.refresh = { ...refresh, rows: refresh.rows.filter(isShown) };
    this.allFiles = refresh.rows.filter((row): row is IndexedFile => row.content !== null);
    this.files = this.allFiles.filter(isShown);
  }

  /** The indexed file at a path, unless it is excluded. */
  file(path: string): IndexedFile | undefined {
    return this.cachedByContents(byPath).get(path);
  }

  /** The files that have any of these contents, in the order of `files`. */
  filesWith(contents: Iterable<number>): IndexedFile[] {
    const wanted = new Set(contents);
    return this.files.filter(({ content }) => wanted.has(content));
  }

  /** Calls `make` once for as long as no file changes. `make` is the key, so declare it at a module's top level. */
  cachedByContents<T>(make: (map: CodeMap) => T): T {
    if (!this.#cached.has(make)) this.#cached.set(make, make(this));
    return this.#cached.get(make) as T;
  }

  /** Like `cachedByContents`, for what depends only on the paths of `files` and their order. It outlives an edit. */
  cachedByPaths<T>(make: (map: CodeMap) => T): T {
    return this.cachedByContents(make);
  }

  links(): Map<string, FileLinks> {
    const links = this.db.links();
    for (const path of this.excluded.keys()) links.delete(path);
    return links;
  }

  /** Newest first. */
  get commits(): IndexedCommit[] {
    this.#commits ??= followRenames(storedCommits(this.db));
    return this.#commits;
  }

  /** The outline of exactly this text, whether or not the index has it. */
  async outline(source: SourceFile): Promise<Outline> {
    const content = this.db.contentOf(contentKey(source));
    const stored = content && this.db.outline(content);
    if (stored) return stored;
    if (source.text.length > MAX_INDEXED_BYTES) return emptyOutline("text", source.text);
    return JSON.parse((await analyseInProcess(source)).outline);
  }
}

async function refreshMap(db: IndexDatabase, location: Location, options: CodeMapOptions): Promise<CodeMap> {
  const git = createGit(location.root, options);
  const history = async (): Promise<boolean> => {
    try {
      const head = await git(["rev-parse", "--quiet", "--verify", "HEAD"], { accept: [1] });
      const depth = statSync(join(location.commonDir, "shallow"), { throwIfNoEntry: false })?.mtimeMs ?? "";
      return await refreshHistory(db, git, head.trim(), String(depth));
    } catch (error) {
      if (!isLorepinError(error, "GIT_FAILED")) throw error;
      options.warn?.(`Recent history was not taken into account: ${explain(error)}`);
      return false;
    }
  };
  const files = (report?: RefreshOptions["report"]): Promise<RefreshResult> =>
    refreshFiles(db, location, git, { deadline: options.deadline, report });
  const work = [history(), options.progress?.(files) ?? files()] as const;
  // Wait for both, so that one is not still writing when the other's failure closes the database.
  await Promise.allSettled(work);
  const [hasMoved, refresh] = await Promise.all(work);
  if (hasMoved || refresh.parsed > 0)
    db.prune(listWorktrees(location, { withAgents: true }).map(({ worktree }) => worktree));
  return new CodeMap(location.root, git, db, refresh, options.exclusions);
}

/** Refreshes the index from the working tree, then calls `work` with the map. A damaged index is rebuilt. */
export function withCodeMap<T>(
  location: Location,
  options: CodeMapOptions,
  work: (map: CodeMap) => T | Promise<T>,
): Promise<T> {
  return withCache(location, CODE_INDEX, {
    warn: options.warn,
    work: async (store) =>
      work(await refreshMap(new IndexDatabase(store, location.worktree), location, options)),
  });
}
