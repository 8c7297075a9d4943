// Asks git which commit gave each line of a file its behaviour.
import { stripFormatting } from "@lorepin/clients/internal";
import { readWorktreeFile } from "@lorepin/core-store/internal";
import type { Notebook } from "@lorepin/notes";
import { type Diff, diffsOf, type FileChange, preloadVersions, versionsOf } from "./diffs.ts";
import { meaningfulSpacing } from "./spacing.ts";

type Code = Notebook["code"];

/** Each round looks past one more formatter's commit on the same line. */
const MAX_ROUNDS = 4;
/** How many lines on each side of the wanted ones are blamed too. */
const MARGIN = 50;
const MAX_IGNORED = 500;
/** Git follows a block within or between files if it has this many letters and digits. Less is mostly boilerplate. */
const FOLLOW_MOVES = ["-M60", "-C100"];
const BLAME = [
  "-c",
  "core.quotePath=false",
  "blame",
  "--incremental",
  "--no-textconv",
  "--no-ignore-revs-file",
];

export interface LineOrigin {
  change: FileChange;
  /** The line's number at that commit. */
  line: number;
}

/** By line number. Lines of one change share its object. */
export type Origins = Map<number, LineOrigin>;

export interface Blame {
  origins: Origins;
  /** A change that added its file has none. */
  diffs: Map<FileChange, Diff>;
}

const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };

/** Blame has no `-z`, and writes a path with a control character, a quote or a backslash as a C string. */
const unquote = (path: string): string =>
  path.startsWith('"')
    ? path
        .slice(1, -1)
        .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
          code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
        )
    : path;

/** `changes` holds the changes that earlier calls found, so that each has one object. */
function parseBlame(output: string, changes: Map<string, FileChange>): Origins {
  const origins: Origins = new Map();
  const blocks = output.matchAll(/(\w+) (\d+) (\d+) (\d+)\n((?:[^\n]*\n)*?)filename ([^\n]*)\n/g);
  for (const [, sha = "", from, to, count, headers = "", path = ""] of blocks) {
    const [, parent, formerPath = ""] = `\n${headers}`.match(/\nprevious (\w+) ([^\n]*)/) ?? [];
    const change = changes.get(sha + path) ?? {
      sha: /^0+$/.test(sha) ? null : sha,
      path: unquote(path),
      previous: parent ? { sha: parent, path: unquote(formerPath) } : undefined,
    };
    changes.set(sha + path, change);
    for (let offset = 0; offset < Number(count); offset++)
      origins.set(Number(to) + offset, { change, line: Number(from) + offset });
  }
  return origins;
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

/** Blame's options for some ascending lines and their surroundings, without which git does not see that a block moved. */
function windowsAround(lines: number[]): string[] {
  const starts = lines.filter((line, index) => index === 0 || line - (lines[index - 1] ?? 0) > 2 * MARGIN);
  const ends = lines.filter(
    (line, index) => (lines[index + 1] ?? Number.POSITIVE_INFINITY) - line > 2 * MARGIN,
  );
  return starts.map((start, index) => `-L${Math.max(1, start - MARGIN)},${(ends[index] ?? start) + MARGIN}`);
}

/** Runs `git blame` on some ascending lines, with the given options. */
type RunBlame = (lines: number[], options: string[]) => Promise<Origins>;

/** Looks past white space, moves and formatters. It adds the formatters' commits that it finds to `ignored`. */
async function blameText(code: Code, run: RunBlame, lines: number[], ignored: string[]): Promise<Blame> {
  const blame: Blame = { origins: new Map(), diffs: new Map() };
  let open = lines;
  for (let round = 1; open.length > 0; round++) {
    const all = await run(open, ["-w", ...FOLLOW_MOVES]);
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
  const { git } = code;
  const isTracked = (await code.head()) && (await git(["--literal-pathspecs", "ls-files", "--", path]));
  if (!isTracked) {
    const change = { sha: null, path };
    return { origins: new Map(lines.map((line) => [line, { change, line }])), diffs: new Map() };
  }
  const ignored = await listedAsIgnored(code);
  const known = new Map<string, FileChange>();
  const run: RunBlame = async (wanted, options) => {
    const skips = ignored.map((sha) => `--ignore-rev=${sha}`);
    const args = [...BLAME, ...options, ...skips, ...windowsAround(wanted), "--", path];
    const all = parseBlame(await git(args), known);
    return new Map(wanted.flatMap((line) => (all.has(line) ? [[line, all.get(line) as LineOrigin]] : [])));
  };
  const sorted = lines.toSorted((a, b) => a - b);
  const [last, blame] = await Promise.all([
    sorted.length > 0 ? run(sorted, []) : new Map(),
    blameText(code, run, sorted, ignored),
  ]);
  for (const [line, { change }] of last) if (ignored.includes(change.sha ?? "")) last.delete(line);
  await addMeaningfulSpacing(code, blame, last);
  return blame;
}
