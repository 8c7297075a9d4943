// The neutral shape that every client's transcript is read into. It is stored as it is, so only add to it.
import type { CommandResult } from "../commands/outcome.ts";
import type { EditMarks } from "./marks.ts";

/** An item of an agent's task list. */
export interface TranscriptTask {
  text: string;
  status: "pending" | "in_progress" | "completed";
}

/** How a prompt reached the agent. Neither "parent", the agent that delegated the work, nor "script" is the user. */
export type PromptSource = "message" | "interruption" | "rejection" | "answer" | "parent" | "script";

/** An entry's place in its conversation. */
export type EntryPosition = [at: number, n: number];

/** One thing that was said or done in a conversation. */
export type Fact =
  | { kind: "prompt"; text: string; via: PromptSource; question?: string }
  /** With `bySubagent`, it is a subagent's report. */
  | { kind: "reply"; text: string; bySubagent?: boolean }
  /** The client sent the agent a notification, which starts a turn as a prompt does. */
  | { kind: "notice" }
  | { kind: "plan"; text: string }
  | ({ kind: "edit"; path: string; created?: boolean; deleted?: boolean; byShell?: boolean } & EditMarks)
  | ({ kind: "command"; command: string; dir: string } & CommandResult)
  | { kind: "commit"; subject: string; dir: string; sha?: string; amends?: boolean; branch?: string | null }
  | { kind: "pull-request"; url: string }
  /** Stored in place of an edit or a commit outside the repository, by a conversation that began above it. */
  | { kind: "other-repository" }
  /** The agent's whole task list, as it now stands. */
  | { kind: "tasks"; tasks: TranscriptTask[] }
  /**
   * The user took back the turns up to `to`. They begin at a position, or at the first entry with that `ordinal`. With
   * `undoes`, the rewinds that were made since `from` are taken back too.
   */
  | { kind: "rewind"; from: EntryPosition | number; to: EntryPosition; undoes?: boolean }
  /** The conversation goes on from the entries of `parent` below that `ordinal`, and holds no copy of them. */
  | { kind: "fork"; parent: string; until: number };

/** A fact with its time and branch, as it is stored. */
export type TranscriptEntry = Fact & {
  /**
   * The time, which never decreases within a file; `n` orders the entries of one millisecond. Rewinds, forks and
   * subagents' reports stand outside that order, with a negative `n`.
   */
  at: number;
  n: number;
  /** The number of its record, if the client numbers them. */
  ordinal?: number;
  /** The time of its own record, if that is well before `at`: the clock may have been put back. */
  stampedAt?: number;
  branch: string | null;
  bySubagent?: boolean;
  /** Set if it was read from a copy in the parent's transcript: the name of the subagent's own transcript. */
  subagentFile?: string;
  /** It is from the parent's history, which a subagent's transcript may begin with. */
  isCopy?: boolean;
  /** Set for an action in a worktree other than the session's first one, with the branch checked out there. */
  elsewhere?: { worktree: string; branch: string | null };
};

/** Whether it is something that an agent did, and not something that was said. */
export const isAction = ({ kind }: Fact): boolean =>
  ["edit", "command", "commit", "pull-request"].includes(kind);

/** The entries of one kind. */
export type EntryOf<Kind> = Extract<TranscriptEntry, { kind: Kind }>;
