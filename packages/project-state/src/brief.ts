// What the brief says of the todos, the focus and the profile.

import { type BriefScope, type Line, line, PRIORITY, type Project, type Section } from "@lorepin/core-store";
import {
  ago,
  clip,
  escapeForBrief,
  growingLine,
  quote,
  withoutExcludedComments,
} from "@lorepin/core-store/internal";
import { readBranchTexts } from "./branch-texts.ts";
import { readProfile } from "./profile.ts";
import { type Todo, todoMarks } from "./todo.ts";
import { TodoList } from "./todo-list.ts";

function todoLine(todo: Todo, index: number): Line {
  // Every todo here belongs to this branch or to the whole project, so its branch need not be shown.
  const marks = clip(escapeForBrief(todoMarks({ ...todo, branch: null }).join(", ")), 120);
  return growingLine(
    PRIORITY.todo(index, todo.source === "suggested"),
    (size) => `${todo.id} ${quote(clip(todo.text, size))}${marks && ` (${marks})`}`,
  );
}

export function briefSections(project: Project, { branch, isFull, changedAfter }: BriefScope): Section[] {
  const isNew = (at: string): boolean => Date.parse(at) > (changedAfter ?? 0);
  const { focus, notes } = readBranchTexts(project, branch);
  const { stage, blockers } =
    changedAfter === undefined ? readProfile(project) : { stage: null, blockers: [] };
  const list = new TodoList(project.store);
  const query = { status: "open", branch } as const;
  const limit = isFull ? 100 : 5;
  const todos = withoutExcludedComments(list.list({ ...query, limit }), project.exclusions);
  const hasTodos = todos.some(({ updatedAt }) => isNew(updatedAt));
  const textLines = (lead: string, saved: typeof focus, sizes: Record<number, number>): Line[] =>
    saved && isNew(saved.at)
      ? [growingLine(sizes, (size) => `${lead} ${ago(saved.at)}: ${quote(clip(saved.text, size))}`)]
      : [];
  return [
    { lines: textLines("Focus, set", focus, PRIORITY.focus) },
    { lines: stage ? [line(PRIORITY.projectStage, `Project stage: ${quote(stage)}`)] : [] },
    {
      heading: "The project is blocked by:",
      noun: "blocker",
      lines: blockers.map((it, index) => line(PRIORITY.blocker(index), quote(it))),
    },
    {
      heading: "Todos, most urgent first:",
      noun: "todo",
      lines: hasTodos ? todos.map(todoLine) : [],
      omitted: hasTodos && todos.length === limit ? list.count(query) - limit : 0,
    },
    { noun: "branch note", lines: textLines("Branch notes, saved", notes, PRIORITY.branchNotes(isFull)) },
  ];
}
