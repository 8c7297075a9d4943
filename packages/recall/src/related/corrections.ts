// Finds what the user said to turn an agent around.
import type { Handoff } from "@lorepin/session-memory";
import { goalOf, isCorrection, isFiller, isQuestion } from "@lorepin/session-memory/internal";
import { topicsIn } from "./topics.ts";

const MAX_CORRECTIONS = 2;
const REFUSAL = /^(?:no|nope|stop|wait|never|don[’']?t|do not)\b/i;

export type Request = Handoff["requests"][number];

/** The prompt's topics that few texts have, and those of them that are in the path of a likely file. */
export interface RareTopics {
  rare: Set<string>;
  subjects: Set<string>;
}

export interface Correction {
  request: Request;
  /** It is a statement that names the task's subject. */
  namesSubject: boolean;
  /** Its words or what followed show that it rejected the agent's work. */
  rejects: boolean;
  /** How many rare topics it shares with the prompt. */
  shared: number;
}

/** Most corrections have no telltale word, in English or otherwise. What gives them away is that the work was done again. */
const rejects = (request: Request): boolean =>
  request.via === "rejection" ||
  (request.via !== "answer" && REFUSAL.test(request.text)) ||
  Boolean(request.reworked && !request.about) ||
  Boolean(request.worked && request.via !== "answer" && isCorrection(request));

/** The messages after the goal that rejected the work, or that speak of the prompt's topics. */
export function correctionsIn(handoff: Handoff, { rare, subjects }: RareTopics): Correction[] {
  const goal = goalOf(handoff);
  return handoff.requests
    .slice(goal ? handoff.requests.indexOf(goal) + 1 : 0)
    .filter((it) => !isFiller(it))
    .map((request): Correction => {
      const shared = [...topicsIn(request.text).keys()].filter((it) => rare.has(it));
      const namesSubject = shared.some((it) => subjects.has(it)) && !isQuestion(request.text);
      return { request, namesSubject, rejects: rejects(request), shared: shared.length };
    })
    .filter((it) => it.namesSubject || it.rejects || it.shared >= (isCorrection(it.request) ? 1 : 2));
}

const worthOf = ({ request, shared, namesSubject, rejects }: Correction): number =>
  Math.min(2, shared) + Number(namesSubject) + Number(isCorrection(request)) + Number(rejects);

/** Oldest first. Of equals the later one is chosen, since it may take an earlier one back. */
export function bestCorrections(handoff: Handoff, topics: RareTopics): Request[] {
  const best = correctionsIn(handoff, topics)
    .reverse()
    .sort((a, b) => worthOf(b) - worthOf(a))
    .slice(0, MAX_CORRECTIONS);
  return handoff.requests.filter((it) => best.some(({ request }) => request === it));
}
