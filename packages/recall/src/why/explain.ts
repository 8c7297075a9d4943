// Puts together the commits, conversations and notes behind some lines.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Project, Store } from "@lorepin/core-store";
import { isForgotten, isSecretFile } from "@lorepin/core-store/internal";
import { type Commit, listCommits } from "@lorepin/git-tracker";
import { hidePausedSubjects } from "@lorepin/git-tracker/internal";
import type { CheckedNote, Notebook } from "@lorepin/notes";
import { AnchorCache } from "@lorepin/notes/internal";
import { type RequestBehind, requestsBehind } from "@lorepin/session-memory/internal";
import type { LineRange, OpenedPlace } from "@lorepin/summarizer/internal";
import { editsBehind } from "./attribution.ts";
import type { Edit } from "./authors.ts";
import { blameLines, changesIn } from "./blame.ts";
import type { Origins } from "./file-blamer.ts";

const REQUEST_SIZE = 300;
/** The most requests that are told of one conversation. */
const MAX_REQUESTS = 3;

export interface WhyCommit {
  sha: string;
  subject: string;
  author: string;
  /** When it was written, in ISO 8601. */
  at: string;
  lines: LineRange[];
  /** The file that the lines were in then, if it is another. */
  formerPath?: string;
}

export interface WhyRequest extends RequestBehind {
  lines: LineRange[];
}

/** Its own `request` is the one behind most of its lines. */
export interface WhyConversation extends WhyRequest {
  id: string;
  client: string;
  branch: string | null;
  /** The time of its last edit to these lines, in ISO 8601. */
  at: string;
  /** The requests behind most of its lines, each with its own. */
  requests: WhyRequest[];
}

export interface WhyResult {
  path: string;
  lines: LineRange[];
  uncommitted: LineRange[];
  /** The clone lacks older history, so a line may be older than its commit. */
  isShallow: boolean;
  /** Those with the most lines come first, as do such conversations. */
  commits: WhyCommit[];
  conversations: WhyConversation[];
  notes: CheckedNote[];
  /** How many of each the limit left out. */
  omitted: { commits: number; conversations: number; notes: number };
}

function toRanges(lines: number[]): LineRange[] {
  const ranges: LineRange[] = [];
  for (const line of lines.toSorted((a, b) => a - b)) {
    const last = ranges.at(-1);
    if (last?.end === line - 1) last.end = line;
    else ranges.push({ start: line, end: line });
  }
  return ranges;
}

/** Groups lines by a key, with the largest group first. Lines without a key are left out. */
function groupLines(
  lines: Iterable<number>,
  keyOf: (line: number) => string | null | undefined,
): [string, number[]][] {
  const groups = [...Map.groupBy(lines, (line) => keyOf(line) ?? "")].filter(([key]) => key !== "");
  return groups.sort(([, a], [, b]) => b.length - a.length);
}

async function commitsOf({ code }: Notebook, origins: Origins): Promise<Map<string, Commit>> {
  const shas = [...new Set(changesIn(origins).flatMap(({ sha }) => sha ?? []))];
  const commits = await listCommits(code.git, { from: shas, limit: shas.length, withoutAncestors: true });
  return new Map(commits.map((commit) => [commit.sha, commit]));
}

/** A commit is listed even if it was forgotten or made during a pause, since a gap would mislead. */
function withoutHiddenSubjects(project: Project, commits: Commit[]): Map<string, Commit> {
  const hide = (commit: Commit): Commit =>
    isForgotten(project.store, "event", `commit:${commit.sha}`)
      ? { ...commit, subject: "(forgotten)" }
      : commit;
  return new Map(hidePausedSubjects(project, commits).map((it) => [it.sha, hide(it)]));
}

function describeConversation(
  store: Store,
  id: string,
  lines: number[],
  edits: Map<number, Edit>,
): WhyConversation {
  const own = [...new Set(lines.flatMap((line) => edits.get(line) ?? []))];
  const { client, branch, elsewhere, at } = own.reduce((a, b) => (b.at > a.at ? b : a));
  const behind = requestsBehind(
    store,
    id,
    own.map((edit) => edit.id),
    REQUEST_SIZE,
  );
  const requests = groupLines(lines, (line) => JSON.stringify(behind.get(edits.get(line)?.id ?? 0)))
    .slice(0, MAX_REQUESTS)
    .map(([request, its]): WhyRequest => ({ ...JSON.parse(request), lines: toRanges(its) }));
  const place = { client, branch: elsewhere ? elsewhere.branch : branch, at: new Date(at).toISOString() };
  return { id, request: null, ...requests[0], ...place, lines: toRanges(lines), requests };
}

/** Notes on a symbol among the lines come before those on the whole file. */
async function notesOn(book: Notebook, place: OpenedPlace, formerPaths: string[]): Promise<CheckedNote[]> {
  const { source, ranges } = place;
  const keys = new AnchorCache(book.project).keysAt([source.path, ...formerPaths]);
  const [onLines, onFile]: [CheckedNote[], CheckedNote[]] = [[], []];
  for (const note of await book.check(book.notes.anchoredBy(keys))) {
    const symbols = note.anchors.filter(({ path }) => path === source.path).map(({ symbol }) => symbol);
    const own = (await Promise.all(symbols.map((symbol) => (symbol ? place.rangesOf(symbol) : [])))).flat();
    if (own.some((a) => ranges.some((b) => a.start <= b.end && b.start <= a.end))) onLines.push(note);
    else if (symbols.includes(null)) onFile.push(note);
  }
  return [...onLines, ...onFile];
}

export async function explainPlace(book: Notebook, place: OpenedPlace, limit: number): Promise<WhyResult> {
  const { project, code } = book;
  const { path } = place.source;
  const lines = [
    ...new Set(
      place.ranges.flatMap(({ start, end }) =>
        Array.from({ length: end - start + 1 }, (_, it) => start + it),
      ),
    ),
  ];
  const blame = await blameLines(code, path, lines);
  const { origins } = blame;
  const commits = await commitsOf(book, origins);
  const edits = await editsBehind(book, blame, commits);
  const isShown = (former: string): boolean =>
    former !== path && !isSecretFile(former) && !project.exclusions?.(former);
  const shown = withoutHiddenSubjects(project, [...commits.values()]);
  const byCommit = groupLines(lines, (line) => origins.get(line)?.change.sha);
  const bySession = groupLines(lines, (line) => edits.get(line)?.session);
  const notes = await notesOn(
    book,
    place,
    changesIn(origins).map((change) => change.path),
  );
  const beyond = ({ length }: unknown[]): number => Math.max(0, length - limit);
  return {
    path,
    lines: toRanges(lines),
    uncommitted: toRanges(lines.filter((line) => origins.get(line)?.change.sha === null)),
    isShallow: existsSync(join(project.location.commonDir, "shallow")),
    commits: byCommit.slice(0, limit).map(([sha, own]) => {
      const { subject, author, times } = shown.get(sha) as Commit;
      const formerPath = own.flatMap((line) => origins.get(line)?.change.path ?? []).find(isShown);
      return {
        sha,
        subject,
        author,
        at: new Date(times[0] ?? 0).toISOString(),
        lines: toRanges(own),
        formerPath,
      };
    }),
    conversations: bySession
      .slice(0, limit)
      .map(([id, own]) => describeConversation(project.store, id, own, edits)),
    notes: notes.slice(0, limit),
    omitted: { commits: beyond(byCommit), conversations: beyond(bySession), notes: beyond(notes) },
  };
}
