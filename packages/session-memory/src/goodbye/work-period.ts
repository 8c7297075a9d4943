// The period of work that a goodbye closes: what happened on this branch and is in no record yet.

import { callerOf } from "@lorepin/clients/internal";
import type { Project } from "@lorepin/core-store";
import { DAY_MS } from "@lorepin/core-store/internal";
import { type Commit, listCommits } from "@lorepin/git-tracker";
import { reusedAt, tipAt } from "@lorepin/git-tracker/internal";
import { type Handoff, isWork, projectFiles } from "../handoff/handoff.ts";
import { openSessions, ownSession } from "../sessions/activity.ts";
import { HandoffStore } from "../sessions/handoffs.ts";
import { RecordStore, type SessionRecord } from "../sessions/records.ts";

const LOOK_BACK = 20;
const MAX_CONVERSATIONS = 6;
const MAX_COMMITS = 200;

export interface WorkPeriod {
  branch: string | null;
  /** The time of the branch's last goodbye, or else a day ago. It is never before the branch was created anew. */
  from: number;
  /** The commit that its work began at. */
  base: string | null;
  session: SessionRecord["session"];
  /** These three lists are oldest first. */
  handoffs: Handoff[];
  commits: Commit[];
  files: string[];
  /** The branch's last day of conversations, even those in an earlier record: their failures and tasks still count. */
  recent: Handoff[];
  /** What the period's conversations did on other branches. */
  elsewhere: Handoff[];
  /** Other open conversations, which will say their own goodbye, and what they have edited. */
  others: Handoff[];
  othersFiles: string[];
}

/** Returns when a conversation was last included in a record, or 0. */
const recordedAt = (records: SessionRecord[], { sessionId }: Handoff): number =>
  Date.parse(
    records.find((it) => it.happened.conversations.some((one) => one.sessionId === sessionId))?.at ?? "",
  ) || 0;

/** A goodbye from a terminal covers an open conversation only if no other has run alongside that one. */
function soleOpenSession(all: Handoff[], isOpen: (handoff: Handoff) => boolean): string | undefined {
  const [only, ...more] = all.filter(isOpen);
  const ended = all.filter((it) => !isOpen(it));
  const isAlone = only && more.length === 0 && !ended.some((it) => isWork(it) && it.endedAt > only.startedAt);
  return isAlone ? only.sessionId : undefined;
}

/** The branch's latest conversations, without those that are still open beside the caller's. */
function conversations(
  { store, env, location }: Project,
  branch: string | null,
): { session: WorkPeriod["session"]; ours: Handoff[]; others: Handoff[] } {
  const caller = callerOf(env);
  const open = openSessions(store, caller);
  const own = ownSession(open, caller);
  const stored = new HandoffStore(store);
  const scope =
    branch === null ? { worktree: location.worktree } : { branch, after: reusedAt(store, branch) };
  const all = [true, false]
    .flatMap((isWork) => stored.list({ ...scope, isWork, limit: LOOK_BACK }))
    .map(({ handoff }) => handoff)
    .filter((it) => it.requests.length > 0 || isWork(it));
  const isOpen = ({ sessionId }: Handoff): boolean => open.some(({ id }) => id === sessionId);
  const ownId = own?.id ?? soleOpenSession(all, isOpen);
  const others = all.filter((it) => isOpen(it) && it.sessionId !== ownId);
  const starts = own ? stored.ofSession(own.id).map(({ handoff }) => handoff.startedAt) : [];
  const session = own ? { id: own.id, startedAt: Math.min(own.activeAt, ...starts) } : null;
  return { session, ours: all.filter((it) => !others.includes(it)), others };
}

/** Returns the hand-offs that ended within a day of the latest, oldest first. */
function ofOneDay(handoffs: Handoff[], notBefore = 0): Handoff[] {
  const latest = Math.max(notBefore, ...handoffs.map(({ endedAt }) => endedAt));
  return handoffs
    .filter(({ endedAt }) => latest - endedAt < DAY_MS)
    .slice(0, MAX_CONVERSATIONS)
    .sort((a, b) => a.endedAt - b.endedAt);
}

