// A suggested todo has a cause, such as a failing check, and is closed when that is gone. Hooks load this file.
import { redact, type Store } from "@lorepin/core-store";
import { clip, oneLine } from "@lorepin/core-store/internal";
import { TodoList } from "@lorepin/project-state";
import type { CheckRun } from "../handoff/handoff.ts";

export const MAX_SUGGESTION = 500;

export const suggestionText = (text: string): string => clip(oneLine(redact(text)), MAX_SUGGESTION);

export const failureTask = ({ checks }: CheckRun): string => `Fix the failing \`${checks[0]?.words}\``;

export const checkCauses = ({ checks }: CheckRun): string[] =>
  checks.map(({ words, dir }) => `check ${dir} ${words}`);

/** Marks as done the suggestions for a branch that nobody has claimed, and whose cause is gone. */
export function closeSuggestions(
  store: Store,
  branch: string | null,
  isGone: (cause: string, suggestedAt: number) => boolean,
): void {
  const list = new TodoList(store);
  for (const { id, cause, createdAt } of list.list({ status: "todo", source: "suggested", branch }))
    if (cause && isGone(cause, Date.parse(createdAt))) list.update(id, { status: "done" });
}

export function closePassedChecks(
  store: Store,
  run: { branch: string | null; passes: CheckRun[]; failures: CheckRun[] },
): void {
  if (run.passes.length === 0) return;
  const failing = run.failures.flatMap(checkCauses);
  closeSuggestions(
    store,
    run.branch,
    (cause, suggestedAt) =>
      !failing.includes(cause) &&
      run.passes.some((pass) => pass.at > suggestedAt && checkCauses(pass).includes(cause)),
  );
}
