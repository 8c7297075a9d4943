import { type Forgetter, refusal, rowTarget, type Store } from "@lorepin/core-store";
import { tasksAndProtocols } from "../erase.ts";
import { selectRuns } from "../queue/rows.ts";

/** Forgetting such a task would orphan its branch and worktree. */
function refuseIfTaskInUse(store: Store, id: string): void {
  if (selectRuns(store, "dispatch = ? AND (ended_at ISNULL OR review = 'open')", id).length === 0) return;
  throw refusal(
    `Task ${id} is running or has changes to review.`,
    "Cancel it, or apply or discard them, first.",
  );
}

export const forgetter: Forgetter = {
  find: ({ project }, prefix) =>
    tasksAndProtocols(project().store)
      .filter(({ id }) => id.startsWith(prefix))
      .map((it) => rowTarget(it.kind, it, (store) => it.kind === "task" && refuseIfTaskInUse(store, it.id))),
};
