// A conversation's hand-off follows it from branch to branch. What is shared is rebuilt from this branch's turns alone.
import type { TranscriptEntry } from "@lorepin/clients";
import { isAbsoluteShellPath } from "@lorepin/clients/internal";
import type { Project } from "@lorepin/core-store";
import { branchOrigin, reusedAt } from "@lorepin/git-tracker/internal";
import { AGENTS_OWN, addEntry, finishDraft, newDraft } from "../handoff/draft.ts";
import type { Handoff } from "../handoff/handoff.ts";
import { isSubstantial } from "../handoff/requests.ts";
import { fileStatus } from "../sessions/checkout-state.ts";
import { eachEntry } from "../sessions/entries.ts";

/** An entry, with the branch on which it happened. */
type Step = { entry: TranscriptEntry; branch: string | null; isOwn: boolean };
/** A request, and all that followed until the next. */
type Turn = Step[];

const isChange = ({ entry }: Step): boolean => entry.kind === "edit" || entry.kind === "commit";
const isTalk = ({ entry }: Step): boolean =>
  ["prompt", "reply", "plan", "tasks", "notice"].includes(entry.kind);
/** A change to a file or a repository outside the project. */
const isOutside = ({ entry }: Step): boolean =>
  entry.kind === "edit"
    ? isAbsoluteShellPath(entry.path) && !AGENTS_OWN.test(entry.path)
    : entry.kind === "commit" && isAbsoluteShellPath(entry.dir);
const asksSomething = ([first]: Turn): boolean =>
  first?.entry.kind === "prompt" && isSubstantial(first.entry);

function turnsOf({ store }: Project, sessionId: string, names: string[]): Turn[] {
  const since = new Map(names.map((name) => [name, reusedAt(store, name) ?? 0]));
  const turns: Turn[] = [];
  let current: string | null = null;
  eachEntry(store, sessionId, (entry) => {
    // HEAD is detached during a rebase, which does not leave the branch.
    if (!entry.bySubagent) current = entry.branch ?? current;
    const branch = entry.elsewhere ? entry.elsewhere.branch : (entry.branch ?? current);
    const isOwn = branch !== null && entry.at >= (since.get(branch) ?? Number.POSITIVE_INFINITY);
    const opens =
      entry.kind === "prompt" && !entry.bySubagent && entry.via !== "answer" && entry.via !== "rejection";
    if (opens || turns.length === 0) turns.push([]);
    turns.at(-1)?.push({ entry, branch, isOwn });
  });
  return turns;
}

/** Edits that were still uncommitted when the branch was cut, and are still in the files, came along onto it. */
function claimCarriedEdits({ store, events, location }: Project, turns: Turn[], firstName: string): void {
  const origin = branchOrigin(store, firstName);
  if (!origin?.parent) return;
  // Git records whole seconds.
  const isBeforeCut = ({ entry, branch }: Step): boolean =>
    branch === origin.parent && entry.at < origin.at + 1000;
  const steps = turns.flat().filter(isBeforeCut);
  const since = steps[0]?.entry.at;
  const logged = events.list({
    branch: origin.parent,
    source: "git",
    types: ["commit", "amend"],
    since,
    limit: 500,
  });
  const committedAt = Math.max(
    0,
    ...logged.map(({ at }) => Date.parse(at)).filter((at) => at <= origin.at),
    ...steps.flatMap(({ entry }) => (entry.kind === "commit" ? entry.at : [])),
  );
  const isInFiles = ({ entry }: Step): boolean =>
    entry.kind === "edit" && fileStatus(location.root, entry, { at: 0, files: [] }) !== "edit-gone";
  for (const turn of turns) {
    const loose = turn.filter((it) => isBeforeCut(it) && it.entry.at > committedAt);
    if (loose.some(isInFiles)) for (const step of loose) step.isOwn = true;
  }
}

/** The words of a turn that also changed another branch may be about either, so only its actions are kept. */
function ownSteps(turn: Turn): Step[] {
  const changes = turn.filter(isChange);
  if (changes.length > 0 && changes.every(isOutside)) return [];
  if (changes.some((it) => !it.isOwn)) return turn.filter((it) => it.isOwn && !isTalk(it));
  const belongs = changes.length > 0 || turn.every((it) => it.isOwn || it.entry.bySubagent);
  return belongs ? turn.filter((it) => it.isOwn || isTalk(it)) : [];
}

/** Work that began with "go ahead" has its request in an earlier turn, which counts if nothing was changed in between. */
function leadIn(before: Turn[]): Step[] {
  const turns = before.slice(Math.max(0, before.findLastIndex(asksSomething)));
  return turns.flat().some(isChange) ? [] : turns.flat().filter(isTalk);
}

/** `names` are the branch's name, and then those that it had before. */
export function handoffOfBranchOnly(project: Project, stored: Handoff, names: string[]): Handoff {
  const { sessionId, client, branch, startedAt } = stored;
  const turns = turnsOf(project, sessionId, names);
  claimCarriedEdits(project, turns, names.at(-1) ?? "");
  const kept = turns.map(ownSteps);
  const first = kept.findIndex((steps) => steps.length > 0);
  const opening = kept[first] ?? [];
  const needsRequest = opening[0]?.entry.kind === "prompt" && !asksSomething(opening);
  const draft = newDraft({ sessionId, client, branch }, startedAt);
  for (const { entry } of [...(needsRequest ? leadIn(turns.slice(0, first)) : []), ...kept.flat()])
    addEntry(draft, entry);
  return finishDraft(draft);
}
