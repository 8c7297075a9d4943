// The neutral shape that every client's transcript is read into. It is stored as it is, so only add to it.
import type { Outcome } from "../commands/outcome.ts";

export interface Task {
  text: string;
  status: "pending" | "in_progress" | "completed";
}

/** How the words reached the agent. "parent" is the agent that delegated the work, not the user. */
export type Via = "message" | "interruption" | "rejection" | "answer" | "parent";

export type Fact =
  | { kind: "prompt"; text: string; via: Via; question?: string }
  | { kind: "reply"; text: string }
  /** The client woke the agent with news of its own, which starts a turn as a prompt does. */
  | { kind: "notice" }
  | { kind: "plan"; text: string }
  | { kind: "edit"; path: string; marks: string[]; created?: boolean; deleted?: boolean; byShell?: boolean }
  | {
      kind: "command";
      command: string;
      dir: string;
      outcome: Outcome;
      exitCode?: number;
      excerpt?: string;
      signature?: string[];
    }
  | { kind: "commit"; subject: string; dir: string; sha?: string; amends?: boolean; branch?: string | null }
  | { kind: "pull-request"; url: string }
  /** The agent's whole task list, as it now stands. */
  | { kind: "tasks"; tasks: Task[] };

export type Entry = Fact & {
  /** Never runs backwards within a file; `n` orders the entries of one millisecond. */
  at: number;
  n: number;
  /** The time of its own record, if that is well before `at`: the clock may have been put back. */
  stampedAt?: number;
  branch: string | null;
  bySubagent?: boolean;
  /** A deed done in another worktree than the one the session began in, and the branch that was checked out there. */
  elsewhere?: { worktree: string; branch: string | null };
};

export type EntryOf<Kind> = Extract<Entry, { kind: Kind }>;
