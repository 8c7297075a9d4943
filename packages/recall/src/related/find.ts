// Finds the earlier work, the notes and the files that bear on a prompt.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Project } from "@lorepin/core-store";
import { type CheckedNote, openNotebook } from "@lorepin/notes";
import { isInEffect } from "@lorepin/notes/internal";
import { HandoffStore, type StoredHandoff } from "@lorepin/session-memory";
import { goalOf, isPlan, type Moment, projectFiles, sizeOf } from "@lorepin/session-memory/internal";
import { roleOf, type TaskSignals, taskSignals } from "@lorepin/summarizer/internal";
import {
  type ChosenWork,
  chooseNotes,
  chooseWork,
  type Evidence,
  rareTopicsOf,
  workTakenUp,
} from "./choose.ts";
import { type FileChance, likelyFiles, likelyWork, type WeighedWork, weighWork } from "./likelihood.ts";
import { matchTopics } from "./match.ts";
import { promptTopics } from "./topics.ts";
import { withWorkIndex } from "./work-index.ts";

const MAX_PROMPT = 20_000;
/** "Can you please fix that?" is shorter than this in any language, and only English has a list of everyday words. */
const TERSE = 40;
const MAX_NOTES = 3;
const MAX_FILES = 5;
/** A file is never named if the prompt's words alone make it less likely than this to be changed. */
const WORTH_A_LOOK = 0.012;

export interface FindOptions extends Partial<Pick<Moment, "timeLimit" | "onError">> {
  /** The conversation that asks. Its own work is left out. */
  session?: string;
  /** Conversations and notes may be indexed for this long. */
  indexMs: number;
}

export interface Findings {
  /** The work that the prompt asks to go on with. */
  takenUp?: StoredHandoff;
  work: ChosenWork[];
  notes: CheckedNote[];
  files: string[];
  chances: Map<string, FileChance>;
  /** What the chances were worked out from. */
  signals: TaskSignals;
  weighed: WeighedWork[];
  /** The conversation that asks has had a turn before this one. */
  isUnderWay: boolean;
  /** Some conversations or notes are not in the index yet. */
  isBehind: boolean;
}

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
async function checkedNotes(project: Project, ids: string[], options: FindOptions): Promise<CheckedNote[]> {
  if (ids.length === 0) return [];
  const notebook = await openNotebook(project, options);
  const notes = ids
    .flatMap((id) => notebook.notes.get(id) ?? [])
    .filter((it) => isInEffect(it) && !it.isPinned);
  return (await notebook.check(notes))
    .filter((it) => !it.isWithheld && it.state !== "gone")
    .slice(0, MAX_NOTES);
}

function filesToLookAt({ location, exclusions }: Project, chances: Map<string, FileChance>): string[] {
  const files: string[] = [];
  for (const [path, { byWords }] of chances) {
    if (files.length === MAX_FILES) break;
    if (byWords >= WORTH_A_LOOK && !exclusions?.(path) && existsSync(join(location.root, path)))
      files.push(path);
  }
  return files;
}

/** Returns `undefined` for a prompt without a topic, such as "yes, commit that". */
export async function findRelated(
  project: Project,
  prompt: string,
  options: FindOptions,
): Promise<Findings | undefined> {
  const { session, indexMs } = options;
  const task = taskOf(prompt);
  const topics = promptTopics(task);
  if (topics.size === 0) return undefined;
  const isTerse = sizeOf(task) < TERSE;
  const own = session ? new HandoffStore(project.store).ofSession(session) : [];
  const isUnderWay = own.some(({ handoff }) => handoff.reports.length > 0);
  const [signals, branch] = await Promise.all([taskSignals(project, task), project.branch()]);
  return withWorkIndex(project, { indexMs, session }, async (db, isBehind) => {
    const all = matchTopics(db, topics);
    const matches = { ...all, works: all.works.filter((it) => it.session !== session) };
    const weighed = weighWork(matches.works, branch);
    const chances = likelyFiles(signals, weighed);
    // Later prompts often ask for a line in a changelog or a README, and other such requests are no help with that.
    if (isUnderWay) for (const path of chances.keys()) if (roleOf(path) === "docs") chances.delete(path);
    const rareTopics = rareTopicsOf(matches, chances);
    // The agent knows the files that it is working on.
    for (const { path } of own.flatMap(({ handoff }) => projectFiles(handoff))) chances.delete(path);
    const load = handoffLoader(project, own, prompt);
    const evidence = {
      ...matches,
      ...rareTopics,
      isTerse,
      chances,
      likely: likelyWork(weighed, chances),
      load,
    };
    const noteIds = db.items(chooseNotes(evidence).slice(0, 2 * MAX_NOTES)).map(({ id }) => id);
    const takenUp = workTakenUp(task, evidence);
    return {
      takenUp,
      work: takenUp ? [] : chooseWork(evidence),
      notes: await checkedNotes(project, noteIds, options),
      files: takenUp ? [] : filesToLookAt(project, chances),
      chances,
      signals,
      weighed,
      isUnderWay,
      isBehind,
    };
  });
}
