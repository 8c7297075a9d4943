// What the brief says of the todos, the focus and the profile.

import type { BriefScope, Project, Section } from "@lorepin/core-store";
import { line } from "@lorepin/core-store";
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
import type { Todo } from "./todo.ts";
import { todoMarks } from "./todo.ts";
import { TodoList } from "./todo-list.ts";

function todoLine(todo: Todo, index: number): Section["lines"][number] {
  // Every todo here is this branch's or the project's.
  const marks = clip(escapeForBrief(todoMarks({ ...todo, branch: null }).join(", ")), 120);
  const rank = (index < 3 ? 19.5 : 32) + index / 10 + (todo.source === "suggested" ? 10 : 0);
  return growingLine(
    { [rank]: 140, 61: 600 },
    (size) => `${todo.id} ${quote(clip(todo.text, size))}${marks && ` (${marks})`}`,
  );
}

export function briefSections(project: Project, { branch, isFull, changedAfter }: BriefScope): Section[] {
  const isNews = (at: string): boolean => Date.parse(at) > (changedAfter ?? 0);
  const { focus, notes } = readBranchTexts(project, branch);
  const { stage, blockers } =
    changedAfter === undefined ? readProfile(project) : { stage: null, blockers: [] };
  const list = new TodoList(project.store);
  const query = { status: "open", branch } as const;
  const limit = isFull ? 100 : 5;
  const todos = withoutExcludedComments(list.list({ ...query, limit }), project.exclusions);
  const hasTodos = todos.some(({ updatedAt }) => isNews(updatedAt));
  const noteSizes = { 24: 240, 45: 700, 87: isFull ? 12_000 : 700 };
  return [
    {
      lines: [
        ...(focus && isNews(focus.at)
          ? [
              growingLine(
                { 9: 160, 28: 500 },
                (size) => `Focus, set ${ago(focus.at)}: ${quote(clip(focus.text, size))}`,
              ),
            ]
          : []),
        ...(stage ? [line(31, `Project stage: ${quote(stage)}`)] : []),
      ],
    },
    {
      heading: "The project is blocked by:",
      noun: "blocker",
      lines: blockers.map((it, index) => line(22 + index * 4, quote(it))),
    },
    {
      heading: "Todos, most urgent first:",
      noun: "todo",
      lines: hasTodos ? todos.map(todoLine) : [],
      omitted: hasTodos && todos.length === limit ? list.count(query) - limit : 0,
    },
    {
      noun: "branch note",
      lines:
        notes && isNews(notes.at)
          ? [
              growingLine(
                noteSizes,
                (size) => `Branch notes, saved ${ago(notes.at)}: ${quote(clip(notes.text, size))}`,
              ),
            ]
          : [],
    },
  ];
}
