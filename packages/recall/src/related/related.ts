// Finds the earlier work, the notes and the files that bear on a prompt. Hooks load this, so it must not import zod.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Project } from "@lorepin/core-store";
import { type CheckedNote, openNotebook } from "@lorepin/notes";
import { isInEffect } from "@lorepin/notes/internal";
import { HandoffStore, type StoredHandoff } from "@lorepin/session-memory";
import {
  type CueRecipient,
  goalOf,
  InjectionLog,
  isPlan,
  type Moment,
  projectFiles,
  workKeys,
} from "@lorepin/session-memory/internal";
import { taskSignals } from "@lorepin/summarizer/internal";
import { chooseNotes, chooseWork, type Evidence, subjectsOf, workTakenUp } from "./choose.ts";
import { likelyFiles, likelyWork, weighWork } from "./likelihood.ts";
import { matchTopics } from "./match.ts";
import { type Findings, renderRelated } from "./render.ts";
import { promptTopics } from "./topics.ts";
import { withWorkIndex } from "./work-index.ts";

const MAX_PROMPT = 20_000;
const MAX_NOTES = 3;
const MAX_FILES = 5;
/** Files come alone if one is this likely to be changed, and a less likely one than `WORTH_A_LOOK` is never named. */
const STRONG = 0.3;
const WORTH_A_LOOK = 0.04;

/** What a conversation is told for a prompt. All of it is empty if nothing bears on the prompt. */
export interface Related {
  text: string;
  /** Ids, best first. */
  conversations: string[];
  notes: string[];
  /** From the worktree's root, best first. */
  files: string[];
}

export interface RelatedOptions extends Partial<Pick<Moment, "timeLimit" | "onError">> {
  /** The conversation that asks. Its own work is left out. */
  session?: string;
  /** Who is to be told. What they have been told before is left out. */
  recipient?: CueRecipient;
  /** Conversations are indexed until this time. */
  indexUntil: number;
}

export interface RelatedAnswer {
  related: Related;
  /** One for each thing that is told. */
  keys: string[];
  /** Some conversations or notes are not in the index yet. */
  isBehind: boolean;
}

const noteKey = (id: string): string => `note ${id}`;
const fileKey = (path: string): string => `file ${path}`;

/** Drops what only frames a task: the name of a slash command, and the line that announces a plan. */
function taskOf(prompt: string): string {
  const text = prompt
    .slice(0, MAX_PROMPT)
    .trim()
    .replace(/^\/[\w:.-]+(?:\s+|$)/, "");
  return isPlan(text) ? text.slice(text.indexOf("#")) : text;
}

/**
 * A fork has the goal of the conversation that asks, and is as little news to it. If nothing says which one asks, it is
 * the one that has so far only been given this prompt.
 */
function handoffLoader({ store }: Project, own: StoredHandoff[], prompt: string): Evidence["load"] {
  const ownGoals = own.flatMap(({ handoff }) => goalOf(handoff)?.text ?? []);
  return ({ session, branch, files }) => {
    const stored = new HandoffStore(store)
      .ofSession(session)
      .find(({ handoff }) => handoff.branch === branch);
    const goal = (stored && goalOf(stored.handoff)?.text) ?? "";
    return ownGoals.includes(goal) || (files.length === 0 && goal === prompt.trim()) ? undefined : stored;
  };
}

/** Pinned notes are in the brief already, and a note whose code is gone no longer holds. */
async function checkedNotes(
  project: Project,
  ids: string[],
  options: RelatedOptions,
): Promise<CheckedNote[]> {
  if (ids.length === 0) return [];
  const notebook = await openNotebook(project, options);
  const notes = ids
    .flatMap((id) => notebook.notes.get(id) ?? [])
    .filter((it) => isInEffect(it) && !it.isPinned);
  return (await notebook.check(notes))
    .filter((it) => !it.isWithheld && it.state !== "gone")
    .slice(0, MAX_NOTES);
}

