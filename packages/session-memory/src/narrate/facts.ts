// The facts that a model summarizes. They hold no relative times, so the same state always produces the same text.
import { fitSections } from "@lorepin/core-store";
import { nameBranch } from "@lorepin/core-store/internal";
import { sourceTodoLine } from "@lorepin/git-tracker/internal";
import type { Todo } from "@lorepin/project-state";
import { todoMarks } from "@lorepin/project-state/internal";
import type { Handoff } from "../handoff/handoff.ts";
import { handoffSections } from "../handoff/sections.ts";
import type { SessionRecord } from "../sessions/records.ts";

/** A heading and its items for a model to read, or nothing if there is no item. */
export const factList = (heading: string, items: (string | false | null | undefined)[]): string[] => {
  const lines = items.filter(Boolean).map((item) => `- ${item}`);
  return lines.length > 0 ? [heading, ...lines] : [];
};

/** A todo as a model is told it. */
export const todoFact = (todo: Todo): string => [todo.text, ...todoMarks(todo)].join("; ");

/** Returns a hand-off as text for a model, in about `size` characters. */
export const handoffFacts = (handoff: Handoff, size = 12_000): string =>
  `A conversation with a coding agent on ${nameBranch(handoff.branch)}:\n${fitSections(handoffSections(handoff), size, "")}`;

export function recordFacts(record: SessionRecord, handoffs: Handoff[], open: Todo[]): string {
  const { message, happened, unfinished, sourceTodos } = record;
  const commits = happened.commits.slice(-20).map(({ subject }) => subject);
  const finished = happened.finishedTodos.slice(-10).map(({ text }) => text);
  const logged = happened.logged.map(({ type, message }) => `${type}: ${message}`);
  return [
    ...factList(`A stretch of work on ${nameBranch(record.branch)} has ended.`, [
      message && `The goodbye message: ${message}`,
    ]),
    ...factList("Commits:", commits),
    ...factList("Todos that were finished:", finished),
    ...factList("Logged:", logged),
    ...factList("Left unfinished:", unfinished),
    ...factList("Comments added to the source:", sourceTodos.added.slice(0, 10).map(sourceTodoLine)),
    ...factList("Open todos, which are no next steps to name again:", open.map(todoFact)),
    ...handoffs.map((handoff) => handoffFacts(handoff, Math.floor(9000 / handoffs.length))),
  ].join("\n");
}
