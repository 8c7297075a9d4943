// Decides which of the tasks that a conversation left open are still to be done.
import type { TranscriptTask } from "@lorepin/clients/internal";
import type { Store } from "@lorepin/core-store";
import { type Handoff, mainReport } from "../handoff/handoff.ts";
import { anyWord } from "../handoff/requests.ts";
import { sentencesOf } from "../handoff/sentences.ts";
import { goalWordsOf, MAX_COMPARED_CHARACTERS } from "./same-work.ts";
import { hasAllOf, type KeyWords, keyWordsOf, restates } from "./task-words.ts";

/** This must match the condition of the index `entries_with_tasks`. */
const TASK_LISTS = "entries INDEXED BY entries_with_tasks, json_each(data, '$.tasks') WHERE kind = 'tasks'";
/** Such a task cannot be ticked, since the reply that does it ends the turn. */
const DONE_BY_REPLYING = /^(?:summari[sz]e|report|explain|present)\b/i;
/** A commit's subject with one of these words does not finish what it names. */
const BEGUN =
  /^\W*(?:\w+(?:\(.*\))?: )?(?:start|begin|draft|prepare)\b|\b(?:wip|partial(?:ly)?|unfinished|in progress)\b/i;
/** A reply with one of these words may name work that is not done. */
const NOT_DONE = anyWord(
  "not|\\w+n['’]t|yet|still|remain\\w*|left|next|later|to-?dos?|pending|except|skipped|blocked|will|i['’]ll|want me",
  "first|half|part|partial(?:ly)?|so far|started|began|begun|wip|in progress",
);
const ALL_DONE =
  /^\W*(?:all\b.{0,40}|everything.{0,20}|both\b.{0,30}|the (?:plan|implementation|work) is (?:now )?)\b(?:done|completed?|finished|implemented)\b/i;
const DONE = /^\W*(?:done|finished|implemented)(?:[.!]?$|,? and committed\b)/i;

/**
 * The subject of a commit, or a task of a list. A later list takes a task over whatever its status there, since a client
 * may empty the list when the last task is completed.
 */
export interface TaskMention {
  at: number;
  words: KeyWords;
}

/** Git dates a commit to the second, so one in the same second counts as later. */
export function mentionsAfter(store: Store, at: number): TaskMention[] {
  const sql = `SELECT value ->> 'text' AS text, max(at) AS at, 0 AS isCommit FROM ${TASK_LISTS}
      AND at > ?1 GROUP BY 1
    UNION ALL SELECT message, at + 999, 1 FROM events WHERE source = 'git' AND type = 'commit' AND at > ?1 - 999`;
  return store
    .all<{ text: string; at: number; isCommit: number }>(sql, at)
    .filter(({ text, isCommit }) => !(isCommit && BEGUN.test(text)))
    .map(({ text, at }) => ({ at, words: keyWordsOf(text) }));
}

interface Step {
  kind: string;
  via: string | null;
  /** The subject of a commit. */
  subject: string | null;
}

/** What a conversation did after it last wrote its task list. */
function stepsAfterList(store: Store, { sessionId, endedAt }: Handoff): Step[] {
  const own = "FROM entries WHERE session_id = ?1 AND stream = '' AND at <= ?2";
  const sql = `SELECT kind, data ->> 'via' AS via, data ->> 'subject' AS subject ${own}
    AND kind IN ('prompt', 'reply', 'edit', 'command', 'commit')
    AND (at, n) > (SELECT at, n ${own} AND kind = 'tasks' ORDER BY at DESC, n DESC LIMIT 1) ORDER BY at, n`;
  return store.all<Step>(sql, sessionId, endedAt);
}

/** Whether the agent began its only open task, worked on, and closed that turn, so that it only forgot to tick it. */
function isLastTaskUnticked({ openTasks }: Handoff, steps: Step[]): boolean {
  if (openTasks.length !== 1 || openTasks[0]?.status !== "in_progress") return false;
  const next = steps.find(({ kind, via }) => kind === "prompt" && via !== "answer");
  const turn = next ? steps.slice(0, steps.indexOf(next)) : steps;
  const wasStopped = next?.via === "interruption" || next?.via === "rejection";
  const wasWorkedOn = turn.some(({ kind }) => kind !== "reply") || DONE_BY_REPLYING.test(openTasks[0].text);
  return !wasStopped && turn.at(-1)?.kind === "reply" && wasWorkedOn;
}