function filesToLookAt({ location, exclusions }: Project, likelihood: Map<string, number>): string[] {
  const files: string[] = [];
  for (const [path, chance] of likelihood) {
    if (chance < WORTH_A_LOOK || files.length === MAX_FILES) break;
    if (!exclusions?.(path) && existsSync(join(location.root, path))) files.push(path);
  }
  return files;
}

async function find(
  project: Project,
  prompt: string,
  options: RelatedOptions,
): Promise<Findings & { isBehind: boolean }> {
  const { session, indexUntil } = options;
  const task = taskOf(prompt);
  const topics = promptTopics(task);
  if (topics.size === 0) return { work: [], notes: [], files: [], likelihood: new Map(), isBehind: false };
  const own = session ? new HandoffStore(project.store).ofSession(session) : [];
  const [signals, branch] = await Promise.all([taskSignals(project, task), project.branch()]);
  const { evidence, likelihood, noteIds, isBehind } = await withWorkIndex(
    project,
    { deadline: indexUntil, session },
    (db, isComplete) => {
      const all = matchTopics(db, topics);
      const matches = { ...all, works: all.works.filter((it) => it.session !== session) };
      const weighed = weighWork(matches.works, branch);
      const likelihood = likelyFiles(signals, weighed);
      const subjects = subjectsOf(matches, [...likelihood.keys()]);
      // The agent knows the files that it is working on.
      for (const { path } of own.flatMap(({ handoff }) => projectFiles(handoff))) likelihood.delete(path);
      const evidence = {
        ...matches,
        subjects,
        likely: likelyWork(weighed, likelihood),
        load: handoffLoader(project, own, prompt),
      };
      const noteIds = db.items(chooseNotes(evidence).slice(0, 2 * MAX_NOTES)).map(({ id }) => id);
      return { evidence, likelihood, noteIds, isBehind: !isComplete };
    },
  );
  const takenUp = workTakenUp(task, evidence);
  return {
    takenUp,
    work: takenUp ? [] : chooseWork(evidence),
    notes: await checkedNotes(project, noteIds, options),
    files: filesToLookAt(project, likelihood),
    likelihood,
    isBehind,
  };
}

const keysOf = ({ takenUp, work, notes, files }: Findings): string[] => [
  ...(takenUp ? Object.values(workKeys(takenUp.handoff)) : []),
  ...work.map(({ stored }) => workKeys(stored.handoff).summary),
  ...notes.map(({ id }) => noteKey(id)),
  ...files.map(fileKey),
];

/** Nothing takes the place of what was told before, or a repeated prompt would bring ever weaker matches. */
function withoutTold({ store }: Project, recipient: CueRecipient, found: Findings): Findings {
  const untold = new InjectionLog(store).undeliveredKeys(recipient, keysOf(found));
  const { takenUp, work, notes, files } = found;
  return {
    ...found,
    takenUp: takenUp && untold.has(workKeys(takenUp.handoff).whole) ? takenUp : undefined,
    work: work.filter(({ stored }) => untold.has(workKeys(stored.handoff).summary)),
    notes: notes.filter(({ id }) => untold.has(noteKey(id))),
    files: files.filter((path) => untold.has(fileKey(path))),
  };
}

export async function findRelated(
  project: Project,
  prompt: string,
  options: RelatedOptions,
): Promise<RelatedAnswer> {
  const { isBehind, ...found } = await find(project, prompt, options);
  const fresh = options.recipient ? withoutTold(project, options.recipient, found) : found;
  const handoffs = [fresh.takenUp, ...fresh.work.map(({ stored }) => stored)].flatMap(
    (it) => it?.handoff ?? [],
  );
  const hasFiles = handoffs.length > 0 || (fresh.likelihood.get(fresh.files[0] ?? "") ?? 0) >= STRONG;
  const told = { ...fresh, files: hasFiles ? fresh.files : [] };
  const related = {
    text: await renderRelated(project, told),
    conversations: handoffs.map(({ sessionId }) => sessionId),
    notes: told.notes.map(({ id }) => id),
    files: told.files,
  };
  return { related, keys: keysOf(told), isBehind };
}
