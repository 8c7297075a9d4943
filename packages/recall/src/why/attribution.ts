// Gathers from git and the store what `authorsOf` needs to know about each change.
import type { Commit } from "@lorepin/git-tracker";
import type { Notebook } from "@lorepin/notes";
import { editHistoryOf, type RecordedAction } from "@lorepin/session-memory/internal";
import { authorsOf, type Edit } from "./authors.ts";
import { changesIn, type FileChange, type Origins, versionsOf } from "./blame.ts";

/** Git's times are whole seconds, and a command that edits and commits is recorded when it ends. */
const SLACK_MS = 60_000;
const DIFF = [
  "diff",
  "--no-ext-diff",
  "--no-textconv",
  "--no-color",
  "--text",
  "-w",
  "-U0",
  "--inter-hunk-context=0",
];

const rangeOf = (start: number, count: number): number[] =>
  Array.from({ length: count }, (_, it) => start + it);

async function addedLines(
  { code }: Notebook,
  { sha, path, previous }: FileChange,
  after: string,
): Promise<number[]> {
  if (!previous) return rangeOf(1, after.split("\n").length);
  const sides = [`${previous.sha}:${previous.path}`, ...(sha ? [`${sha}:${path}`, "--"] : ["--", path])];
  const diff = await code.git(["--literal-pathspecs", ...DIFF, ...sides]);
  return [...diff.matchAll(/^@@ -\S+ \+(\d+)(?:,(\d+))? @@/gm)].flatMap(([, start, count = 1]) =>
    rangeOf(Number(start), Number(count)),
  );
}

/** When the version before a change was written. A rebase keeps that time. */
async function previousTime({ code }: Notebook, { previous }: FileChange): Promise<number> {
  if (!previous) return 0;
  const log = ["log", "-1", "--no-follow", "--format=%at", previous.sha, "--", previous.path];
  return Number(await code.git(["--literal-pathspecs", ...log])) * 1000;
}

/** A rebase changes a commit's hash, and keeps its subject and the time at which it was written. */
const isSameCommit = ({ sha, subject, at }: RecordedAction<"commit">, commit: Commit): boolean =>
  Boolean(sha && commit.sha.startsWith(sha)) ||
  (subject === commit.subject && commit.times.some((time) => Math.abs(time - at) < 10 * SLACK_MS));

/** Returns the edit that wrote each line, where that is known. */
export async function editsBehind(
  book: Notebook,
  origins: Origins,
  commits: Map<string, Commit>,
): Promise<Map<number, Edit>> {
  const changes = changesIn(origins);
  const pathsOf = ({ path, previous }: FileChange): string[] => [path, previous?.path ?? path];
  const history = editHistoryOf(book.project.store, changes.flatMap(pathsOf));
  const authors = new Map<FileChange, Map<number, Edit>>();
  for (const change of changes) {
    const commit = commits.get(change.sha ?? "");
    const made = history.commits.filter((it) => commit && isSameCommit(it, commit));
    const committers = new Set(made.map(({ session }) => session));
    const until = commit ? Math.max(...commit.times) + 999 : Number.POSITIVE_INFINITY;
    const edits = history.edits.filter(
      ({ path, at, session, deleted }) =>
        !deleted &&
        pathsOf(change).includes(path) &&
        (at <= until || made.some((it) => it.session === session && at <= it.at)),
    );
    if (edits.length === 0) continue;
    const [before = "", after] = (await versionsOf(book.code, change)).map((it) => it?.bytes.toString());
    if (after === undefined) continue;
    const [added, since] = await Promise.all([addedLines(book, change, after), previousTime(book, change)]);
    authors.set(change, authorsOf({ before, after, added: new Set(added), edits, since, committers }));
  }
  const found = new Map<number, Edit>();
  for (const [number, { change, line }] of origins) {
    const edit = authors.get(change)?.get(line);
    if (edit) found.set(number, edit);
  }
  return found;
}
