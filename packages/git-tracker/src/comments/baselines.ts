// Stores the source TODOs that each branch had when they were last reported, to tell which were added or resolved
// since.
import type { Store } from "@lorepin/core-store";
import type { SourceTodo } from "./source-todos.ts";

export interface SourceTodoBaseline {
  branch: string;
  at: number;
  todos: SourceTodo[];
}

/** Returns the branch's baseline, or else the latest one of any branch. */
export function baselineFor(store: Store, branch: string): SourceTodoBaseline | undefined {
  const sql = "SELECT branch, at, todos FROM source_todos ORDER BY branch = ? DESC, at DESC LIMIT 1";
  const row = store.get<Omit<SourceTodoBaseline, "todos"> & { todos: string }>(sql, branch);
  return row && { ...row, todos: JSON.parse(row.todos) };
}

/** Replaces the branch's baseline. */
export function saveBaseline(store: Store, branch: string, todos: SourceTodo[]): void {
  const sql = "INSERT OR REPLACE INTO source_todos VALUES (?, ?, ?)";
  store.run(sql, branch, Date.now(), JSON.stringify(todos));
}
