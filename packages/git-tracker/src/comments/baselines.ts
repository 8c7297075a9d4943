// The source TODOs that each branch had when they were last reported, to tell what came and went since.
import type { Store } from "@lorepin/core-store";
import { gitSchema } from "../schema.ts";
import type { SourceTodo } from "./source-todos.ts";

export interface Baseline {
  branch: string;
  at: number;
  todos: SourceTodo[];
}

/** The branch's own, or else the latest of any. */
export function baselineFor(store: Store, branch: string): Baseline | undefined {
  store.use(gitSchema);
  const sql = "SELECT branch, at, todos FROM source_todos ORDER BY branch = ? DESC, at DESC LIMIT 1";
  const row = store.get<Omit<Baseline, "todos"> & { todos: string }>(sql, branch);
  return row && { ...row, todos: JSON.parse(row.todos) };
}

export function saveBaseline(store: Store, branch: string, todos: SourceTodo[]): void {
  store.use(gitSchema);
  store.run(
    "INSERT OR REPLACE INTO source_todos VALUES (?, ?, ?)",
    branch,
    Date.now(),
    JSON.stringify(todos),
  );
}
