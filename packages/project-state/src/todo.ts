// What a todo is. `TodoList` keeps them.

/** Lowest first: the store holds a priority's place in this list. */
export const PRIORITIES = ["low", "medium", "high", "critical"] as const;
export const TODO_STATUSES = ["todo", "in_progress", "blocked", "done", "dismissed"] as const;

export type Priority = (typeof PRIORITIES)[number];
export type TodoStatus = (typeof TODO_STATUSES)[number];

export interface Todo {
  id: string;
  text: string;
  status: TodoStatus;
  priority: Priority;
  /** Null for a todo of the whole project. */
  branch: string | null;
  tags: string[];
  source: "manual" | "suggested";
  /** What a suggestion is about, so that it can be closed once that is gone. */
  cause: string | null;
  /** Who took it, while it is in progress. */
  claimedBy: string | null;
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
