// The neutral shape that every client's transcript is read into. It is stored as it is, so only add to it.
import type { CommandResult } from "../commands/outcome.ts";

/** An item of an agent's task list. */
export interface TranscriptTask {
  text: string;
  status: "pending" | "in_progress" | "completed";
}

/** How a prompt reached the agent. Neither "parent", the agent that delegated the work, nor "script" is the user. */
export type PromptSource = "message" | "interruption" | "rejection" | "answer" | "parent" | "script";

/** One thing that was said or done in a conversation. */
export type Fact =
  | { kind: "prompt"; text: string; via: PromptSource; question?: string }
  | { kind: "reply"; text: string }
  /** The client sent the agent a notification, which starts a turn as a prompt does. */
  | { kind: "notice" }
  | { kind: "plan"; text: string }
  | { kind: "edit"; path: string; marks: string[]; created?: boolean; deleted?: boolean; byShell?: boolean }
  | ({ kind: "command"; command: string; dir: string } & CommandResult)
  | { kind: "commit"; subject: string; dir: string; sha?: string; amends?: boolean; branch?: string | null }
  | { kind: "pull-request"; url: string }
  /** Stored in place of an edit or a commit in another repository, by a conversation that began above both. */
  | { kind: "other-repository" }
  /** The agent's whole task list, as it now stands. */
  | { kind: "tasks"; tasks: TranscriptTask[] };

/** A fact with its time and branch, as it is stored. */
export type TranscriptEntry = Fact & {
  /** The time, which never decreases within a file; `n` orders the entries of one millisecond. */
  at: number;
  n: number;
  /** The time of its own record, if that is well before `at`: the clock may have been put back. */
  stampedAt?: number;
  branch: string | null;
  bySubagent?: boolean;
  /** Set for an action in a worktree other than the session's first one, with the branch checked out there. */
  elsewhere?: { worktree: string; branch: string | null };
};

/** The entries of one kind. */
export type EntryOf<Kind> = Extract<TranscriptEntry, { kind: Kind }>;
