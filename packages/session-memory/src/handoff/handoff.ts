import type { CheckCommand, PromptSource, TranscriptTask } from "@lorepin/clients/internal";
import { isAbsoluteShellPath } from "@lorepin/clients/internal";

export interface UserRequest {
  text: string;
  via: PromptSource;
  /** What a "yep" agreed to, or the question that an answer was for. */
  about?: string;
  /** The agent edited the project, or had a plan approved, in answer to it. */
  worked?: boolean;
  /** In answer to it the agent edited a file again that it had edited in an earlier turn, and not committed. */
  reworked?: boolean;
  /** The agent committed in answer to it. */
  committed?: boolean;
}

/** What the agent said at the end of a turn. */
export interface AgentReport {
  text: string;
  /** The turn edited the project, or committed without being asked only for that. */
  worked: boolean;
  /** The agent went on working after saying it, so it is no summary. */
  midWork: boolean;
  /** The user has answered it since, or a commit has followed. */
  isOutdated?: boolean;
}

export interface EditedFile {
  /** From the worktree's root, or absolute if it lies outside. */
  path: string;
  at: number;
  deleted?: boolean;
  /** The file may be scratch: the conversation created it, or only a shell wrote it, and no commit has come since. */
  isLoose?: boolean;
  /** No edit tool has touched it. */
  byShell?: boolean;
  /** The conversation has thrown away its changes with git since. */
  isReverted?: boolean;
  /** A script or a formatter has run since, and may have changed the marked lines. */
  mayBeRewritten?: boolean;
  marks: string[];
}

/** A command that ran tests, a linter, a build or the like. */
export interface CheckRun {
  command: string;
  at: number;
  checks: CheckCommand[];
}

export interface CheckFailure extends CheckRun {
  exitCode?: number;
  excerpt: string;
  /** When something first happened that may have fixed it: an edit, or a command such as an install. */
  changedAt?: number;
}

/** Where a session left the work. Its size is bounded, however long the session was. */
export interface Handoff {
  sessionId: string;
  client: string;
  branch: string | null;
  /** Where the work was done, if not in the worktree that the conversation began in. */
  worktree?: string;
  /** The branch that the conversation went on to, if it did not end here. */
  movedTo?: string;
  /** The conversation began on another branch, and what it did there is not in this hand-off. */
  beganElsewhere?: boolean;
  startedAt: number;
  endedAt: number;
  /** The start of the last turn. */
  turnAt: number;
  /** The time of the last edit or command. */
  actedAt: number;
  /** The time of the last edit, commit or approved plan. A later question does not make work newer. */
  workedAt?: number;
  /** The time of the last commit in the project. */
  committedAt?: number;
  /** The agent has said nothing since the last request. */
  isUnanswered?: boolean;
  /** It applied a patch file, whose files the transcript does not name. */
  hasPatch?: boolean;
  /** Every list is oldest first. */
  requests: UserRequest[];
  reports: AgentReport[];
  plan?: string;
  /** Commits have been made since the plan was approved, so parts of it are done. */
  isPlanBegun?: boolean;
  files: EditedFile[];
  /** `repository` is the folder of a commit that was made outside the project. */
  commits: { subject: string; sha?: string; repository?: string }[];
  pullRequests: string[];
  failures: CheckFailure[];
  passes: CheckRun[];
  /** Runs whose result the transcript does not show. */
  unclearRuns?: CheckRun[];
  openTasks: TranscriptTask[];
  /** The agent kept a task list, so no open tasks means that all are done. */
  hasTaskList?: boolean;
  /** Calls that were started and never got a result. */
  unfinished: string[];
  /** How many were dropped to keep the lists bounded. */
  omitted: { requests: number; files: number; commits: number };
}

export const isScratch = ({ isLoose, deleted }: EditedFile): boolean => Boolean(isLoose && deleted);

/** Returns the edited files that are in the project, without scratch files that were deleted again. */
export const projectFiles = ({ files }: Handoff): EditedFile[] =>
  files.filter((file) => !isAbsoluteShellPath(file.path) && !isScratch(file));

/** Returns the time by which hand-offs are sorted. */
export const lastWorkTime = ({ workedAt, endedAt }: Handoff): number => workedAt ?? endedAt;

/** Whether the conversation changed the project or had a plan approved. Mere talk must not displace such work. */
export function isWork(handoff: Handoff): boolean {
  return (
    projectFiles(handoff).length + handoff.commits.length > 0 ||
    handoff.plan !== undefined ||
    handoff.hasPatch === true
  );
}

/** The report that says what was done: the last that closed a turn with edits, or else the last of all. */
export const mainReport = ({ reports }: Handoff): AgentReport | undefined =>
  reports.findLast(({ worked, midWork }) => worked && !midWork) ?? reports.at(-1);
