// Finds the changes of white space that alter what code does, such as a dedent in Python or a space in a string.
import { digest } from "@lorepin/core-store/internal";
import type { Notebook } from "@lorepin/notes";
import { type FileChange, patchesOf, preloadVersions, versionsOf } from "./diffs.ts";

type Code = Notebook["code"];

/** Lines that a change replaced with the same text, spaced otherwise. */
interface Respaced {
  /** The number of the first new line. */
  start: number;
  before: string[];
  after: string[];
}

const withoutSpace = (lines: string[]): string => lines.join("").replace(/\s+/g, "");

/** A block that was indented to go under a new `try` shares its hunk with that line, and so is not among these. */
function respacedIn(patch: string): Respaced[] {
  return patch
    .split(/^(?=@@ )/m)
    .slice(1)
    .flatMap((hunk) => {
      const [header = "", ...rows] = hunk.split("\n");
      const side = (signs: string): string[] =>
        rows.flatMap((row) => (signs.includes(row[0] ?? "?") ? row.slice(1) : []));
      const [before, after] = [side("- "), side("+ ")];
      const start = Number(header.match(/\+(\d+)/)?.[1]);
      return withoutSpace(before) === withoutSpace(after) ? { start, before, after } : [];
    });
}

/** The parser decides: the file as the change left it is compared with that file in its old spacing. */
async function doesSpacingMatter(code: Code, change: FileChange, hunks: Respaced[]): Promise<boolean> {
  const [, version] = await versionsOf(code, change);
  if (!version) return false;
  const lines = version.bytes.toString().split("\n");
  for (const { start, before, after } of hunks.toReversed()) lines.splice(start - 1, after.length, ...before);
  const text = lines.join("\n");
  const undone = { path: change.path, bytes: Buffer.from(text), digest: digest(text) };
  return (await code.fingerprintIn(undone, null))?.print !== (await code.fingerprintIn(version, null))?.print;
}

/** Returns the respaced lines of each change, by number, for the changes where their spacing matters. */
export async function meaningfulSpacing(
  code: Code,
  changes: FileChange[],
): Promise<Map<FileChange, Map<number, string>>> {
  const respaced = Array.from(await patchesOf(code, changes, ["-U2"]), ([change, patch]) => ({
    change,
    hunks: respacedIn(patch),
  })).filter(({ hunks }) => hunks.length > 0);
  await preloadVersions(
    code,
    respaced.map(({ change }) => change),
  );
  const found = new Map<FileChange, Map<number, string>>();
  for (const { change, hunks } of respaced)
    if (await doesSpacingMatter(code, change, hunks))
      found.set(
        change,
        new Map(hunks.flatMap(({ start, after }) => after.map((text, at) => [start + at, text]))),
      );
  return found;
}