/** The sentences of the reply that closed the work, up to the first that may be about what is left. */
function closingClaimsOf(handoff: Handoff): { claims: string[]; isWhole: boolean } {
  const report = mainReport(handoff);
  const sentences = report?.worked && !report.midWork ? sentencesOf(report.text).map(({ text }) => text) : [];
  const doubt = sentences.findIndex((it) => NOT_DONE.test(it) || it.endsWith("?"));
  return { claims: doubt < 0 ? sentences : sentences.slice(0, doubt), isWhole: doubt < 0 };
}

/**
 * Whether the closing reply names nothing that is left, and says that everything is done. Where the agent never ticked
 * a task, it is enough that it says "Done", or that the goal is.
 */
function claimsAll(handoff: Handoff, list: TranscriptTask[]): boolean {
  const { claims, isWhole } = closingClaimsOf(handoff);
  const isUnused = list.every(({ status }) => status !== "completed");
  const saysDone = (text: string): boolean =>
    DONE.test(text) || restates(keyWordsOf(text), goalWordsOf(handoff));
  return isWhole && claims.some((it) => ALL_DONE.test(it) || (isUnused && saysDone(it)));
}

/** The short requests that a conversation worked on, and what its closing reply says that it did. */
const doneWorkOf = (handoff: Handoff): string[] => [
  ...handoff.requests.flatMap(({ text, worked }) =>
    worked && text.length <= MAX_COMPARED_CHARACTERS ? text : [],
  ),
  ...closingClaimsOf(handoff).claims,
];

/** A conversation takes its list along to other branches, so its very last list says what is open. */
function lastList(store: Store, { sessionId, openTasks }: Handoff): TranscriptTask[] {
  const sql = `SELECT data FROM entries WHERE session_id = ? AND stream = '' AND kind = 'tasks'
    ORDER BY at DESC, n DESC LIMIT 1`;
  const row = store.get<{ data: string }>(sql, sessionId);
  return row ? JSON.parse(row.data).tasks : openTasks;
}

export interface TaskEvidence {
  /** The other conversations on its branch, and those of them that went on with its work. */
  others: Handoff[];
  sequels: Handoff[];
  mentions: TaskMention[];
  /** Whether all of a hand-off's edits are in commits. */
  isCommitted(handoff: Handoff): boolean;
}

export function tasksLeft(
  store: Store,
  handoff: Handoff,
  { others, sequels, mentions, isCommitted }: TaskEvidence,
): string[] {
  // A sequel that keeps a list of its own decides what is open.
  if (sequels.some((it) => it.hasTaskList || isCommitted(it))) return [];
  const [list, steps] = [lastList(store, handoff), stepsAfterList(store, handoff)];
  const hasWorkedSince = isCommitted(handoff) && steps.some(({ kind }) => kind === "edit");
  if (
    (hasWorkedSince && claimsAll(handoff, list)) ||
    (isCommitted(handoff) && isLastTaskUnticked(handoff, steps))
  )
    return [];
  const doneWork = [
    ...steps.flatMap(({ subject }) => (subject && !BEGUN.test(subject) ? subject : [])),
    ...(hasWorkedSince ? closingClaimsOf(handoff).claims : []),
    ...others.filter((it) => it.startedAt > handoff.endedAt && isCommitted(it)).flatMap(doneWorkOf),
  ];
  const done = [
    ...doneWork.map(keyWordsOf),
    ...mentions.flatMap(({ at, words }) => (at > handoff.endedAt ? words : [])),
  ];
  const open = new Set(list.filter(({ status }) => status !== "completed").map(({ text }) => text));
  return handoff.openTasks.flatMap(({ text }) => {
    const wanted = keyWordsOf(text);
    return open.has(text) && !done.some((words) => hasAllOf(words, wanted)) ? text : [];
  });
}
