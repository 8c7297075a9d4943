import { statSync } from "node:fs";
import { join } from "node:path";
import {
  createGit,
  type Env,
  explain,
  type Git,
  isLorepinError,
  type Location,
  listWorktrees,
  withCache,
} from "@lorepin/core-store";
import type { Exclusion, Exclusions } from "@lorepin/core-store/exclusions";
import type { Links } from "./graph/links.ts";
import { type Commit, followRenames } from "./history/history.ts";
import { refreshHistory, storedCommits } from "./history/log.ts";
import { CODE_INDEX, type FileRow, IndexDatabase } from "./indexing/database.ts";
import { contentKey, type Refresh, type RefreshOptions, refreshFiles } from "./indexing/refresh.ts";
import { MAX_INDEXED_BYTES, type Source } from "./indexing/sources.ts";
import { analyseHere } from "./indexing/workers.ts";
import { bareOutline, type Outline } from "./outline/outline.ts";

export type IndexedFile = FileRow & { content: number };

export interface CodeMapOptions extends Pick<RefreshOptions, "deadline"> {
  env: Env;
  /** The map leaves these files out. The index keeps them, since people and other clients share it. */
  exclusions?: Exclusions;
  /** Runs the catching up, which reports how far it is. */
  progress?<T>(work: (report: (fraction: number) => void) => Promise<T>): Promise<T>;
  /** Hears of what went wrong without stopping the work. */
  warn?(text: string): void;
}

/** A worktree's files and recent history, as they were when it was opened. */
export class CodeMap {
  readonly root: string;
  readonly git: Git;
  readonly db: IndexDatabase;
  /** What it took to catch up. */
  readonly refresh: Refresh;
  readonly files: IndexedFile[];
  /** By path, the files that are left out of `files` and `refresh.rows`. */
  readonly excluded = new Map<string, Exclusion>();
  /** With the excluded ones, for another index that all share. Nothing is shown from this list. */
  readonly allFiles: IndexedFile[];
  #commits: Commit[] | undefined;

  constructor(root: string, git: Git, db: IndexDatabase, refresh: Refresh, exclusions?: Exclusions) {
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

  /** By path, what each file imports. */
  links(): Map<string, Links> {
    const links = this.db.links();
    for (const path of this.excluded.keys()) links.delete(path);
    return links;
  }

  /** Newest first. */
  get commits(): Commit[] {
    this.#commits ??= followRenames(storedCommits(this.db));
    return this.#commits;
  }

  /** The outline of exactly this text, whether or not the index has it. */
  async outline(source: Source): Promise<Outline> {
    const content = this.db.contentOf(contentKey(source));
    const stored = content && this.db.outline(content);
    if (stored) return stored;
    if (source.text.length > MAX_INDEXED_BYTES) return bareOutline("text", source.text);
    return JSON.parse((await analyseHere(source)).outline);
  }
}

async function catchUp(db: IndexDatabase, location: Location, options: CodeMapOptions): Promise<CodeMap> {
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
  const files = (report?: RefreshOptions["report"]): Promise<Refresh> =>
    refreshFiles(db, location, git, { deadline: options.deadline, report });
  const work = [history(), options.progress?.(files) ?? files()] as const;
  // Neither may still be writing when a failure of the other closes the database.
  await Promise.allSettled(work);
  const [hasMoved, refresh] = await Promise.all(work);
  if (hasMoved || refresh.parsed > 0)
    db.prune(listWorktrees(location, { withAgents: true }).map(({ worktree }) => worktree));
  return new CodeMap(location.root, git, db, refresh, options.exclusions);
}

/** Catches up with the working tree, and gives `work` the map. A damaged index is built again. */
export function withCodeMap<T>(
  location: Location,
  options: CodeMapOptions,
  work: (map: CodeMap) => T | Promise<T>,
): Promise<T> {
  return withCache(location, CODE_INDEX, {
    warn: options.warn,
    work: async (store) =>
      work(await catchUp(new IndexDatabase(store, location.worktree), location, options)),
  });
}
