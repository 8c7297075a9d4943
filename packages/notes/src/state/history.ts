// What git's log says of a few files.
import { clip } from "@lorepin/core-store/internal";
import type { Code } from "./code.ts";

const LOG = ["--literal-pathspecs", "log", "-z", "--no-color", "--no-abbrev", "--ignore-missing"];
const MAX_COMMITS = 200;

export type Blob = { path: string; object: string };

/** A commit, with each path's blob before and after it. */
export interface Step {
  sha: string;
  /** Not yet redacted. */
  subject: string;
  parents: number;
  before: Blob[];
  after: Blob[];
}

/** The commits that touched the paths, newest first. */
export async function stepsOver(
  { git }: Code,
  range: string[],
  paths: string[],
  limit = MAX_COMMITS,
): Promise<Step[]> {
  const options = [
    "--raw",
    "-c",
    "--root",
    "--no-renames",
    "--no-follow",
    "--topo-order",
    "--format=%x01%H %s",
  ];
  const output = await git([...LOG, ...options, `--max-count=${limit}`, ...range, "--", ...paths]);
  return output
    .split("\u0001")
    .slice(1)
    .map((record) => {
      const [, sha = "", subject = ""] = record.match(/^(\w+) ([^\0]*)/) ?? [];
      // A merge lists a file that differs from all its parents, with a blob for each.
      const changes = Array.from(
        record.matchAll(/(:+)(?:\d{6} )+((?:\w{40,} )+)\w+\0([^\0]+)/g),
        ([, colons = "", ids = "", path = ""]) => ({
          parents: colons.length,
          blobs: ids
            .trim()
            .split(" ")
            .map((object) => ({ path, object })),
        }),
      );
      const side = (start: number, end?: number): Blob[] =>
        changes.flatMap(({ blobs }) => blobs.slice(start, end)).filter(({ object }) => /[^0]/.test(object));
      return {
        sha,
        subject: clip(subject, 10_000),
        parents: changes[0]?.parents ?? 1,
        before: side(0, -1),
        after: side(-1),
      };
    });
}

/** Every name that a file has had on its way from one path to another. */
export async function pathsBetween(
  { git }: Code,
  range: string[],
  from: string,
  to: string,
): Promise<string[]> {
  if (from === to) return [from];
  const output = await git([
    ...LOG,
    "--follow",
    "--name-only",
    "--format=",
    `--max-count=${MAX_COMMITS}`,
    ...range,
    "--",
    to,
  ]);
  return [...new Set([from, to, ...output.split("\0").map((path) => path.replace(/^\n/, ""))])].filter(
    Boolean,
  );
}

/** A file that was renamed and later rewritten is no longer like itself, but each commit in between still tells. */
export async function lastNameOf({ git }: Code, range: string[], path: string): Promise<string> {
  const options = [
    "-M",
    "--diff-filter=R",
    "--name-status",
    "--format=",
    "--reverse",
    `--max-count=${MAX_COMMITS}`,
  ];
  const renames = (await git([...LOG, ...options, ...range, "--"])).matchAll(/R\d+\0([^\0]+)\0([^\0]+)\0/g);
  return [...renames].reduce((now, [, from, to = ""]) => (from === now ? to : now), path);
}

export async function isAncestor({ git }: Code, commit: string): Promise<boolean> {
  return (await git(["merge-base", commit, "HEAD"], { accept: [1, 128] })).startsWith(commit);
}

export const since = (base: string | null): string[] => (base ? ["HEAD", `^${base}`] : ["HEAD"]);
