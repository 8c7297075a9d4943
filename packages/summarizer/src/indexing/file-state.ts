// Tells by a file's stats whether it can have changed.
import { lstatSync, type Stats } from "node:fs";
import { ifExists, isForbidden } from "@lorepin/core-store/internal";
import type { SkipReason } from "./sources.ts";

/** Some file systems round times to two seconds, so a newer file could change again without its stats changing. */
const SETTLE_MS = 2000;

/** The stamps of files that are skipped whatever they hold. Stamps are numbers, which are quick to load and compare. */
export const FIXED_STAMPS = { generated: -1, unreadable: -2, repository: -3, link: -4 } as const;
/** The stamp of a file that must be read again next time. */
export const NO_STAMP = 0;

export interface StaleFile {
  path: string;
  stamp: number;
  size: number;
  /** Why the file is skipped, if its stats or attributes already show that. */
  reason?: SkipReason;
}

const MAY_BE_ABSENT = { throwIfNoEntry: false } as const;

function statsOf(root: string, path: string): Stats | "unreadable" | undefined {
  try {
    return ifExists(() => lstatSync(`${root}/${path}`, MAY_BE_ABSENT));
  } catch (error) {
    if (isForbidden(error)) return "unreadable";
    throw error;
  }
}

/** Adds a hash of the other stats to ctime which, unlike mtime, cannot be set back. */
function stampOf({ size, mtimeMs, ctimeMs, ino }: Stats): number {
  const hash = Math.imul(Math.imul(Math.imul(size, 0x01000193) ^ mtimeMs, 0x2c1b3c6d) ^ ino, 0x01000193);
  return Math.floor(ctimeMs) + (hash >>> 0) * 2 ** 20;
}

export const skipped = (path: string, reason: keyof typeof FIXED_STAMPS): StaleFile => ({
  path,
  stamp: FIXED_STAMPS[reason],
  size: 0,
  reason,
});

/** Makes a function that gives a file's present state, or `undefined` if it is gone. */
export function fileStates(root: string, hardLinked: Set<string>): (path: string) => StaleFile | undefined {
  const settledBefore = Date.now() - SETTLE_MS;
  return (path) => {
    const stats = statsOf(root, path);
    // Git's output has U+FFFD where a name is not UTF-8, so no file is found under that name.
    if (!stats) return path.includes("\ufffd") ? skipped(path, "unreadable") : undefined;
    if (stats === "unreadable") return skipped(path, stats);
    if (!stats.isFile()) return skipped(path, stats.isDirectory() ? "repository" : "link");
    if (stats.nlink > 1) hardLinked.add(path);
    return { path, stamp: stats.ctimeMs < settledBefore ? stampOf(stats) : NO_STAMP, size: stats.size };
  };
}
