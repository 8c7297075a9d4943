// Gathers from git and the store what `authorsOf` needs to know about each change.
import { hasAnyMark } from "@lorepin/clients/internal";
import type { Commit } from "@lorepin/git-tracker";
import type { Notebook } from "@lorepin/notes";
import { editHistoryOf, type RecordedAction } from "@lorepin/session-memory/internal";
import { authorsOf, type ChangeEvidence, type Edit, tellingMarks } from "./authors.ts";
import { type Blame, changesIn } from "./blame.ts";
import { readHistory } from "./commit-graph.ts";
import { type FileChange, preloadVersions, versionsOf } from "./diffs.ts";

/** Git's times are whole seconds, and a command that edits and commits is recorded when it ends. */
const SLACK_MS = 60_000;

/** When the version before a change was written. A rebase keeps that time. */
async function previousTime({ code }: Notebook, { previous }: FileChange): Promise<number> {
  if (!previous) return 0;
  const log = ["log", "-1", "--no-follow", "--format=%at", previous.sha, "--", previous.path];
  return Number(await readHistory(code.location, code.git, ["--literal-pathspecs", ...log])) * 1000;
}

/** A rebase changes a commit's hash, and keeps its subject and the time at which it was written. */
const isSameCommit = ({ sha, subject, at }: RecordedAction<"commit">, commit: Commit): boolean =>
  Boolean(sha && commit.sha.startsWith(sha)) ||
  (subject === commit.subject && commit.times.some((time) => Math.abs(time - at) < 10 * SLACK_MS));

const pathsOf = ({ path, previous }: FileChange): string[] => [path, previous?.path ?? path];

/** The edits that may be part of a change, and the conversations that committed it. */
function suspectsOf(
  change: FileChange,
  commit: Commit | undefined,
  history: ReturnType<typeof editHistoryOf>,
): Pick<ChangeEvidence, "edits" | "committers"> {
  const made = history.commits.filter((it) => commit && isSameCommit(it, commit));
  const until = commit ? Math.max(...commit.times) + 999 : Number.POSITIVE_INFINITY;
  const edits = history.edits.filter(
    ({ path, at, session, deleted }) =>
      !deleted &&
      pathsOf(change).includes(path) &&
      (at <= until || made.some((it) => it.session === session && at <= it.at)),
  );
  return { edits, committers: new Set(made.map(({ session }) => session)) };
}

/** Returns the edit that wrote each line, where that is known. */
export async function editsBehind(
  book: Notebook,
  { origins, diffs }: Blame,
  commits: Map<string, Commit>,
): Promise<Map<number, Edit>> {
  const changes = changesIn(origins);
  const history = editHistoryOf(book.project.store, changes.flatMap(pathsOf));
  const promising = changes.flatMap((change) => {
    const { edits, committers } = suspectsOf(change, commits.get(change.sha ?? ""), history);
    const diff = diffs.get(change);
    const hasTrace =
      edits.some(({ session }) => !diff || committers.has(session)) ||
      (diff && hasAnyMark(diff.excerpt, edits.flatMap(tellingMarks)));
    return hasTrace ? { change, diff, edits, committers } : [];
  });
  await preloadVersions(
    book.code,
    promising.map(({ change }) => change),
  );
  const authors = new Map<FileChange, Map<number, Edit>>();
  for (const { change, diff, ...suspects } of promising) {
    const [before = "", after] = (await versionsOf(book.code, change)).map((it) => it?.bytes.toString());
    if (after === undefined) continue;
    const added = diff?.added ?? new Set(after.split("\n").map((_, index) => index + 1));
    authors.set(
      change,
      authorsOf({ ...suspects, before, after, added, since: await previousTime(book, change) }),
    );
  }
  const found = new Map<number, Edit>();
  for (const [number, { change, line }] of origins) {
    const edit = authors.get(change)?.get(line);
    if (edit) found.set(number, edit);
  }
  return found;
}
