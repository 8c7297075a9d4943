// Reads what commits did to a file. Diffs are small, so they show cheaply which versions of it are worth loading.
import { stripFormatting } from "@lorepin/clients/internal";
import type { Notebook } from "@lorepin/notes";

type Code = Notebook["code"];

const DIFF_OPTIONS = ["--no-ext-diff", "--no-textconv", "--no-color", "--text", "-w"];

/** What one commit did to one file. */
export interface FileChange {
  /** Null for what is not committed. */
  sha: string | null;
  /** The file's path at that commit. */
  path: string;
  /** Missing if the commit added the file. */
  previous?: { sha: string; path: string };
}

export interface Diff {
  /** The numbers of the new lines. */
  added: Set<number>;
  /** The new lines and their neighbours. */
  excerpt: string;
  /** How many characters the file gained, apart from its formatting. */
  growth: number;
}

function parseDiff(patch: string): Diff {
  const diff: Diff = { added: new Set(), excerpt: "", growth: 0 };
  let number = 0;
  for (const row of patch.split("\n")) {
    const [sign, text] = [row[0], row.slice(1)];
    if (sign === "@") number = Number(text.match(/\+(\d+)/)?.[1]);
    // The header's "---" and "+++" come before the first hunk.
    if (number === 0) continue;
    if (sign === "+") diff.added.add(number);
    if (sign === "+" || sign === "-") diff.growth += (sign === "+" ? 1 : -1) * stripFormatting(text).length;
    if (sign === "+" || sign === " " || row === "") {
      diff.excerpt += `${text}\n`;
      number++;
    }
  }
  return diff;
}

/** Returns git's patch of each change, apart from its white space. A change that added its file has none. */
export async function patchesOf(
  { git }: Code,
  changes: FileChange[],
  contextLines: number,
): Promise<Map<FileChange, string>> {
  const patches = new Map<FileChange, string>();
  const diff = (command: string[], rest: string[], input?: string): Promise<string> =>
    git(["--literal-pathspecs", ...command, ...DIFF_OPTIONS, `-U${contextLines}`, ...rest], { input });
  // One git process diffs all the commits that changed a file in place.
  const inPlace = changes.filter(({ sha, path, previous }) => sha && previous?.path === path);
  for (const [path, group] of Map.groupBy(inPlace, (it) => it.path)) {
    const input = group.map(({ sha, previous }) => `${sha} ${previous?.sha}\n`).join("");
    const output = await diff(["diff-tree", "--stdin", "--always", "-p"], ["--", path], input);
    const bySha = new Map(
      output.split(/(?<=\n)(?=[0-9a-f]{40,64}\n)/).map((it) => [it.split("\n", 1)[0], it]),
    );
    for (const change of group) patches.set(change, bySha.get(change.sha ?? "") ?? "");
  }
  for (const change of changes) {
    const { sha, path, previous } = change;
    if (!previous || patches.has(change)) continue;
    const sides = [`${previous.sha}:${previous.path}`, ...(sha ? [`${sha}:${path}`, "--"] : ["--", path])];
    patches.set(change, await diff(["diff"], sides));
  }
  return patches;
}

export async function diffsOf(code: Code, changes: FileChange[]): Promise<Map<FileChange, Diff>> {
  const patches = await patchesOf(code, changes, 1);
  return new Map(Array.from(patches, ([change, patch]) => [change, parseDiff(patch)]));
}

/** Reads the versions of many changes with one git process. */
export async function preloadVersions(code: Code, changes: FileChange[]): Promise<void> {
  const sides = changes.flatMap((change) => [change, change.previous ?? change]);
  await code.stored(sides.flatMap(({ sha, path }) => (sha ? { path, object: `${sha}:${path}` } : [])));
}

/** The file's text before and after a change, where this clone has it. */
export async function versionsOf(
  code: Code,
  { sha, path, previous }: FileChange,
): ReturnType<Code["stored"]> {
  const stored = async (at: string, name: string) =>
    (await code.stored([{ path: name, object: `${at}:${name}` }]))[0];
  return [
    previous && (await stored(previous.sha, previous.path)),
    sha ? await stored(sha, path) : code.file(path),
  ];
}
