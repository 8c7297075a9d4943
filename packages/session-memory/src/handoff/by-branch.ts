import type { TranscriptEntry } from "@lorepin/clients";
import type { Store } from "@lorepin/core-store";
import { type BranchOrigin, branchOrigin } from "@lorepin/git-tracker/internal";
import { addEntry, finishDraft, type HandoffDraft, newDraft } from "./draft.ts";
import { type Handoff, isWork } from "./handoff.ts";

/** What a `BranchHandoffBuilder` needs to go on later. */
export interface BuilderState {
  drafts: HandoffDraft[];
  /** The index of the draft that the work is in, or -1. */
  current: number;
  prompt?: TranscriptEntry;
  ownBranch?: string | null;
  /** What git had said of the branches. */
  origins: [branch: string, origin: BranchOrigin | null][];
}

const originOf = (store: Store, branch: string): BranchOrigin | null => branchOrigin(store, branch) ?? null;

/** Whether a builder can go on from a state. It cannot once git says something else of a branch's origin. */
export const isStateCurrent = (store: Store, { origins }: BuilderState): boolean =>
  origins.every(([branch, origin]) => JSON.stringify(origin) === JSON.stringify(originOf(store, branch)));

/** Builds one hand-off for each branch that a session worked on. */
export class BranchHandoffBuilder {
  readonly #session: Pick<Handoff, "sessionId" | "client">;
  readonly #store: Store;
  /** Caches each branch's origin, which is needed for every entry. */
  readonly #origins: Map<string, BranchOrigin | null>;
  readonly #drafts: Map<string | null, HandoffDraft>;
  #current: HandoffDraft | undefined;
  #prompt: TranscriptEntry | undefined;
  /** The branch of the session's own checkout, which the work may have left for another worktree. */
  #ownBranch: string | null | undefined;

  constructor(session: Pick<Handoff, "sessionId" | "client">, store: Store, state?: BuilderState) {
    this.#session = session;
    this.#store = store;
    this.#origins = new Map(state?.origins);
    this.#drafts = new Map(state?.drafts.map((draft) => [draft.handoff.branch, draft]));
    this.#current = state?.drafts[state.current];
    this.#prompt = state?.prompt;
    this.#ownBranch = state?.ownBranch;
  }

  /** Copy it before calling `finish`, which changes the drafts. */
  get state(): BuilderState {
    const drafts = [...this.#drafts.values()];
    const current = this.#current ? drafts.indexOf(this.#current) : -1;
    return { drafts, current, prompt: this.#prompt, ownBranch: this.#ownBranch, origins: [...this.#origins] };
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
    // Messages count for the branch where the work is. That changes with a switch, or with an edit in another
    // worktree.
    const leads = entry.branch !== this.#ownBranch || entry.kind === "edit" || entry.kind === "commit";
    const there = this.#drafts.get(branch);
    this.#ownBranch = entry.branch;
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
    if (!draft || branch === null) return;
    const origin = this.#originOf(branch);
    if (!origin?.reused || draft.handoff.endedAt >= origin.at || at < origin.at) return;
    this.#drafts.delete(branch);
    if (this.#current === draft) this.#current = undefined;
  }

  #moveTo(branch: string | null, entry: TranscriptEntry): HandoffDraft {
    const previous = this.#current;
    const known = this.#drafts.get(branch);
    const carried = known ? undefined : this.#carry(previous, branch);
    const draft = known ?? carried ?? newDraft({ ...this.#session, branch }, entry.at);
    if (previous && !known && !carried) draft.handoff.beganElsewhere = true;
    // The request that led here belongs to both branches.
    const hasPrompt = carried || (known && this.#prompt && known.handoff.endedAt >= this.#prompt.at);
    if (!hasPrompt && this.#prompt && entry.kind !== "prompt") addEntry(draft, this.#prompt);
    if (previous && branch) previous.handoff.movedTo = branch;
    Object.assign(draft.handoff, { branch, movedTo: undefined });
    this.#drafts.set(branch, draft);
    this.#current = draft;
    return draft;
  }

  /**
   * Messages follow the conversation to any branch. Work follows it only to a branch created from the work's branch.
   */
  #carry(previous: HandoffDraft | undefined, branch: string | null): HandoffDraft | undefined {
    if (!previous) return undefined;
    const { branch: parent, startedAt } = previous.handoff;
    if (parent === null || !isWork(previous.handoff)) this.#drafts.delete(parent);
    else if (branch === null || !this.#wasCut(branch, parent, startedAt)) return undefined;
    return structuredClone(previous);
  }

  /** Whether a branch was created or renamed from `parent`, at or after a moment. Git records whole seconds. */
  #wasCut(branch: string, parent: string, since: number): boolean {
    const origin = this.#originOf(branch);
    return origin?.parent === parent && origin.at + 1000 > since;
  }

  #originOf(branch: string): BranchOrigin | null {
    if (!this.#origins.has(branch)) this.#origins.set(branch, originOf(this.#store, branch));
    return this.#origins.get(branch) ?? null;
  }
}
