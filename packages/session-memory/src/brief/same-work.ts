// Decides whether a later conversation went on with an earlier one's work. Shared files alone do not show that.
import { type Handoff, isWork, lastWorkTime, projectFiles } from "../handoff/handoff.ts";
import { continuesEarlierWork, goalOf } from "../handoff/requests.ts";
import { type KeyWords, keyWordsOf, restates, sharedCount } from "./task-words.ts";

const PLAN_OPENING = 200;
/** A longer request has many words in common with any other. */
export const MAX_COMPARED_CHARACTERS = 300;
const TAKES_UP =
  /(?:^|[.,!] |\b(?:let['’]?s|let us|please|we|you|to|now|ok|okay) )(?:finish|complete|continue|resume|carry on|wrap up|pick (?:\w+ )?up|(?:get |go |come )?back to|do the rest of)\b/i;
const ASKS_FOR_PLAN =
  /^(?:\S+ ){0,4}(?:implement|execute|do|carry out|follow|work through) (?:the|that|this|your|those) (?:remaining )?(?:plan|tasks|steps|rest)\W*$/i;

const goalText = (handoff: Handoff): string => goalOf(handoff)?.text.slice(0, MAX_COMPARED_CHARACTERS) ?? "";
export const goalWordsOf = (handoff: Handoff): KeyWords => keyWordsOf(goalText(handoff));

/** A fork begins when its parent did, and so does the hand-off on a branch that was cut during the conversation. */
export const isCopy = (a: Handoff, b: Handoff): boolean => a.startedAt > 0 && a.startedAt === b.startedAt;

function sharedFiles(a: Handoff, b: Handoff): number {
  const paths = new Set(projectFiles(b).map(({ path }) => path));
  return projectFiles(a).filter(({ path }) => paths.has(path)).length;
}

/** One shared file, such as a changelog, ties two conversations only if it is most of the earlier one's work. */
export function editsSameFiles(earlier: Handoff, later: Handoff): boolean {
  const [own, theirs] = [projectFiles(earlier).length, projectFiles(later).length];
  const shared = sharedFiles(earlier, later);
  return shared * 2 > own || (shared > 1 && shared * 2 >= Math.min(own, theirs));
}

/** Whether `later` is a copy of the earlier conversation, was given its plan or its goal, or was asked to finish it. */
export function isSameWork(earlier: Handoff, later: Handoff): boolean {
  const { plan } = earlier;
  if (isCopy(earlier, later)) return true;
  if (plan && later.requests.some(({ text }) => text.includes(plan.slice(0, PLAN_OPENING)))) return true;
  const [goal, asked] = [goalWordsOf(earlier), goalWordsOf(later)];
  const sharesFiles = sharedFiles(earlier, later) > 0;
  if (takesUpWork(goalText(later))) return sharedCount(goal, asked) >= (sharesFiles ? 1 : 2);
  return (sharesFiles || projectFiles(earlier).length === 0) && restates(asked, goal);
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
  // "Continue" and "implement the plan" mean the work just before them.
  return later.filter((it) => {
    const pointsBack = continuesEarlierWork(it) || ASKS_FOR_PLAN.test(goalText(it));
    followsIt = (followsIt && pointsBack) || isSameWork(handoff, it);
    return followsIt;
  });
}

/** Whether a request asks to go on with earlier work, as "Let us finish the auth migration" does. */
export function takesUpWork(request: string): boolean {
  return TAKES_UP.test(request);
}
