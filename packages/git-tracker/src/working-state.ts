import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Git, Location } from "@lorepin/core-store";

/** A file that differs from HEAD, or is untracked. */
export interface FileChange {
  /** From the worktree's root. */
  path: string;
  kind: "modified" | "added" | "deleted" | "untracked" | "conflicted";
  staged: boolean;
}

/** What `git status` says of a checkout. */
export interface WorkingState {
  /** Null before the first commit. */
  head: string | null;
  /** Null when HEAD is detached. */
  branch: string | null;
  upstream: { name: string; ahead: number; behind: number } | null;
  changes: FileChange[];
}

/** Options for a status of a few paths, for which preloading the whole index costs more than it saves. */
const FEW_PATHS = ["--literal-pathspecs", "-c", "core.preloadIndex=false"];

function parseChange(record: string): FileChange[] {
  const fields = record.split(" ");
  const [type, code = ""] = fields;
  if (type === "?") return [{ path: record.slice(2), kind: "untracked", staged: false }];
  if (type === "u") return [{ path: fields.slice(10).join(" "), kind: "conflicted", staged: false }];
  if (type !== "1") return [];
  const kind = code.includes("D") ? "deleted" : code.includes("A") ? "added" : "modified";
  return [{ path: fields.slice(8).join(" "), kind, staged: !code.startsWith(".") }];
}

/** Returns the state of a checkout. Pass `paths` on a hot path, since a full status looks at every file. */
export async function workingState(git: Git, paths?: string[]): Promise<WorkingState> {
  const scope = paths ? ["--untracked-files=all", "--", ...paths] : ["--untracked-files=normal"];
  const status = ["status", "--porcelain=v2", "-z", "--branch", "--ahead-behind", "--no-renames", ...scope];
  const records = (await git([...(paths ? FEW_PATHS : []), ...status])).split("\0");
  const header = (name: string): string | undefined =>
    records.find((record) => record.startsWith(`# branch.${name} `))?.slice(`# branch.${name} `.length);
  const [head, branch, upstream] = [header("oid"), header("head"), header("upstream")];
  const [ahead, behind] = header("ab")?.match(/\d+/g)?.map(Number) ?? [];
  return {
    head: head && head !== "(initial)" ? head : null,
    branch: branch && branch !== "(detached)" ? branch : null,
    upstream:
      upstream && ahead !== undefined && behind !== undefined ? { name: upstream, ahead, behind } : null,
    changes: records.flatMap(parseChange),
  };
}

/**
 * Returns a test of whether a file is one of these changed paths, or lies under one. Git names an untracked folder and
 * not its files, and a folder that has replaced a file only as that file.
 */
export function isCoveredBy(changed: string[]): (path: string) => boolean {
  const names = new Set(changed.map((path) => path.replace(/\/$/, "")));
  const isCovered = (path: string): boolean =>
    names.has(path) || (path.includes("/") && isCovered(path.slice(0, path.lastIndexOf("/"))));
  return isCovered;
}

const UNFINISHED = {
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
  MERGE_HEAD: "merge",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  BISECT_LOG: "bisect",
};

/** The git command that a checkout is in the middle of, such as a merge that stopped at a conflict. */
export function operationInProgress({ gitDir }: Location): string | undefined {
  const has = (file: string): boolean => existsSync(join(gitDir, file));
  const named = Object.entries(UNFINISHED).find(([file]) => has(file))?.[1];
  // In a reftable repository CHERRY_PICK_HEAD and REVERT_HEAD are no files, and only the message file shows them.
  return (
    named ?? (has("reftable") && has("MERGE_MSG") && !has("SQUASH_MSG") ? "cherry-pick or revert" : undefined)
  );
}

export const changeKind = ({ kind, staged }: FileChange): string => (staged ? "staged" : kind);

/** Counts changes by kind, as in "2 staged, 1 modified". */
export const countChanges = (changes: FileChange[]): string =>
  [...Map.groupBy(changes, changeKind)].map(([kind, own]) => `${own.length} ${kind}`).join(", ");
