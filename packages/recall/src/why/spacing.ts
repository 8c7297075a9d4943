// Finds the changes of white space that alter what code does, such as a dedent in Python or a space in a string.
import { digest } from "@lorepin/core-store/internal";
import type { Notebook } from "@lorepin/notes";
import { type FileChange, patchesOf, preloadVersions, versionsOf } from "./diffs.ts";

type Code = Notebook["code"];

/** A line that a change kept but for its white space. */
interface Respaced {
  /** Its number after the change. */
  number: number;
  before: string;
  after: string;
}

const indentOf = (line = ""): number => line.search(/\S|$/);

/** The lines between the hunks of a patch without context, as the indexes of each stretch's first line. */
function keptStretches(patch: string): { from: number; to: number; end?: number }[] {
  const stretches: ReturnType<typeof keptStretches> = [{ from: 0, to: 0 }];
  for (const [, ...header] of patch.matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm)) {
    const [from = 0, removed = 0, to = 0, added = 0] = header.map((it) => Number(it ?? 1));
    // A side without lines names the line before the hunk.
    const [oldStart, newStart] = [removed > 0 ? from - 1 : from, added > 0 ? to - 1 : to];
    Object.assign(stretches.at(-1) ?? {}, { end: newStart });
    stretches.push({ from: oldStart + removed, to: newStart + added });
  }
  return stretches;
}

/** Returns the runs of respaced lines, except a block that only moved under a new line such as `try:`, or out of one. */
function respacedRuns(patch: string, oldLines: string[], newLines: string[]): Respaced[][] {
  return keptStretches(patch).flatMap(({ from, to, end }) => {
    const runs: Respaced[][] = [[]];
    for (const [offset, after] of newLines.slice(to, end).entries()) {
      const before = oldLines[from + offset] ?? after;
      if (after.trim() === "") continue;
      if (before.trimEnd() === after.trimEnd()) runs.push([]);
      else runs.at(-1)?.push({ number: to + offset + 1, before, after });
    }
    const step = (lines: string[], at: number): number => indentOf(lines[at]) - indentOf(lines[at - 1]);
    const shift = indentOf(newLines[to]) - indentOf(oldLines[from]);
    const isWrapped = shift > 0 ? step(newLines, to) > 0 : shift < 0 && step(oldLines, from) > 0;
    return runs.slice(Number(to > 0 && isWrapped)).filter((run) => run.length > 0);
  });
}

/** The parser decides: the file as the change left it is compared with that file in its old spacing. */
async function meaningfulLines(code: Code, change: FileChange, patch: string): Promise<Respaced[]> {
  const [old, version] = await versionsOf(code, change);
  if (!old || !version) return [];
  const lines = version.bytes.toString().split("\n");
  const matters = async (respaced: Respaced[]): Promise<boolean> => {
    const restored = [...lines];
    for (const { number, before } of respaced) restored[number - 1] = before;
    const text = restored.join("\n");
    const undone = { path: change.path, bytes: Buffer.from(text), digest: digest(text) };
    return (
      (await code.fingerprintIn(undone, null))?.print !== (await code.fingerprintIn(version, null))?.print
    );
  };
  const runs = respacedRuns(patch, old.bytes.toString().split("\n"), lines);
  // One parse clears all that a formatter did.
  if (runs.length === 0 || !(await matters(runs.flat()))) return [];
  const found: Respaced[][] = [];
  for (const run of runs) if (await matters(run)) found.push(run);
  return found.flat();
}

/** Returns, for each change, the text of the lines whose new spacing alters what the code does, by their numbers. */
export async function meaningfulSpacing(
  code: Code,
  changes: FileChange[],
): Promise<Map<FileChange, Map<number, string>>> {
  const patches = await patchesOf(code, changes, 0);
  await preloadVersions(code, [...patches.keys()]);
  const found = new Map<FileChange, Map<number, string>>();
  for (const [change, patch] of patches) {
    const lines = await meaningfulLines(code, change, patch);
    if (lines.length > 0) found.set(change, new Map(lines.map(({ number, after }) => [number, after])));
  }
  return found;
}
