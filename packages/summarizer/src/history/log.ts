import { type Git, isLorepinError } from "@lorepin/core-store";
import { isTeamFile, termKey, termsOf } from "@lorepin/core-store/internal";
import type { IndexDatabase } from "../indexing/database.ts";

const MAX_COMMITS = 2000;
/** Larger commits are ignored: they are usually reformatting or imports, and say little about any one file. */
const MAX_FILES = 30;

export interface StoredCommit {
  /** In milliseconds. */
  at: number;
  /** The keys of its subject's terms. */
  terms: string[];
  paths: string[];
  renames: [from: string, to: string][];
}

/** Stops git before 2.44 from fetching missing objects in a partial clone. */
const OFFLINE = ["-c", "protocol.allow=never"];

function parseCommit(record: string): [hash: string, commit: StoredCommit] {
  const [hash = "", seconds, subject = "", ...changes] = record.split("\0");
  const commit: StoredCommit = {
    at: Number(seconds) * 1000,
    terms: [...new Set(termsOf(subject.slice(0, 500)))].map(termKey),
    paths: [],
    renames: [],
  };
  for (let index = 0; index + 1 < changes.length; ) {
    const status = changes[index++]?.trim() ?? "";
    const from = status.startsWith("R") ? changes[index++] : undefined;
    const path = changes[index++] ?? "";
    if (isTeamFile(path)) continue;
    if (from) commit.renames.push([from, path]);
    if (status !== "D" && status !== "R100") commit.paths.push(path);
  }
  return [hash, commit.paths.length > MAX_FILES ? { ...commit, terms: [], paths: [] } : commit];
}

async function readCommits(git: Git, hashes: string[]): Promise<[string, StoredCommit][]> {
  const log = (renames: string): Promise<string> =>
    git(
      [
        ...OFFLINE,
        "log",
        "--no-walk",
        "--stdin",
        "--root",
        "-z",
        "--name-status",
        renames,
        "-l200",
        "--format=%x00%x00%H%x00%at%x00%s",
      ],
      { input: hashes.join("\n") },
    );
  // Detecting an inexact rename needs the old text, which a partial clone lacks. Fall back to exact renames.
  const output = await log("-M").catch((error) =>
    isLorepinError(error, "GIT_FAILED") ? log("-M100%") : Promise.reject(error),
  );
  return output
    .split(/\0\0(?=[0-9a-f]{40,64}\0\d)/)
    .slice(1)
    .map(parseCommit);
}

/**
 * Stores the commits that lead to `head`, and returns whether anything changed. `depth` identifies a shallow clone's
 * cut-off. When it changes all commits are read again, because the oldest one seemed to add every file.
 */
export async function refreshHistory(
  { store, worktree }: IndexDatabase,
  git: Git,
  head: string,
  depth: string,
): Promise<boolean> {
  if (
    store.get("SELECT 1 FROM histories WHERE worktree = ? AND head = ? AND depth = ?", worktree, head, depth)
  )
    return false;
  store.transaction(() => {
    if (store.run("DELETE FROM histories WHERE depth <> ?", depth) > 0) store.run("DELETE FROM commits");
  });
  const list =
    head && (await git([...OFFLINE, "rev-list", "--no-merges", `--max-count=${MAX_COMMITS}`, head, "--"]));
  const hashes = JSON.stringify(list.split("\n").filter(Boolean));
  const unread = store.all<{ value: string }>(
    "SELECT value FROM json_each(?) WHERE value NOT IN (SELECT hash FROM commits)",
    hashes,
  );
  const commits =
    unread.length > 0
      ? await readCommits(
          git,
          unread.map(({ value }) => value),
        )
      : [];
  store.transaction(() => {
    for (const [hash, commit] of commits)
      store.run("INSERT OR IGNORE INTO commits VALUES (?, ?)", hash, JSON.stringify(commit));
    store.run("INSERT OR REPLACE INTO histories VALUES (?, ?, ?, ?)", worktree, head, depth, hashes);
  });
  return true;
}

/** Newest first. */
export function storedCommits({ store, worktree }: IndexDatabase): StoredCommit[] {
  const sql = `SELECT '[' || group_concat(commits.json, ',' ORDER BY key) || ']' AS json
    FROM histories, json_each(hashes) JOIN commits ON hash = value WHERE worktree = ?`;
  return JSON.parse(store.get<{ json: string | null }>(sql, worktree)?.json ?? "[]");
}
