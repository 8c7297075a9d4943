// Decides which of the tasks that a conversation left open are still to be done.
import type { TranscriptTask } from "@lorepin/clients/internal";
import type { Store } from "@lorepin/core-store";
import { type Handoff, isWork, lastWorkTime, projectFiles } from "../handoff/handoff.ts";
import { continuesEarlierWork } from "../handoff/requests.ts";

/** This must match the condition of the index `entries_with_tasks`. */
const TASK_LISTS = "entries INDEXED BY entries_with_tasks, json_each(data, '$.tasks') WHERE kind = 'tasks'";
/** Words are compared by this much of their start, so that "migrate" matches "migration". */
const STEM = 5;
const PLAN_OPENING = 200;
/** Such a task cannot be ticked, since the reply that does it ends the turn. */
const DONE_BY_REPLYING = /^(?:summari[sz]e|report|explain|present)\b/i;

/**
 * The subject of a commit, or a task of a list. A later list takes a task over whatever its status there, since a client
 * may empty the list when the last task is completed.
 */
export interface TaskMention {
  at: number;
  stems: Set<string>;
}

const stemsOf = (text: string): Set<string> =>
  new Set(
    text
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.flatMap((word) => {
        if (/^(?:an?|the|to|of|in|on|for|and)$/.test(word)) return [];
        return /^[a-z]+$/.test(word) ? word.slice(0, STEM) : word;
      }),
  );

/** Git dates a commit to the second, so one in the same second counts as later. */
export function mentionsAfter(store: Store, at: number): TaskMention[] {
  const sql = `SELECT value ->> 'text' AS text, max(at) AS at FROM ${TASK_LISTS}
      AND at > ?1 GROUP BY 1
    UNION ALL SELECT message, at + 999 FROM events WHERE source = 'git' AND type = 'commit' AND at > ?1 - 999`;
  return store
    .all<{ text: string; at: number }>(sql, at)
    .map(({ text, at }) => ({ at, stems: stemsOf(text) }));
}

/** One word, such as "Test", is in too many subjects to count unless it stands alone there too. */
function isTakenOver(task: string, after: number, mentions: TaskMention[]): boolean {
  const wanted = [...stemsOf(task)];
  return mentions.some(
    ({ at, stems }) =>
      at > after &&
      (wanted.length > 1 || stems.size === wanted.length) &&
      wanted.every((it) => stems.has(it)),
  );
}

/** A fork begins when its parent did, and so does the hand-off on a branch that was cut during the conversation. */
export const isCopy = (a: Handoff, b: Handoff): boolean => a.startedAt > 0 && a.startedAt === b.startedAt;

/** Whether `later` is a copy of the earlier conversation, or is about mostly the same plan or files. */
export function isSameWork(earlier: Handoff, later: Handoff): boolean {
  const { plan } = earlier;
  if (isCopy(earlier, later)) return true;
  if (plan && later.requests.some(({ text }) => text.includes(plan.slice(0, PLAN_OPENING)))) return true;
  const [own, theirs] = [projectFiles(earlier), projectFiles(later)];
  const shared = own.filter(({ path }) => theirs.some((it) => it.path === path)).length;
  // One shared file, such as a changelog, ties two conversations only if it is most of the earlier one's work.
  return shared * 2 > own.length || (shared > 1 && shared * 2 >= Math.min(own.length, theirs.length));
}

/** Returns the conversations that went on with a hand-off's work. `others` are those of its branch, oldest first. */
export function sequelsOf(handoff: Handoff, others: Handoff[]): Handoff[] {
  const later = others.filter(
    (it) =>
      it.endedAt > handoff.endedAt &&
      lastWorkTime(it) >= lastWorkTime(handoff) &&
      (isWork(it) || it.hasTaskList),
  );
  let followsIt = true;
  // "Continue" means the work just before it.
  return later.filter((it) => {
    followsIt = (followsIt && continuesEarlierWork(it)) || isSameWork(handoff, it);
    return followsIt;
  });
}

/** Whether the agent began its only open task, worked on, and closed that turn, so that it only forgot to tick it. */
function isLastTaskUnticked(store: Store, { sessionId, openTasks, endedAt }: Handoff): boolean {
  if (openTasks.length !== 1 || openTasks[0]?.status !== "in_progress") return false;
  const own = "FROM entries WHERE session_id = ?1 AND stream = '' AND at <= ?2";
  const sql = `SELECT kind, data ->> 'via' AS via ${own} AND kind IN ('prompt', 'reply', 'edit', 'command', 'commit')
    AND (at, n) > (SELECT at, n ${own} AND kind = 'tasks' ORDER BY at DESC, n DESC LIMIT 1) ORDER BY at, n`;
  const steps = store.all<{ kind: string; via: string | null }>(sql, sessionId, endedAt);
  const next = steps.find(({ kind, via }) => kind === "prompt" && via !== "answer");
  const turn = next ? steps.slice(0, steps.indexOf(next)) : steps;
  const wasStopped = next?.via === "interruption" || next?.via === "rejection";
  const wasWorkedOn = turn.some(({ kind }) => kind !== "reply") || DONE_BY_REPLYING.test(openTasks[0].text);
  return !wasStopped && turn.at(-1)?.kind === "reply" && wasWorkedOn;
}

/** A conversation takes its list along to other branches, so its very last list says what is open. */
function openInLastList(store: Store, { sessionId, openTasks }: Handoff): string[] {
  const sql = `SELECT data FROM entries WHERE session_id = ? AND stream = '' AND kind = 'tasks'
    ORDER BY at DESC, n DESC LIMIT 1`;
  const row = store.get<{ data: string }>(sql, sessionId);
  const last: TranscriptTask[] = row ? JSON.parse(row.data).tasks : openTasks;
  const open = new Set(last.filter(({ status }) => status !== "completed").map(({ text }) => text));
  return openTasks.map(({ text }) => text).filter((text) => open.has(text));
}

export interface TaskEvidence {
  sequels: Handoff[];
  mentions: TaskMention[];
  /** Whether all of a hand-off's edits are in commits. */
  isCommitted(handoff: Handoff): boolean;
}

export function tasksLeft(
  store: Store,
  handoff: Handoff,
  { sequels, mentions, isCommitted }: TaskEvidence,
): string[] {
  // A sequel that keeps a list of its own decides what is open.
  if (sequels.some((it) => it.hasTaskList || isCommitted(it))) return [];
  if (isCommitted(handoff) && isLastTaskUnticked(store, handoff)) return [];
  return openInLastList(store, handoff).filter((text) => !isTakenOver(text, handoff.endedAt, mentions));
}
