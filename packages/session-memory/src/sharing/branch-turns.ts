// A conversation's hand-off follows it from branch to branch, and holds its talk. What is shared is rebuilt from this
// branch's turns alone, and has the words of only those that did its work.
import type { TranscriptEntry } from "@lorepin/clients";
import { isAbsoluteShellPath } from "@lorepin/clients/internal";
import type { Project } from "@lorepin/core-store";
import { addEntry, finishDraft, newDraft } from "../handoff/draft.ts";
import type { Handoff } from "../handoff/handoff.ts";
import { contextOf, isChore, isSubstantial } from "../handoff/requests.ts";
import { eachEntry } from "../sessions/entries.ts";
import type { BranchScope } from "./branch-scope.ts";

const AGREES = /^(?:ok\w*\W+)?(?:y(?:es|ep|eah|up)|go ahead|do it|implement th\w+ plan|#?\d\d?)\b/i;

/** An entry, with the branch on which it happened. */
type Step = { entry: TranscriptEntry; branch: string | null; isOwn: boolean };
/** A request, and all that followed until the next. */
type Turn = Step[];

/** A conversation's work on this branch, and the tasks that its agent ticked. */
export interface BranchOnly {
  handoff: Handoff;
  doneTasks: string[];
}

const isTalk = ({ entry }: Step): boolean =>
  ["prompt", "reply", "plan", "tasks", "notice"].includes(entry.kind);
const isChange = ({ entry }: Step): boolean =>
  entry.kind === "edit"
    ? !isAbsoluteShellPath(entry.path)
    : entry.kind === "commit" && !isAbsoluteShellPath(entry.dir);

function turnsOf({ store }: Project, sessionId: string, scope: BranchScope): Turn[] {
  const turns: Turn[] = [];
  let current: string | null = null;
  eachEntry(store, sessionId, (entry) => {
    // HEAD is detached during a rebase, which does not leave the branch.
    if (!entry.bySubagent) current = entry.branch ?? current;
    const branch = entry.elsewhere ? entry.elsewhere.branch : (entry.branch ?? current);
    const opens =
      entry.kind === "prompt" && !entry.bySubagent && entry.via !== "answer" && entry.via !== "rejection";
    if (opens || turns.length === 0) turns.push([]);
    turns.at(-1)?.push({ entry, branch, isOwn: scope.isOwn(branch, entry.at) });
  });
  return turns;
}

/** Steps that name another branch or none count if their edits came along onto this one, as do the checks after them. */
async function claimCarried(turns: Turn[], scope: BranchScope): Promise<void> {
  const steps = turns.flat();
  // Git dates a switch and a commit to the second, and the transcript says exactly what came before each.
  const arrivedAt = steps.find(({ isOwn }) => isOwn)?.entry.at ?? Number.POSITIVE_INFINITY;
  const isLoose = ({ entry, branch, isOwn }: Step): boolean =>
    !isOwn && !entry.elsewhere && entry.at <= arrivedAt && scope.mayCarry(branch, entry.at);
  const committed = steps.findLast(
    (it) => isLoose(it) && it.entry.kind === "commit" && it.entry.at < scope.cutAt,
  );
  let isCarried = false;
  for (const turn of turns) {
    const loose = turn.filter((it) => isLoose(it) && it.entry.at > (committed?.entry.at ?? 0));
    const edits = loose.flatMap((it) => (it.entry.kind === "edit" && isChange(it) ? it.entry : []));
    if (edits.length > 0) isCarried = await scope.carries(edits);
    if (isCarried) for (const step of loose) step.isOwn = true;
  }
}

/** The one rule for words. Those of a turn that also changed another branch may be about either. */
function isWorkTurn(turn: Turn, { isShareable }: BranchScope): boolean {
  const isWork = ({ entry }: Step): boolean =>
    entry.kind === "edit" && isShareable(entry.path, entry.deleted && !entry.byShell);
  const changes = turn.filter(isChange);
  return (
    changes.every(({ isOwn }) => isOwn) &&
    (changes.some((it) => it.entry.kind === "commit" || isWork(it)) ||
      turn.some(({ entry, isOwn }) => isOwn && entry.kind === "plan" && !entry.bySubagent))
  );
}

/** A bare "yes" means little without the offer that it answered, which counts if it was made on the same branch. */
function withOffer({ entry, branch }: Step, before: Turn = []): TranscriptEntry {
  const offer = before.findLast((it) => it.entry.kind === "reply" && !it.entry.bySubagent);
  if (entry.kind !== "prompt" || offer?.entry.kind !== "reply" || offer.branch !== branch) return entry;
  const reply = offer.entry.text;
  const isBare = !isSubstantial(entry) && !isChore(entry) && /[?？]/.test(reply.slice(-400));
  return isBare || AGREES.test(entry.text) ? { ...entry, question: contextOf(entry.text, reply) } : entry;
}

/** Returns what a conversation did on the branch after a time, or `undefined` if that was no work. */
export async function workOnBranch(
  project: Project,
  { sessionId, client, startedAt }: Handoff,
  scope: BranchScope,
  after: number,
): Promise<BranchOnly | undefined> {
  const all = turnsOf(project, sessionId, scope);
  await claimCarried(all, scope);
  const draft = newDraft({ sessionId, client, branch: scope.branch }, startedAt);
  const doneTasks: string[] = [];
  let hasWork = false;
  for (const [index, turn] of all.entries()) {
    const steps = turn.filter(({ entry }) => entry.at > after);
    const [first] = turn;
    if (first && isWorkTurn(steps, scope) && isWorkTurn(turn, scope)) {
      hasWork = true;
      for (const step of turn.filter((it) => it.isOwn || isTalk(it)))
        addEntry(draft, step === first ? withOffer(step, all[index - 1]) : step.entry);
    } else
      for (const { entry } of steps.filter(({ isOwn }) => isOwn)) {
        const isKnown = ({ text }: { text: string }): boolean =>
          draft.handoff.openTasks.some((it) => it.text === text);
        // Any other turn can tick a task or run a check. A notice ends the turn before it, as its request would.
        if (entry.kind === "tasks") addEntry(draft, { ...entry, tasks: entry.tasks.filter(isKnown) });
        else if (entry.kind === "prompt") addEntry(draft, { ...entry, kind: "notice" });
        else if (entry.kind !== "reply" && entry.kind !== "plan") addEntry(draft, entry);
      }
    for (const { entry } of steps)
      if (entry.kind === "tasks")
        doneTasks.push(...entry.tasks.flatMap((it) => (it.status === "completed" ? it.text : [])));
  }
  return hasWork ? { handoff: finishDraft(draft), doneTasks } : undefined;
}
