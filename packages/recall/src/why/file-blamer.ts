// Runs `git blame` on one file, and gives git as little to do as the answer allows.
import { isLorepinError } from "@lorepin/core-store";
import type { Notebook } from "@lorepin/notes";
import { readHistory } from "./commit-graph.ts";
import { type FileChange, versionsOf } from "./diffs.ts";

type Code = Notebook["code"];

/** How many lines on each side of the wanted ones are blamed too, without which git does not see that a block moved. */
const MARGIN = 50;
/** Git follows a block within or between files if it has this many letters and digits. Less is mostly boilerplate. */
const MIN_LETTERS = { moved: 60, copied: 100 };
const FOLLOW_MOVES = ["-w", `-M${MIN_LETTERS.moved}`];
const FOLLOW_COPIES = [...FOLLOW_MOVES, `-C${MIN_LETTERS.copied}`];
/** For up to this many lines, a process for each block is quicker than one that looks for copies everywhere. */
const FEW_LINES = 50;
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

/** Lines that one change wrote together. `start` is the first one's number now, and `line` its number then. */
interface Block extends LineOrigin {
  start: number;
  count: number;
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
function parseBlame(output: string, changes: Map<string, FileChange>): Block[] {
  const blocks = output.matchAll(/(\w+) (\d+) (\d+) (\d+)\n((?:[^\n]*\n)*?)filename ([^\n]*)\n/g);
  return Array.from(blocks, ([, sha = "", line, start, count, headers = "", path = ""]) => {
    const [, parent, formerPath = ""] = `\n${headers}`.match(/\nprevious (\w+) ([^\n]*)/) ?? [];
    const change = changes.get(sha + path) ?? {
      sha: /^0+$/.test(sha) ? null : sha,
      path: unquote(path),
      previous: parent ? { sha: parent, path: unquote(formerPath) } : undefined,
    };
    changes.set(sha + path, change);
    return { change, line: Number(line), start: Number(start), count: Number(count) };
  });
}

/** Blame's options for some ascending lines, with `margin` lines on each side. */
function windowsAround(lines: number[], margin: number): string[] {
  const isApart = (a = -Infinity, b = Infinity): boolean => b - a > 2 * margin + 1;
  const starts = lines.filter((line, index) => isApart(lines[index - 1], line));
  const ends = lines.filter((line, index) => isApart(line, lines[index + 1]));
  return starts.map((start, index) => `-L${Math.max(1, start - margin)},${(ends[index] ?? start) + margin}`);
}

function originsIn(blocks: Block[], lines: number[]): Origins {
  const all: Origins = new Map();
  for (const { change, line, start, count } of blocks)
    for (let offset = 0; offset < count; offset++) all.set(start + offset, { change, line: line + offset });
  return new Map(lines.flatMap((line) => (all.has(line) ? [[line, all.get(line) as LineOrigin]] : [])));
}

/** Some lines of a file, without the white space in them. */
const contentOf = (file: { bytes: Buffer } | undefined, start: number, count: number): string =>
  (file?.bytes.toString("latin1") ?? "")
    .split("\n", start - 1 + count)
    .slice(start - 1)
    .join("\n")
    .replace(/[ \t\r]/g, "");

/** Blames ascending lines of a file as it is on disk. */
export class FileBlamer {
  /** The commits that are looked past. More may be added between calls. */
  readonly ignored: string[];
  readonly #code: Code;
  readonly #path: string;
  readonly #changes = new Map<string, FileChange>();

  constructor(code: Code, path: string, ignored: string[]) {
    this.ignored = ignored;
    this.#code = code;
    this.#path = path;
  }

  /** The last change to each line, even if that only moved it or changed its white space. */
  async lastChangesOf(lines: number[]): Promise<Origins> {
    // Git refuses a range that starts past the end, and counts fewer lines than we do if they end in carriage returns.
    const blocks = await this.#run(windowsAround(lines, 0)).catch((error) =>
      isLorepinError(error, "GIT_FAILED") ? this.#run(windowsAround(lines, MARGIN)) : Promise.reject(error),
    );
    return originsIn(blocks, lines);
  }

  /** The change that wrote each line, looking past white space, moves and copies. */
  async originsOf(lines: number[]): Promise<Origins> {
    const windows = windowsAround(lines, MARGIN);
    const blocks = lines.length <= FEW_LINES ? await this.#blockByBlock(lines, windows) : undefined;
    return originsIn(blocks ?? (await this.#run([...FOLLOW_COPIES, ...windows])), lines);
  }

  /**
   * Looking for copies keeps git from using the commit graph, and most of that work goes to the margins. Git only looks
   * for a block's source in the commit that would otherwise get the blame, so the search can start there, for the wanted
   * blocks alone. Returns `undefined` if that does not work for one of them.
   */
  async #blockByBlock(lines: number[], windows: string[]): Promise<Block[] | undefined> {
    const wanted = (await this.#run([...FOLLOW_MOVES, ...windows])).filter(({ start, count }) =>
      lines.some((line) => line >= start && line < start + count),
    );
    const traced = await Promise.all(wanted.map((block) => this.#sourcesOf(block)));
    return traced.every((it) => it !== undefined) ? traced.flat() : undefined;
  }

  async #sourcesOf(block: Block): Promise<Block[] | undefined> {
    const { change, line, start, count } = block;
    const content = contentOf(this.#code.file(this.#path), start, count);
    if (content.replace(/[^A-Za-z0-9]/g, "").length < MIN_LETTERS.copied) return [block];
    // A name that is not UTF-8 has U+FFFD in git's output, and cannot be given back to git.
    if (change.path.includes("\ufffd")) return undefined;
    // Git searches for a block's present text, which a formatter may have rewritten.
    if (
      this.ignored.length > 0 &&
      content !== contentOf((await versionsOf(this.#code, change))[1], line, count)
    )
      return undefined;
    const sources = await this.#run([...FOLLOW_COPIES, `-L${line},+${count}`], change);
    return sources.map((source) => ({ ...source, start: source.start - line + start }));
  }

  async #run(options: string[], from: FileChange = { sha: null, path: this.#path }): Promise<Block[]> {
    const { location, git } = this.#code;
    const skips = this.ignored.map((sha) => `--ignore-rev=${sha}`);
    const args = [...BLAME, ...options, ...skips, ...(from.sha ? [from.sha] : []), "--", from.path];
    return parseBlame(await readHistory(location, git, args), this.#changes);
  }
}
