// Asks git which commit gave each line of a file its behaviour.
import { stripFormatting } from "@lorepin/clients/internal";
import { readWorktreeFile } from "@lorepin/core-store/internal";
import type { Notebook } from "@lorepin/notes";
import { type Diff, diffsOf, type FileChange, preloadVersions, versionsOf } from "./diffs.ts";
import { FileBlamer, type Origins } from "./file-blamer.ts";
import { meaningfulSpacing } from "./spacing.ts";

type Code = Notebook["code"];

/** Each round looks past one more formatter's commit on the same line. */
const MAX_ROUNDS = 4;
const MAX_IGNORED = 500;

export interface Blame {
  origins: Origins;
  /** A change that added its file has none. */
  diffs: Map<FileChange, Diff>;
}

/** Comparing the texts is cheap, and spares most files the parser, which knows when a bracket matters. */
async function isOnlyFormatting(code: Code, change: FileChange): Promise<boolean> {
  const [before, after] = await versionsOf(code, change);
  if (!before || !after) return false;
  if (stripFormatting(before.bytes.toString()) !== stripFormatting(after.bytes.toString())) return false;
  return (await code.fingerprintIn(before, null))?.print === (await code.fingerprintIn(after, null))?.print;
}

/** Git would refuse the whole list for one entry that it does not know, as after a rebase or in a shallow clone. */
async function listedAsIgnored({ root, git }: Code): Promise<string[]> {
  const configured = await git(["config", "--get-all", "blame.ignoreRevsFile"], { accept: [1] });
  const listed = [".git-blame-ignore-revs", ...configured.split("\n").filter(Boolean)].flatMap((path) => {
    const file = readWorktreeFile(root, path, 1024 * 1024);
    return "text" in file ? (file.text.match(/^[0-9a-f]{40,64}\b/gm) ?? []) : [];
  });
  if (listed.length === 0) return [];
  const input = `${[...new Set(listed)].slice(-MAX_IGNORED).join("\n")}\n`;
  const types = await git(["cat-file", "--batch-check=%(objectname) %(objecttype)"], { input });
  return types.match(/^\w+(?= commit$)/gm) ?? [];
}

export const changesIn = (origins: Origins): FileChange[] => [
  ...new Set(Array.from(origins.values(), ({ change }) => change)),
];

/** Looks past white space, moves and formatters. It has the blamer ignore the formatters' commits that it finds. */
async function blameText(code: Code, blamer: FileBlamer, lines: number[]): Promise<Blame> {
  const { ignored } = blamer;
  const blame: Blame = { origins: new Map(), diffs: new Map() };
  let open = lines;
  for (let round = 1; open.length > 0; round++) {
    const all = await blamer.originsOf(open);
    for (const line of open) {
      const origin = all.get(line);
      if (origin && !ignored.includes(origin.change.sha ?? "")) blame.origins.set(line, origin);
      else blame.origins.delete(line);
    }
    const unseen = changesIn(blame.origins).filter((change) => !blame.diffs.has(change));
    for (const [change, diff] of await diffsOf(code, unseen)) blame.diffs.set(change, diff);
    if (round === MAX_ROUNDS) break;
    const sameSize = unseen.filter((change) => blame.diffs.get(change)?.growth === 0);
    await preloadVersions(code, sameSize);
    for (const change of sameSize)
      if (change.sha && (await isOnlyFormatting(code, change))) ignored.push(change.sha);
    open = open.filter((line) => ignored.includes(blame.origins.get(line)?.change.sha ?? ""));
  }
  return blame;
}

/** Gives a line to the last change of its white space, if that altered what the code does, and adds it to that diff. */
async function addMeaningfulSpacing(code: Code, { origins, diffs }: Blame, last: Origins): Promise<void> {
  const passedOver = new Map([...last].filter(([line, it]) => it.change !== origins.get(line)?.change));
  const respaced = await meaningfulSpacing(code, changesIn(passedOver));
  const unseen = [...respaced.keys()].filter((change) => !diffs.has(change));
  for (const [change, diff] of await diffsOf(code, unseen)) diffs.set(change, diff);
  for (const [line, origin] of passedOver) {
    const [diff, text] = [diffs.get(origin.change), respaced.get(origin.change)?.get(origin.line)];
    if (!diff || text === undefined) continue;
    origins.set(line, origin);
    diff.added.add(origin.line);
    diff.excerpt += `${text}\n`;
  }
}

/** Blames `lines` of the file as it is on disk. A line that only a formatter made, such as a lone bracket, is left out. */
export async function blameLines(code: Code, path: string, lines: number[]): Promise<Blame> {
  const [isTracked, ignored] = await Promise.all([
    (await code.head()) && code.git(["--literal-pathspecs", "ls-files", "--", path]),
    listedAsIgnored(code),
  ]);
  if (!isTracked) {
    const change = { sha: null, path };
    return { origins: new Map(lines.map((line) => [line, { change, line }])), diffs: new Map() };
  }
  const blamer = new FileBlamer(code, path, ignored);
  const sorted = lines.toSorted((a, b) => a - b);
  const [last, blame] = await Promise.all([
    sorted.length > 0 ? blamer.lastChangesOf(sorted) : new Map(),
    blameText(code, blamer, sorted),
  ]);
  for (const [line, { change }] of last) if (ignored.includes(change.sha ?? "")) last.delete(line);
  await addMeaningfulSpacing(code, blame, last);
  return blame;
}
