// Asks git which commit gave each line of a file its behaviour.
import { stripFormatting } from "@lorepin/clients/internal";
import { readWorktreeFile } from "@lorepin/core-store/internal";
import type { Notebook } from "@lorepin/notes";
import { type Diff, diffsOf, type FileChange, preloadVersions, versionsOf } from "./diffs.ts";

type Code = Notebook["code"];

/** Each round looks past one more formatter's commit on the same line. */
const MAX_ROUNDS = 4;
const MAX_IGNORED = 500;
/** Git follows a block within or between files if it has this many letters and digits. Less is mostly boilerplate. */
const FOLLOW_MOVES = ["-M60", "-C100"];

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

function parseBlame(output: string): Origins {
  const [origins, changes] = [new Map() as Origins, new Map<string, FileChange>()];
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

/**
 * Blames `lines` of the file as it is on disk. A line that only a formatter made, such as a bracket on its own, is left
 * out. The whole file is blamed, since git does not see that a block has moved when asked for one line of it.
 */
export async function blameLines(code: Code, path: string, lines: number[]): Promise<Blame> {
  const { git } = code;
  const isTracked = (await code.head()) && (await git(["--literal-pathspecs", "ls-files", "--", path]));
  if (!isTracked) {
    const change = { sha: null, path };
    return { origins: new Map(lines.map((line) => [line, { change, line }])), diffs: new Map() };
  }
  const ignored = await listedAsIgnored(code);
  const options = ["--incremental", "-w", "--no-textconv", "--no-ignore-revs-file", ...FOLLOW_MOVES];
  for (let round = 1; ; round++) {
    const skips = ignored.map((sha) => `--ignore-rev=${sha}`);
    const all = parseBlame(
      await git(["-c", "core.quotePath=false", "blame", ...options, ...skips, "--", path]),
    );
    const origins: Origins = new Map();
    for (const line of lines) {
      const origin = all.get(line);
      if (origin && !ignored.includes(origin.change.sha ?? "")) origins.set(line, origin);
    }
    const [changes, known] = [changesIn(origins), ignored.length];
    const diffs = await diffsOf(code, changes);
    const sameSize = changes.filter((change) => diffs.get(change)?.growth === 0);
    await preloadVersions(code, sameSize);
    for (const change of sameSize)
      if (change.sha && (await isOnlyFormatting(code, change))) ignored.push(change.sha);
    if (ignored.length === known || round === MAX_ROUNDS) return { origins, diffs };
  }
}
