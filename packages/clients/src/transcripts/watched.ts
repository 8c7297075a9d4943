// Looks at the disk for a search for transcripts, and notes what it looked at. While none of that has changed, a hook
// can use the last search's result.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { fileStamp, ifReachable } from "@lorepin/core-store/internal";

let stamps: Map<string, string> | undefined;

/** Notes that the running search depends on a file or on a folder's list of names. Call it before reading that. */
export function watch(path: string): void {
  if (stamps && !stamps.has(path)) stamps.set(path, ifReachable(() => fileStamp(path)) ?? "");
}

/** Runs a search, and returns its answer with the stamp of each path that it depends on. */
export function watching<Answer>(search: () => Answer): { answer: Answer; stamps: [string, string][] } {
  stamps = new Map();
  try {
    return { answer: search(), stamps: [...stamps] };
  } finally {
    stamps = undefined;
  }
}

/** A folder that this user cannot read, as a client run with `sudo` leaves it, holds no conversation of theirs. */
export function namesIn(folder: string): string[] {
  watch(folder);
  return ifReachable(() => readdirSync(folder)) ?? [];
}

/** A path that exists is not watched: a transcript that has gone since does no harm in a list. */
export function exists(path: string): boolean {
  if (existsSync(path)) return true;
  watch(path);
  return existsSync(path);
}

/** The text of a file that is written once, such as one that names a folder's project, or "" while there is none. */
export const textOf = (file: string): string =>
  (exists(file) && ifReachable(() => readFileSync(file, "utf8"))) || "";
