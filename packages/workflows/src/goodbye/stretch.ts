// The stretch of work that a goodbye closes: since the last one on this branch.
import { callerOf } from "@lorepin/clients";
import { branchKey, type Context, type Project } from "@lorepin/core-store";
import { listFiles } from "@lorepin/core-store/files";
import { type Commit, listCommits, tipAt } from "@lorepin/git-tracker";
import {
  baselineFor,
  compareSourceTodos,
  describeSkipped,
  type SourceTodo,
  scanSourceTodos,
} from "@lorepin/git-tracker/scan";
import {
  type Handoff,
  HandoffStore,
  isWork,
  openSessions,
  ownSession,
  RecordStore,
  type SessionRecord,
} from "@lorepin/session-memory";

const DAY_MS = 86_400_000;
const MAX_CONVERSATIONS = 6;
const MAX_COMMITS = 200;

export interface Stretch {
  branch: string | null;
  from: number;
  /** The commit that it began at. */
  base: string | null;
  /** Oldest first. */
  handoffs: Handoff[];
  session: SessionRecord["session"];
}

/**
 * The caller's own conversation and those that ended since the last goodbye, as far as they are of one day. One that
 * is still open beside the caller's will say its own goodbye.
 */
function conversations(
  { store, env, location }: Project,
  branch: string | null,
  after: number,
): Pick<Stretch, "handoffs" | "session"> {
  const caller = callerOf(env);
  const open = openSessions(store, caller);
  const own = ownSession(open, caller);
  const stored = new HandoffStore(store);
  const place = branch === null ? { worktree: location.worktree } : { branch };
  const isOthers = ({ sessionId }: Handoff): boolean =>
    own !== undefined && sessionId !== own.id && open.some(({ id }) => id === sessionId);
  const candidates = [true, false]
    .flatMap((isWork) => stored.list({ ...place, isWork, limit: 20 }))
    .map(({ handoff }) => handoff)
    .filter(
      (it) =>
        (it.endedAt > after || it.sessionId === own?.id) &&
        !isOthers(it) &&
        (it.requests.length > 0 || isWork(it)),
    );
  const latest = Math.max(...candidates.map(({ endedAt }) => endedAt));
  const handoffs = candidates.filter(({ endedAt }) => latest - endedAt < DAY_MS).slice(0, MAX_CONVERSATIONS);
  const started =
    own && Math.min(own.activeAt, ...stored.ofSession(own.id).map(({ handoff }) => handoff.startedAt));
  return {
    handoffs: handoffs.sort((a, b) => a.endedAt - b.endedAt),
    session: own && started ? { id: own.id, startedAt: started } : null,
  };
}

export async function currentStretch(project: Project): Promise<Stretch> {
  const branch = await project.branch();
  const worktree = branch === null ? project.location.worktree : undefined;
  const [previous] = new RecordStore(project.store).list({ branch: branch ?? "", worktree, limit: 1 });
  const after = previous ? Date.parse(previous.at) : 0;
  const found = conversations(project, branch, after);
  const from = after || Math.min(Date.now() - DAY_MS, ...found.handoffs.map(({ startedAt }) => startedAt));
  return { branch, from, base: previous ? previous.head : await tipAt(project, branch, from), ...found };
}

/** The commits made here in the stretch, oldest first: not those that were pulled, amended away or made in a pause. */
export async function ownCommits(
  { git, events }: Project,
  { branch, from, base }: Stretch,
): Promise<Commit[]> {
  const made = events.list({
    branch,
    source: "git",
    types: ["commit", "amend", "merge"],
    since: from,
    limit: 5000,
  });
  const subjects = new Set(made.map(({ message }) => message));
  const commits = await listCommits(git, { from: ["HEAD"], not: base ? [base] : [], limit: 5000 });
  return commits
    .filter(({ subject }) => subjects.has(subject))
    .slice(0, MAX_COMMITS)
    .reverse();
}

export type CommentChanges = SessionRecord["sourceTodos"] & { now: SourceTodo[] };

/** Against another branch's baseline only the stretch's own files count: in the rest the branches merely differ. */
export async function commentChanges(
  { warn }: Context,
  project: Project,
  { branch, base }: Stretch,
): Promise<CommentChanges> {
  const { git, store, location } = project;
  const { todos: now, skipped } = scanSourceTodos(location.root, await listFiles(git));
  if (skipped.length > 0) warn(describeSkipped(skipped));
  const key = branchKey(project, branch);
  const baseline = baselineFor(store, key);
  const before = baseline?.todos.filter(({ path }) => !skipped.includes(path)) ?? now;
  const { added, resolved } = compareSourceTodos(before, now);
  if (baseline?.branch === key || base === null) return { added, resolved, now };
  const lists = await Promise.all([
    git(["diff", "-z", "--name-only", "--no-renames", base, "--"]),
    git(["ls-files", "-z", "--others", "--exclude-standard"]),
  ]);
  const touched = new Set(lists.join("").split("\0"));
  const isTouched = ({ path }: SourceTodo): boolean => touched.has(path);
  return { added: added.filter(isTouched), resolved: resolved.filter(isTouched), now };
}
