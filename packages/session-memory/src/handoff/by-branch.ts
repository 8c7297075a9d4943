import type { TranscriptEntry } from "@lorepin/clients";
import type { Store } from "@lorepin/core-store";
import { branchOrigin, reusedAt } from "@lorepin/git-tracker/internal";
import { addEntry, type Draft, finishDraft, newDraft } from "./fold.ts";
import { type Handoff, isWork } from "./handoff.ts";

/** What only git knows about branches. */
export interface BranchHistory {
  /** Whether a branch was cut from, or renamed from, another one at or after a moment. */
  wasCut(branch: string, parent: string, since: number): boolean;
  /** When the name was given to a new branch, if an earlier one had it. */
  reusedAt(branch: string): number | undefined;
}

/** Builds one hand-off for each branch that a session worked on. */
export class BranchFold {
  readonly #session: Pick<Handoff, "sessionId" | "client">;
  readonly #history: BranchHistory;
  readonly #drafts = new Map<string | null, Draft>();
  #current: Draft | undefined;
  #prompt: TranscriptEntry | undefined;
  /** The branch of the session's own checkout, which the work may have left for another worktree. */
  #noted: string | null | undefined;

  constructor(session: Pick<Handoff, "sessionId" | "client">, history: BranchHistory) {
    this.#session = session;
    this.#history = history;
  }

  add(entry: TranscriptEntry): void {
    const branch = entry.elsewhere?.branch ?? entry.branch;
    this.#dropIfReused(branch, entry);
    const current = this.#current;
    if (entry.bySubagent) {
      // A subagent in a worktree of its own has not changed this branch.
      if (current && (branch === current.handoff.branch || branch === null)) addEntry(current, entry);
      return;
    }
    // The talk goes where the work is: a switch of branch moves it, and so does a change in another worktree.
    const leads = entry.branch !== this.#noted || entry.kind === "edit" || entry.kind === "commit";
    const there = this.#drafts.get(branch);
    this.#noted = entry.branch;
    if (!current || (leads && branch !== current.handoff.branch))
      addEntry(this.#moveTo(branch, entry), entry);
    else if (entry.kind !== "command") addEntry(current, entry);
    else if (there) addEntry(there, entry);
    if (entry.kind === "prompt") this.#prompt = entry;
  }

  /** The branch that the session ended on comes last. */
  finish(): Handoff[] {
    const others = [...this.#drafts.values()].filter((draft) => draft !== this.#current);
    return [...others, ...(this.#current ? [this.#current] : [])].map(finishDraft);
  }

  /** What the conversation did on an earlier branch of that name is not the new branch's work. */
  #dropIfReused(branch: string | null, { at }: TranscriptEntry): void {
    const draft = this.#drafts.get(branch);
    const reusedAt = draft && branch !== null ? this.#history.reusedAt(branch) : undefined;
    if (!draft || reusedAt === undefined || draft.handoff.endedAt >= reusedAt || at < reusedAt) return;
    this.#drafts.delete(branch);
    if (this.#current === draft) this.#current = undefined;
  }

  #moveTo(branch: string | null, entry: TranscriptEntry): Draft {
    const previous = this.#current;
    const known = this.#drafts.get(branch);
    const carried = known ? undefined : this.#carry(previous, branch);
    const draft = known ?? carried ?? newDraft({ ...this.#session, branch }, entry.at);
    // The request that led here belongs to both branches.
    const hasPrompt = carried || (known && this.#prompt && known.handoff.endedAt >= this.#prompt.at);
    if (!hasPrompt && this.#prompt && entry.kind !== "prompt") addEntry(draft, this.#prompt);
    if (previous && branch) previous.handoff.movedTo = branch;
    Object.assign(draft.handoff, { branch, movedTo: undefined });
    this.#drafts.set(branch, draft);
    this.#current = draft;
    return draft;
  }

  /** Talk follows the conversation to any branch; work follows it only to a branch cut from where it was done. */
  #carry(previous: Draft | undefined, branch: string | null): Draft | undefined {
    if (!previous) return undefined;
    const { branch: parent, startedAt } = previous.handoff;
    if (parent === null || !isWork(previous.handoff)) this.#drafts.delete(parent);
    else if (branch === null || !this.#history.wasCut(branch, parent, startedAt)) return undefined;
    return structuredClone(previous);
  }
}

/** What git-tracker has recorded of the branches. */
export function branchHistory(store: Store): BranchHistory {
  // The fold asks at every entry.
  const reuses = new Map<string, number | undefined>();
  return {
    wasCut(branch, parent, since) {
      const origin = branchOrigin(store, branch);
      // Git knows the moment of a cut to the second.
      return origin?.parent === parent && origin.at + 1000 > since;
    },
    reusedAt(branch) {
      if (!reuses.has(branch)) reuses.set(branch, reusedAt(store, branch));
      return reuses.get(branch);
    },
  };
}
