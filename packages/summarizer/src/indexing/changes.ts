// The freshness check: which files differ from what the index saw. Every search starts here, so no file is opened.
import { lstatSync, type Stats } from "node:fs";
import { type Git, ifExists, isForbidden, isTeamNote } from "@lorepin/core-store";
import { listFiles, readWorktreeFile } from "@lorepin/core-store/files";
import type { FileRow } from "./database.ts";
import type { Reason } from "./sources.ts";

/** Some file systems keep times to two seconds, so a file this fresh could change again and look the same. */
const SETTLE_MS = 2000;

/** The stamp of a file that its attributes mark as generated, whatever is in it. */
const MARKED = "marked";

export interface Change {
  path: string;
  /** Empty for a file that has to be looked at again next time. */
  stamp: string;
  size: number;
  /** If it can be told without reading. */
  reason?: Reason;
}

function statsOf(root: string, path: string): Stats | "unreadable" | undefined {
  try {
    return ifExists(() => lstatSync(`${root}/${path}`, { throwIfNoEntry: false }));
  } catch (error) {
    if (isForbidden(error)) return "unreadable";
    throw error;
  }
}

function look(root: string, path: string, settledBefore: number): Change | undefined {
  const stats = statsOf(root, path);
  // A name that is not UTF-8 comes from git with a stand-in letter, under which there is no file.
  if (!stats)
    return path.includes("\ufffd") ? { path, stamp: "unreadable", size: 0, reason: "unreadable" } : undefined;
  if (stats === "unreadable") return { path, stamp: stats, size: 0, reason: stats };
  if (!stats.isFile()) {
    const reason = stats.isDirectory() ? "repository" : "link";
    return { path, stamp: reason, size: 0, reason };
  }
  const { size, mtimeMs, ctimeMs, ino } = stats;
  // The time of the last change cannot be set back, as that of the last write can.
  const stamp = ctimeMs < settledBefore ? `${size} ${Math.floor(mtimeMs)} ${Math.floor(ctimeMs)} ${ino}` : "";
  return { path, stamp, size };
}

/** What `.gitattributes` marks as GitHub's Linguist reads it. */
async function markedGenerated(root: string, git: Git, paths: string[]): Promise<Set<string>> {
  const marksAny = paths.some((path) => {
    const file = path.endsWith(".gitattributes") && readWorktreeFile(root, path, 1_000_000);
    return file && "text" in file && file.text.includes("linguist-generated");
  });
  if (!marksAny) return new Set();
  const output = await git(["check-attr", "-z", "--stdin", "linguist-generated"], {
    input: paths.join("\0"),
  });
  const answers = output.matchAll(/([^\0]*)\0[^\0]*\0([^\0]*)\0/g);
  return new Set(
    Array.from(answers).flatMap(([, path = "", value]) => (value === "set" || value === "true" ? path : [])),
  );
}

export async function findChanges(
  root: string,
  git: Git,
  loadRows: () => FileRow[],
): Promise<{ rows: FileRow[]; changed: Change[]; removed: string[] }> {
  const settledBefore = Date.now() - SETTLE_MS;
  const lookAtKnown = async () => {
    const rows = loadRows();
    // Null stands for a file that is as it was, so that nothing is kept of the many.
    const known = new Map<string, Change | null | undefined>();
    for (const { path, stamp } of rows) {
      const now = look(root, path, settledBefore);
      known.set(path, stamp !== "" && now?.stamp === stamp ? null : now);
    }
    return { rows, known };
  };
  // Git walks the folders meanwhile.
  const [listed, { rows, known }] = await Promise.all([listFiles(git), lookAtKnown()]);
  const paths = listed.filter((path) => !isTeamNote(path));
  const generated = await markedGenerated(root, git, paths);
  const wasMarked = new Set(rows.filter(({ stamp }) => stamp === MARKED).map(({ path }) => path));
  const changed: Change[] = [];
  for (const path of paths) {
    const now = known.has(path) ? known.get(path) : look(root, path, settledBefore);
    if (now === undefined) continue;
    known.delete(path);
    const isMarked = generated.has(path);
    if (now && !isMarked) changed.push(now);
    if (isMarked && !wasMarked.has(path)) changed.push({ path, stamp: MARKED, size: 0, reason: "generated" });
  }
  return { rows, changed, removed: [...known.keys()] };
}
