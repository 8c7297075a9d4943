// Which commit made an anchor's code differ from what its note was written for.
import { redact } from "@lorepin/core-store";
import { type Anchor, isFolder } from "../note.ts";
import type { Code } from "./code.ts";
import type { Trace } from "./follow.ts";

const MAX_COMMITS = 200;
/** How many commits' files are fetched from git at once. */
const BATCH = 8;
const PLAIN_LOG = [
  "--literal-pathspecs",
  "log",
  "-z",
  "--no-color",
  "--no-abbrev",
  `--max-count=${MAX_COMMITS}`,
];

export interface Culprit {
  sha: string;
  subject: string;
}

/** Null if what was noted is not in this branch's history, as far as this clone has it. */
export type Cause = Culprit | "uncommitted" | null;

type Blob = { path: string; object: string };
type Step = Culprit & { before: Blob[]; after: Blob[] };

/** The commits that touched the paths, newest first, with each path's blob before and after. */
async function stepsOver({ git }: Code, range: string[], paths: string[]): Promise<Step[]> {
  const options = [
    "--raw",
    "--no-renames",
    "--no-follow",
    "--topo-order",
    "--ignore-missing",
    "--format=%x01%H %s",
  ];
  const output = await git([...PLAIN_LOG, ...options, ...range, "--", ...paths]);
  return output
    .split("\u0001")
    .slice(1)
    .map((record) => {
      const [, sha = "", subject = ""] = record.match(/^(\w+) ([^\0]*)/) ?? [];
      const changes = [...record.matchAll(/:\d+ \d+ (\w+) (\w+) \w+\0([^\0]+)/g)];
      const blobs = (side: 1 | 2): Blob[] =>
        changes
          .map((it) => ({ path: it[3] ?? "", object: it[side] ?? "" }))
          .filter((it) => /[^0]/.test(it.object));
      return { sha, subject: redact(subject), before: blobs(1), after: blobs(2) };
    });
}

/** Every name that the file has had in between. */
async function pathsBetween({ git }: Code, range: string[], from: string, to: string): Promise<string[]> {
  if (from === to) return [from];
  const output = await git([
    ...PLAIN_LOG,
    "--follow",
    "--name-only",
    "--ignore-missing",
    "--format=",
    ...range,
    "--",
    to,
  ]);
  return [...new Set([from, to, ...output.split("\0").map((path) => path.replace(/^\n/, ""))])].filter(
    Boolean,
  );
}

const blobsOf = (steps: Step[]): Blob[][] => steps.flatMap(({ before, after }) => [before, after]);

async function printsIn(code: Code, sides: Blob[][], symbol: Anchor["symbol"]): Promise<string[][]> {
  const versions = await code.stored(sides.flat());
  const prints: string[][] = [];
  for (const side of sides) {
    const own: string[] = [];
    for (const version of versions.splice(0, side.length))
      own.push((await code.printIn(version, symbol))?.print ?? "");
    prints.push(own.filter(Boolean));
  }
  return prints;
}

/**
 * The newest commit that had the noted code before it and not after it. If that code was never committed as it was,
 * the first commit that changed it at all.
 */
async function culpritAmong(
  code: Code,
  steps: Step[],
  { print, symbol }: Anchor,
): Promise<[exact?: Step, first?: Step]> {
  let first: Step | undefined;
  for (let start = 0; start < steps.length; start += BATCH) {
    const batch = steps.slice(start, start + BATCH);
    const prints = await printsIn(code, blobsOf(batch), symbol);
    for (const [index, step] of batch.entries()) {
      const [before = [], after = []] = prints.slice(index * 2);
      if (before.includes(print) && !after.includes(print)) return [step];
      if (before.join() !== after.join()) first = step;
    }
  }
  return [undefined, first];
}

export async function isAncestor({ git }: Code, commit: string, of: string): Promise<boolean> {
  const found = await git(["merge-base", commit, of], { accept: [1, 128] });
  return found.startsWith(commit);
}

async function blameFolder(code: Code, head: string, path: string): Promise<Cause> {
  if (await code.git(["--literal-pathspecs", "ls-tree", head, "--", path])) return "uncommitted";
  const [last] = await stepsOver(code, [head], [path]);
  return last ? { sha: last.sha, subject: last.subject } : null;
}

export async function blame(code: Code, anchor: Anchor, now: Trace): Promise<Cause> {
  const { base, path, symbol } = anchor;
  const head = await code.head();
  if (head === null || head === base) return "uncommitted";
  if (isFolder(anchor)) return blameFolder(code, head, path);
  const atHead = [...new Set([path, now.path])].map((it) => ({ path: it, object: `${head}:${it}` }));
  const range = base ? [head, `^${base}`] : [head];
  const steps = await stepsOver(code, range, await pathsBetween(code, range, path, now.path));
  // In one call: starting git takes longer than all that it does here.
  await code.stored([...atHead, ...blobsOf(steps.slice(0, BATCH)).flat()]);
  const [committed = []] = await printsIn(code, [atHead], symbol);
  if (committed.includes(anchor.print)) return "uncommitted";
  const [exact, first] = await culpritAmong(code, steps, anchor);
  if (exact) return { sha: exact.sha, subject: exact.subject };
  if (base === null || !(await isAncestor(code, base, head))) return null;
  return first ? { sha: first.sha, subject: first.subject } : "uncommitted";
}
