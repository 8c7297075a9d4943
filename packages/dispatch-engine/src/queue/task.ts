// What a task is, and a run of it.

import type { PRIORITIES } from "@lorepin/project-state/internal";
import type { Report } from "../run/report.ts";
import type { Format } from "../settings.ts";

/** Lowest first: the store holds a priority's place in this list. */
export const TASK_STATUSES = ["pending", "running", "completed", "failed", "cancelled"] as const;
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

export const DEFAULT_AGENT = "default";

export type TaskStatus = (typeof TASK_STATUSES)[number];
export type TaskType = (typeof TASK_TYPES)[number];

/** What is asked, and of whom. */
export interface Assignment {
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
  /** In place of the configured one. */
  format: Format | null;
  /** In place of those that match. */
  protocol: string | null;
}

export interface TaskRun extends Report {
  /** The task's id and the attempt, such as "3f2a9c1d-1". */
  id: string;
  attempt: number;
  /** Who took it. */
  holder: string;
  startedAt: string;
  endedAt: string | null;
  /** When the claim lapses, unless it is renewed. */
  leaseUntil: string | null;
  /** What became of its changes, if it made any. */
  review: "open" | "applied" | "discarded" | null;
}

export interface Task extends Assignment {
  id: string;
  status: TaskStatus;
  priority: (typeof PRIORITIES)[number];
  /** Where it was queued. */
  branch: string | null;
  createdAt: string;
  updatedAt: string;
  /** The latest. */
  run: TaskRun | null;
  /** The runs whose changes wait for a review, oldest first. */
  attemptsToReview: number[];
}

/** A run's id is its task's id with the attempt's number after it. */
export const taskIdOf = (run: string): string => run.replace(/-\d+$/, "");

export const pairOf = ({ source, agent }: Pick<Assignment, "source" | "agent">): string =>
  `${source}→${agent}`;
