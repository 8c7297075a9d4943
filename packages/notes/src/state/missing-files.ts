// Checks the files that notes cite in their text. These are no anchors, so a note is current once its file is written.
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { listFiles } from "@lorepin/core-store/internal";
import type { Note } from "../note.ts";
import type { AnchorCache } from "./anchor-cache.ts";
import { citedFiles } from "./citations.ts";
import type { WorktreeCode } from "./code.ts";

/** Folders that mean this repository's code, even if it has no such folder. */
const SOURCE_FOLDER = /^(?:src|lib|apps?|tests?|packages|crates|cmd|config|docs|scripts)\//;
/** Outputs and installed packages may be absent although git does not ignore them. */
const OUTPUT_FOLDER = /(?:^|\/)(?:node_modules|vendor|dist|build|out|target|coverage|generated|\.git)\//;

const LOG = [
  "log",
  "-z",
  "--all",
  "--full-history",
  "--no-renames",
  "--no-follow",
  "--name-only",
  "--format=",
];

/** TypeScript imports `cart.ts` as `cart.js`. */
const spellingsOf = (cited: string): string[] => [
  cited,
  ...(/\.[cm]?js$/.test(cited) ? ["ts", "tsx"].map((it) => cited.replace(/js$/, it)) : []),
];

/** People leave out folders: "cart/total.ts" may be packages/cart/src/total.ts. */
function isShortFor(cited: string, path: string): boolean {
  const wanted = cited.split("/");
  if (!`/${path}`.endsWith(`/${wanted.at(-1)}`)) return false;
  return path.split("/").reduce((found, name) => found + Number(name === wanted[found]), 0) === wanted.length;
}

const isAmong = (paths: string[], cited: string): boolean =>
  spellingsOf(cited).some((spelling) => paths.some((path) => isShortFor(spelling, path)));

/** The places where the file would be. There are none if it is a package's, a host's or another repository's. */
function possiblePaths(cited: string, files: string[]): string[] {
  const [top, ...below] = cited.split("/");
  if (below.length === 0) return files.some((path) => path.endsWith(posix.extname(cited))) ? [cited] : [];
  const parents = files.flatMap((path) => {
    const index = `/${path}`.indexOf(`/${top}/`);
    return index < 0 ? [] : [path.slice(0, index)];
  });
  return [...new Set([...parents, ...(SOURCE_FOLDER.test(cited) ? [""] : [])])].map((it) => it + cited);
}

/** Git does not list what is in a submodule, behind a link or ignored, so it cannot say that such a file is missing. */
async function isOutOfSight({ git }: WorktreeCode, paths: string[], files: string[]): Promise<boolean> {
  if (paths.some((path) => files.some((file) => path.startsWith(`${file}/`)))) return true;
  const input = paths.map((path) => `./${path}\0`).join("");
  return (await git(["check-ignore", "-z", "--stdin"], { input, accept: [1] })) !== "";
}

/**
 * Those of the files that some commit has. A note may well tell of a file that was removed, or that another branch has.
 * The search reads the whole history, so its answers are cached.
 */
async function inHistory(code: WorktreeCode, cache: AnchorCache, cited: string[]): Promise<string[]> {
  const keyOf = (path: string): string => `cited ${path}`;
  const known = cache.entriesFor(cited.map(keyOf));
  const unknown = cited.filter((path) => !known.has(keyOf(path)));
  if (unknown.length > 0) {
    const patterns = unknown.flatMap(spellingsOf).map((path) => `:(glob)**/${posix.basename(path)}`);
    const output = await code.git([...LOG, "--", ...new Set(patterns)]);
    const past = output.split("\0").map((path) => path.trim());
    for (const path of unknown)
      known.set(keyOf(path), { path, print: undefined, digest: undefined, isInHistory: isAmong(past, path) });
    cache.save([...known]);
  }
  return cited.filter((path) => known.get(keyOf(path))?.isInHistory);
}

/** Returns the files that each note cites, and that neither the worktree nor any commit has. */
export async function findMissingFiles(
  code: WorktreeCode,
  cache: AnchorCache,
  notes: Note[],
): Promise<Map<Note, string[]>> {
  const absentIn = ({ text, anchors }: Note): string[] => {
    // An anchor has a state of its own, which also says where its file went.
    const anchored = anchors.map(({ path }) => path);
    return citedFiles(text).filter(
      (it) => !isAmong(anchored, it) && !OUTPUT_FOLDER.test(it) && !existsSync(join(code.root, it)),
    );
  };
  const absent = new Map(notes.map((note) => [note, absentIn(note)]));
  const cited = new Set([...absent.values()].flat());
  if (cited.size === 0) return new Map();
  code.requireTime();
  const files = await listFiles(code.git);
  const missing: string[] = [];
  for (const path of cited) {
    const places = isAmong(files, path) ? [] : possiblePaths(path, files);
    if (places.length > 0 && !(await isOutOfSight(code, places, files))) missing.push(path);
  }
  const past = await inHistory(code, cache, missing);
  const isMissing = (path: string): boolean => missing.includes(path) && !past.includes(path);
  return new Map([...absent].map(([note, paths]) => [note, paths.filter(isMissing)]));
}
