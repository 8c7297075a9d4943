import type { Check } from "../commands/checks.ts";
import { isAbsolute } from "../commands/shell.ts";
import type { Task, Via } from "../transcripts/entry.ts";

export interface Request {
  text: string;
  via: Via;
  /** What a "yep" agreed to, or the question that an answer was for. */
  about?: string;
}

/** What the agent said at the end of a turn. */
export interface Report {
  text: string;
  /** The turn edited or committed something. */
  worked: boolean;
  /** The agent went on working after saying it, so it is no summary. */
  midWork: boolean;
}

export interface EditedFile {
  /** From the worktree's root, or absolute if it lies outside. */
  path: string;
  at: number;
  deleted?: boolean;
  marks: string[];
}

export interface CheckRun {
  command: string;
  at: number;
  checks: Check[];
}

export interface Failure extends CheckRun {
  exitCode?: number;
  excerpt: string;
  /** A narrower run, or one of its steps, has passed since. */
  partlyPassed?: boolean;
}

/** Where a session left the work. Its size is bounded, however long the session was. */
export interface Handoff {
  sessionId: string;
  client: string;
  branch: string | null;
  /** The branch that the conversation went on to, if it did not end here. */
  movedTo?: string;
  startedAt: number;
  endedAt: number;
  /** The time of the last edit or command. */
  actedAt: number;
  /** The time of the last edit, commit, plan or change of tasks. A later question does not make work newer. */
  workedAt?: number;
  /** Every list is oldest first. */
  requests: Request[];
  reports: Report[];
  plan?: string;
  files: EditedFile[];
  commits: { subject: string; sha?: string }[];
  pullRequests: string[];
  failures: Failure[];
  passes: CheckRun[];
  openTasks: Task[];
  /** The agent kept a task list, so no open tasks means that all are done. */
  hasTaskList?: boolean;
  /** Calls that were started and never got a result. */
  unfinished: string[];
  /** How many were dropped to keep the lists bounded. */
  omitted: { requests: number; files: number; commits: number };
}

const REQUESTS_IN_A_DISCUSSION = 5;

export const projectFiles = ({ files }: Handoff): EditedFile[] =>
  files.filter(({ path }) => !isAbsolute(path));

/** The moment by which hand-offs are put in order. */
export const momentOf = ({ workedAt, endedAt }: Handoff): number => workedAt ?? endedAt;

/** Work changes the project or plans it. A question and its answer do not, and must not take its place. */
export function isWork(handoff: Handoff): boolean {
  const { commits, openTasks, plan, requests } = handoff;
  const made = projectFiles(handoff).length + commits.length + openTasks.length;
  return made > 0 || plan !== undefined || requests.length >= REQUESTS_IN_A_DISCUSSION;
}
