// Finds the files that changed since they were indexed. Every search runs this, so it compares stats, not contents.
import { lstatSync, type Stats } from "node:fs";
import type { Git } from "@lorepin/core-store";
import { ifExists, isForbidden, isTeamNote, listFiles, readWorktreeFile } from "@lorepin/core-store/internal";
import type { FileRow } from "./database.ts";
import type { SkipReason } from "./sources.ts";

/** Some file systems round times to two seconds, so a newer file could change again without its stats changing. */
const SETTLE_MS = 2000;

const GENERATED_STAMP = "marked";

export interface StaleFile {
  path: string;
  /** Empty if the file must be checked again next time. */
  stamp: string;
  size: number;
  /** Why the file is skipped, if its stats or attributes already show that. */
  reason?: SkipReason;
}

function statsOf(root: string, path: string): Stats | "unreadable" | undefined {
  try {
    return ifExists(() => lstatSync(`${root}/${path}`, { throwIfNoEntry: false }));
  } catch (error) {
    if (isForbidden(error)) return "unreadable";
    throw error;
  }
}

function statFile(root: string, path: string, settledBefore: number): StaleFile | undefined {
  const stats = statsOf(root, path);
  // Git's output has U+FFFD where a name is not UTF-8, so no file is found under that name.
  if (!stats)
    return path.includes("\ufffd") ? { path, stamp: "unreadable", size: 0, reason: "unreadable" } : undefined;
  if (stats === "unreadable") return { path, stamp: stats, size: 0, reason: stats };
  if (!stats.isFile()) {
    const reason = stats.isDirectory() ? "repository" : "link";
    return { path, stamp: reason, size: 0, reason };
  }
  const { size, mtimeMs, ctimeMs, ino } = stats;
  // This uses ctime because, unlike mtime, it cannot be set back.
  const stamp = ctimeMs < settledBefore ? `${size} ${Math.floor(mtimeMs)} ${Math.floor(ctimeMs)} ${ino}` : "";
  return { path, stamp, size };
}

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

export async function findChangedFiles(
  root: string,
  git: Git,
  loadRows: () => FileRow[],
): Promise<{ rows: FileRow[]; changed: StaleFile[]; removed: string[] }> {
  const settledBefore = Date.now() - SETTLE_MS;
  const statKnown = async () => {
    const rows = loadRows();
    // Unchanged files map to null, which saves memory since most files are unchanged.
    const known = new Map<string, StaleFile | null | undefined>();
    for (const { path, stamp } of rows) {
      const now = statFile(root, path, settledBefore);
      known.set(path, stamp !== "" && now?.stamp === stamp ? null : now);
    }
    return { rows, known };
  };
  // Stat the known files while git lists the working tree.
  const [listed, { rows, known }] = await Promise.all([listFiles(git), statKnown()]);
  const paths = listed.filter((path) => !isTeamNote(path));
  const generated = await markedGenerated(root, git, paths);
  const wasMarked = new Set(rows.filter(({ stamp }) => stamp === GENERATED_STAMP).map(({ path }) => path));
  const changed: StaleFile[] = [];
  for (const path of paths) {
    const now = known.has(path) ? known.get(path) : statFile(root, path, settledBefore);
    if (now === undefined) continue;
    known.delete(path);
    const isMarked = generated.has(path);
    if (now && !isMarked) changed.push(now);
    if (isMarked && !wasMarked.has(path))
      changed.push({ path, stamp: GENERATED_STAMP, size: 0, reason: "generated" });
  }
  return { rows, changed, removed: [...known.keys()] };
}
