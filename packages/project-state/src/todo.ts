/** The priorities, lowest first. The store holds a priority's index in this list. */
export const PRIORITIES = ["low", "medium", "high", "critical"] as const;
export const TODO_STATUSES = ["todo", "in_progress", "blocked", "done", "dismissed"] as const;

/** How urgent a todo is. */
export type Priority = (typeof PRIORITIES)[number];
/** How far a todo has got. "done" and "dismissed" both count as finished. */
export type TodoStatus = (typeof TODO_STATUSES)[number];

/** A task of the project, or of one branch. */
export interface Todo {
  id: string;
  text: string;
  status: TodoStatus;
  priority: Priority;
  /** Null for a todo of the whole project. */
  branch: string | null;
  tags: string[];
  source: "manual" | "suggested";
  /** What caused a suggestion, so that the suggestion can be closed once its cause is gone. */
  cause: string | null;
  /** Who took it, while it is in progress. */
  claimedBy: string | null;
  /** Its sort key, once it has been moved. Until then it sorts by its urgency and age. */
  position: string | null;
  /** ISO 8601. */
  createdAt: string;
  updatedAt: string;
  finishedAt: string | null;
}

/** What sets a todo apart from a plain one, such as "high", "in progress" and "#api". */
export function todoMarks({ priority, status, claimedBy, source, branch, tags }: Todo): string[] {
  return [
    priority !== "medium" && priority,
    status !== "todo" && status.replace("_", " ") + (claimedBy ? ` by ${claimedBy}` : ""),
    source === "suggested" && "suggested",
    branch !== null && `on ${branch}`,
    ...tags.map((tag) => `#${tag}`),
  ].filter((mark) => mark !== false);
}
