import type { PRIORITIES } from "@lorepin/project-state/internal";
import type { Format } from "../settings.ts";
import type { RunReport } from "./report.ts";

export const TASK_STATUSES = ["pending", "running", "completed", "failed", "cancelled"] as const;
/** The types of task. Formats and protocols are chosen by them. */
export const TASK_TYPES = [
  "test_gen",
  "pipeline",
  "refactor",
  "analysis",
  "documentation",
  "planning",
  "retrieval",
  "code_gen",
  "unknown",
] as const;

/** The name of the built-in agent. */
export const DEFAULT_AGENT = "default";

export type TaskStatus = (typeof TASK_STATUSES)[number];
export type TaskType = (typeof TASK_TYPES)[number];

/** What a task asks for, and of which agent. */
export interface TaskSpec {
  title: string;
  body: string;
  /** Structured input, as the JSON text that was given: parsing would round its long numbers. */
  data: string | null;
  type: TaskType;
  agent: string;
  /** Who asks: "user", "automation", or "agent" for one that came through MCP. */
  source: string;
  /** A shell command that decides whether the work passed, in place of the agent's. */
  check: string | null;
  /** Overrides the configured format. */
  format: Format | null;
  /** A protocol's id, which overrides the protocols that match. */
  protocol: string | null;
}

/** One attempt at a task, with its result. */
export interface TaskRun extends RunReport {
  /** The task's id and the attempt, such as "3f2a9c1d-1". */
  id: string;
  attempt: number;
  /** The name of whoever claimed the task. */
  holder: string;
  startedAt: string;
  endedAt: string | null;
  /** When the claim lapses, unless it is renewed. */
  leaseUntil: string | null;
  /** What became of its changes, if it made any. */
  review: "open" | "applied" | "discarded" | null;
}

/** A queued task, with its latest run. */
export interface Task extends TaskSpec {
  id: string;
  status: TaskStatus;
  priority: (typeof PRIORITIES)[number];
  /** The branch that it was queued on. */
  branch: string | null;
  /** Set if another clone queued it and sent it through a remote: the name of its machine. Only that clone runs it. */
  machine: string | null;
  createdAt: string;
  updatedAt: string;
  /** The latest run. */
  run: TaskRun | null;
  /** The runs whose changes wait for a review, oldest first. */
  attemptsToReview: number[];
}

/** A run's id is its task's id with the attempt's number after it. */
export const taskIdOf = (run: string): string => run.replace(/-\d+$/, "");

export const pairOf = ({ source, agent }: Pick<TaskSpec, "source" | "agent">): string => `${source}→${agent}`;