/** Returns what the same conversations did on other branches, unless a goodbye there has recorded it. */
function workOnOtherBranches({ store }: Project, handoffs: Handoff[]): Handoff[] {
  const isNew = (it: Handoff): boolean =>
    it.endedAt > recordedAt(new RecordStore(store).list({ branch: it.branch ?? "", limit: LOOK_BACK }), it);
  return handoffs.flatMap(({ sessionId, branch }) =>
    new HandoffStore(store)
      .ofSession(sessionId)
      .map(({ handoff }) => handoff)
      // Work that followed the conversation onto this branch is in its hand-off here.
      .filter(
        (it) =>
          it.branch !== branch &&
          isWork(it) &&
          isNew(it) &&
          !handoffs.some(
            (own) => own.startedAt === it.startedAt && isWork(own) && own.files.length >= it.files.length,
          ),
      ),
  );
}

/**
 * Returns the commits made here, and not pulled, amended away or made in a pause. They are matched by subject and
 * author, which a rebase keeps.
 */
async function commitsMade(
  { git, events }: Project,
  branch: string | null,
  since: number,
  base: string | null,
): Promise<Commit[]> {
  const types = ["commit", "amend", "merge"];
  const made = events.list({ branch, source: "git", types, since, limit: 5000 });
  if (made.length === 0) return [];
  const known = new Set(made.map(({ message, data }) => `${data.author}\0${message}`));
  const commits = await listCommits(git, { from: ["HEAD"], not: base ? [base] : [], limit: 5000 });
  return commits.filter(({ author, subject }) => known.has(`${author}\0${subject}`));
}

export async function currentWorkPeriod(project: Project): Promise<WorkPeriod> {
  const branch = await project.branch();
  const worktree = branch === null ? project.location.worktree : undefined;
  const begunAt = reusedAt(project.store, branch) ?? 0;
  const records = new RecordStore(project.store)
    .list({ branch: branch ?? "", worktree, limit: LOOK_BACK })
    .filter(({ at }) => Date.parse(at) >= begunAt);
  const { session, ours, others } = conversations(project, branch);
  const fresh = ours.filter((it) => it.sessionId === session?.id || it.endedAt > recordedAt(records, it));
  const handoffs = ofOneDay(fresh, records[0] && Date.parse(records[0].at));
  const from = records[0] ? Date.parse(records[0].at) : Math.max(begunAt, Date.now() - DAY_MS);
  // A conversation that was open during the last goodbye was left out of it, and reaches further back.
  const earliest = Math.min(from, ...handoffs.map((it) => Math.max(it.startedAt, recordedAt(records, it))));
  const before = records.find(({ at }) => Date.parse(at) <= earliest);
  const base = before ? before.head : await tipAt(project, branch, earliest);

  const taken = [
    ...records.flatMap(({ happened }) => happened.commits),
    ...others.flatMap(({ commits }) => commits),
  ];
  const isTaken = ({ sha, subject }: Commit): boolean =>
    taken.some((it) => (it.sha ? sha.startsWith(it.sha) : it.subject === subject));
  const commits = (await commitsMade(project, branch, earliest, base)).filter((it) => !isTaken(it));
  const pathsOf = (handoff: Handoff): string[] =>
    projectFiles(handoff).flatMap(({ at, path }) => (at > recordedAt(records, handoff) ? [path] : []));
  const files = [...new Set(handoffs.flatMap(pathsOf))];
  const othersFiles = others.flatMap(pathsOf).filter((path) => !files.includes(path));
  return {
    branch,
    from,
    base,
    session,
    handoffs,
    commits: commits.slice(0, MAX_COMMITS).reverse(),
    files,
    recent: ofOneDay(ours),
    elsewhere: workOnOtherBranches(project, handoffs),
    others,
    othersFiles,
  };
}
