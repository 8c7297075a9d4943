// Decides what bears on a prompt. Loosely related recall does harm, so each way in has a high bar.

import type { StoredHandoff } from "@lorepin/session-memory";
import { goalOf, takesUpWork } from "@lorepin/session-memory/internal";
import { bestCorrections, correctionsIn, type RareTopics, type Request } from "./corrections.ts";
import type { FileChance } from "./likelihood.ts";
import type { Match, Matches, Work } from "./match.ts";
import { topicsIn } from "./topics.ts";

const MAX_WORK = 2;
/** A second conversation that only shares a file must cover this share of what the first does. */
const NEARLY_AS_GOOD = 0.6;
/** Work with this coverage is about the same thing as the prompt. Where the user corrected it, less is enough. */
const SAME_SUBJECT = { any: 0.5, corrected: 0.33 };
/** With fewer rare topics than this in common, one of them must name code. */
const MANY_TOPICS = 3;
/** Work with this coverage is searched for a correction, and a note with it needs only two shared topics. */
const SOME_COVERAGE = 0.2;
/** A note with this coverage needs only one. */
const MOST_OF_PROMPT = 0.6;
const MAX_SEARCHED = 4;
/** A topic that more than this share of texts have singles none of them out. */
const MAX_SPREAD = 0.2;
/** A file that is this likely to be changed, by the prompt's words alone, is clearly meant. */
const CLEAR_FILE = 0.18;
/** The paths of this many of the likeliest files say what the task's subject is. */
const SUBJECT_FILES = 3;

export interface Evidence extends Matches, RareTopics {
  /** The work that probably edited the same files, best first. */
  likely: Work[];
  chances: Map<string, FileChance>;
  /** The prompt is too short to say what it is about, except by naming code. */
  isTerse: boolean;
  /** Returns `undefined` for work that must not be told. */
  load(work: Work): StoredHandoff | undefined;
}

export interface ChosenWork {
  stored: StoredHandoff;
  /** What the user said to turn the agent around, oldest first. */
  corrections: Request[];
}

/** A subject is in the path of a likely file, as "webhook" is in src/webhooks/refund.js. */
export function rareTopicsOf({ spread }: Matches, chances: Map<string, FileChance>): RareTopics {
  const rare = new Set([...spread].flatMap(([term, share]) => (share <= MAX_SPREAD ? term : [])));
  const likeliest = [...chances].sort((a, b) => b[1].byWords - a[1].byWords).slice(0, SUBJECT_FILES);
  const inPaths = topicsIn(likeliest.map(([path]) => path.replace(/\.\w+$/, "")).join(" "));
  return { rare, subjects: new Set([...inPaths.keys()].filter((term) => rare.has(term))) };
}

const byCoverage = ({ works }: Matches, least: number): Work[] =>
  works.filter(({ coverage }) => coverage >= least).sort((a, b) => b.coverage - a.coverage);

const namesCode = ({ shared }: Work, { subjects }: Evidence): boolean =>
  shared.some((term) => subjects.has(term));

function isSameSubject(work: Work, evidence: Evidence, leastCoverage: number): boolean {
  const shared = work.shared.filter((term) => evidence.rare.has(term)).length;
  const isEnough = namesCode(work, evidence) ? shared > 1 : shared >= MANY_TOPICS && !evidence.isTerse;
  return isEnough && work.coverage >= leastCoverage;
}

/** The work that edited the task's likeliest file, if the prompt points to that clearly and little other work did. */
function workOnMainFile({ works, chances }: Evidence): Work[] {
  const [path = "", { byWords = 0 } = {}] = chances.entries().next().value ?? [];
  const found = works.filter(({ files, shared }) => shared.length > 0 && files.includes(path));
  return byWords >= CLEAR_FILE && found.length <= MAX_SEARCHED ? found : [];
}

/** The work in which the user spoke of the task's subject, or rejected something that the task may do again. */
function correctedWork(evidence: Evidence, near: Work[]): Work[] {
  const onMainFile = workOnMainFile(evidence);
  return [...new Set([...near, ...onMainFile])].filter((work) => {
    const isClose = onMainFile.includes(work) || isSameSubject(work, evidence, SAME_SUBJECT.corrected);
    const stored = (isClose || namesCode(work, evidence)) && evidence.load(work);
    const corrections = stored ? correctionsIn(stored.handoff, evidence) : [];
    return corrections.some(({ namesSubject, rejects }) => namesSubject || (isClose && rejects));
  });
}

/**
 * Work bears on a prompt if it probably edited the same files, if the user corrected it, or if it was about the same
 * thing. Being recent or on this branch is never enough without a shared topic.
 */
export function chooseWork(evidence: Evidence): ChosenWork[] {
  const { likely, load } = evidence;
  const [first, ...rest] = likely.filter(({ shared }) => shared.length > 0);
  const others = rest.filter(({ coverage }) => coverage >= NEARLY_AS_GOOD * (first?.coverage ?? 0));
  const near = byCoverage(evidence, SOME_COVERAGE).slice(0, MAX_SEARCHED);
  const corrected = correctedWork(evidence, near);
  const alike = near.filter((work) => isSameSubject(work, evidence, SAME_SUBJECT.any));
  const chosen = new Map<string, ChosenWork>();
  for (const work of [...(first ? [first] : []), ...corrected, ...others, ...alike]) {
    const stored = chosen.size < MAX_WORK && load(work);
    if (!stored) continue;
    // A fork repeats its parent's goal, and so does a routine that the user runs often.
    const { handoff } = stored;
    const name = goalOf(handoff)?.text ?? work.session;
    const isRepeat = [...chosen.values()].some((it) => it.stored.handoff.sessionId === work.session);
    if (!chosen.has(name) && !isRepeat)
      chosen.set(name, { stored, corrections: bestCorrections(handoff, evidence) });
  }
  return [...chosen.values()];
}

/** The keys of the notes that bear on the prompt, the best first. */
export function chooseNotes({ notes, subjects }: Evidence): number[] {
  const bears = ({ coverage, shared }: Match): boolean =>
    coverage >= SOME_COVERAGE &&
    (shared.length > 1 || coverage >= MOST_OF_PROMPT || shared.some((term) => subjects.has(term)));
  return [...notes]
    .filter(([, match]) => bears(match))
    .sort((a, b) => b[1].coverage - a[1].coverage || b[0] - a[0])
    .map(([key]) => key);
}

const MAX_TAKE_UP_CHARACTERS = 240;
const NAMES_WORK = 0.45;

/** The work that a prompt such as "Let us finish the auth migration" takes up. Of near equals it is the latest. */
export function workTakenUp(prompt: string, evidence: Evidence): StoredHandoff | undefined {
  if (prompt.length > MAX_TAKE_UP_CHARACTERS || !takesUpWork(prompt)) return undefined;
  const named = byCoverage(evidence, NAMES_WORK).filter(({ files }) => files.length > 0);
  const [best] = named;
  const [latest] = named
    .filter((it) => it.coverage >= 0.85 * (best?.coverage ?? 0))
    .sort((a, b) => b.at - a.at);
  return latest && evidence.load(latest);
}
