// Decides what bears on a prompt. Loosely related recall does harm, so each way in has a high bar.
import type { Handoff, StoredHandoff } from "@lorepin/session-memory";
import { goalOf, isCorrection, isFiller, isQuestion } from "@lorepin/session-memory/internal";
import type { FileChance } from "./likelihood.ts";
import type { Match, Matches, Work } from "./match.ts";
import { topicsIn } from "./topics.ts";

const MAX_WORK = 2;
const MAX_CORRECTIONS = 2;
/** A second conversation that only shares a file must cover this share of what the first does. */
const NEARLY_AS_GOOD = 0.6;
/** A text with this coverage is about the same thing as the prompt, whatever files either touches. */
const SAME_SUBJECT = 0.65;
/** Work with this coverage is searched for a correction, and a note with it needs only two shared topics. */
const SOME_COVERAGE = 0.2;
/** A note with this coverage needs only one. */
const MOST_OF_PROMPT = 0.6;
const MAX_SEARCHED = 4;
/** A topic that more than this share of texts have singles none of them out. */
const MAX_SPREAD = 0.2;
/** The paths of this many of the likeliest files say what the task's subject is. */
const SUBJECT_FILES = 3;

type Request = Handoff["requests"][number];

export interface Evidence extends Matches {
  /** The prompt's rare topics that are in the path of a likely file, as "webhook" is in src/webhooks/refund.js. */
  subjects: Set<string>;
  /** The work that probably edited the same files, best first. */
  likely: Work[];
  /** Returns `undefined` for work that must not be told. */
  load(work: Work): StoredHandoff | undefined;
}

export interface ChosenWork {
  stored: StoredHandoff;
  /** What the user said to turn the agent around, oldest first. */
  corrections: Request[];
}

export function subjectsOf({ spread }: Matches, chances: Map<string, FileChance>): Set<string> {
  const files = [...chances].sort((a, b) => b[1].byWords - a[1].byWords).map(([path]) => path);
  const inPaths = topicsIn(
    files
      .slice(0, SUBJECT_FILES)
      .join(" ")
      .replace(/\.\w+(?= |$)/g, ""),
  );
  return new Set([...inPaths.keys()].filter((term) => (spread.get(term) ?? 1) <= MAX_SPREAD));
}

const isSameSubject = ({ coverage, shared }: Match): boolean => coverage >= SAME_SUBJECT && shared.length > 1;

const REFUSAL =
  /^(?:no\b|nope\b|stop\b|wait\b)|\b(?:instead|never|revert|undo|wrong)\b|, not\b|(?<!\bi )\b(?:don[’']?t|do not)\b/i;

/** Whether a message clearly rejects what the agent did. */
const turnsAround = ({ text, via }: Request): boolean =>
  via === "rejection" || (via !== "answer" && REFUSAL.test(text.slice(0, 200)));

interface Remark {
  request: Request;
  shared: string[];
  namesSubject: boolean;
}

/**
 * What the user said after the goal that bears on the prompt. A correction needs no telltale word if it names the
 * subject, and a clear one needs no shared topic, since it is about work that is related as a whole.
 */
function correctionsIn(handoff: Handoff, { spread, subjects }: Evidence): Remark[] {
  const goal = goalOf(handoff);
  return handoff.requests
    .slice(goal ? handoff.requests.indexOf(goal) + 1 : 0)
    .filter((it) => !isFiller(it))
    .map((request): Remark => {
      const shared = [...topicsIn(request.text).keys()].filter((it) => (spread.get(it) ?? 1) <= MAX_SPREAD);
      return {
        request,
        shared,
        namesSubject: shared.some((it) => subjects.has(it)) && !isQuestion(request.text),
      };
    })
    .filter(
      ({ request, shared, namesSubject }) =>
        namesSubject || turnsAround(request) || shared.length >= (isCorrection(request) ? 1 : 2),
    );
}

function bestCorrections(handoff: Handoff, evidence: Evidence): Request[] {
  const worth = ({ request, shared, namesSubject }: Remark): number =>
    Math.min(2, shared.length) +
    Number(namesSubject) +
    Number(isCorrection(request)) +
    Number(turnsAround(request));
  // Of equals the later one counts, since it may take an earlier one back.
  const best = correctionsIn(handoff, evidence)
    .reverse()
    .sort((a, b) => worth(b) - worth(a))
    .slice(0, MAX_CORRECTIONS);
  return handoff.requests.filter((it) => best.some(({ request }) => request === it));
}

const byCoverage = ({ works }: Matches, least: number): Work[] =>
  works.filter(({ coverage }) => coverage >= least).sort((a, b) => b.coverage - a.coverage);

/**
 * Work bears on a prompt if it probably edited the same files, if the user corrected it on the task's subject, or if it
 * was about the same thing. Being recent or on this branch is never enough without a shared topic.
 */
export function chooseWork(evidence: Evidence): ChosenWork[] {
  const { likely, subjects, load } = evidence;
  const [first, ...rest] = likely.filter(({ shared }) => shared.length > 0);
  const others = rest.filter(({ coverage }) => coverage >= NEARLY_AS_GOOD * (first?.coverage ?? 0));
  const near = byCoverage(evidence, SOME_COVERAGE).slice(0, MAX_SEARCHED);
  const corrected = near.filter((work) => {
    const handoff = work.shared.some((term) => subjects.has(term)) && load(work)?.handoff;
    return handoff && correctionsIn(handoff, evidence).some(({ namesSubject }) => namesSubject);
  });
  const chosen = new Map<string, ChosenWork>();
  for (const work of [...(first ? [first] : []), ...corrected, ...others, ...near.filter(isSameSubject)]) {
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

const TAKES_UP =
  /(?:^|[.,!] |\b(?:let'?s|let us|please|we|you|to|now|ok|okay) )(?:finish|complete|continue|resume|carry on|wrap up|pick (?:\w+ )?up|(?:get|go|come) back to)\b/i;
const MAX_TAKE_UP_CHARACTERS = 240;
const NAMES_WORK = 0.45;

/** The work that a prompt such as "Let us finish the auth migration" takes up. Of near equals it is the latest. */
export function workTakenUp(prompt: string, evidence: Evidence): StoredHandoff | undefined {
  if (prompt.length > MAX_TAKE_UP_CHARACTERS || !TAKES_UP.test(prompt.replaceAll("’", "'"))) return undefined;
  const named = byCoverage(evidence, NAMES_WORK).filter(({ files }) => files.length > 0);
  const [best] = named;
  const [latest] = named
    .filter((it) => it.coverage >= 0.85 * (best?.coverage ?? 0))
    .sort((a, b) => b.at - a.at);
  return latest && evidence.load(latest);
}
