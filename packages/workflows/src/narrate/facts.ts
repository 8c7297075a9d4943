// What a model is told. None of it says how long ago anything was, so the same state gives the same text.
import { fitSections, nameBranch, type Todo, todoMarks } from "@lorepin/core-store";
import { sourceTodoLine } from "@lorepin/git-tracker/scan";
import { type Handoff, handoffSections, type SessionRecord } from "@lorepin/session-memory";
import type { Status } from "../status/gather.ts";

const listed = (heading: string, items: (string | false | null | undefined)[]): string[] => {
  const lines = items.filter(Boolean).map((item) => `- ${item}`);
  return lines.length > 0 ? [heading, ...lines] : [];
};

const todoFact = (todo: Todo): string => [todo.text, ...todoMarks(todo)].join("; ");

export const handoffFacts = (handoff: Handoff, size = 12_000): string =>
  `A conversation with a coding agent on ${nameBranch(handoff.branch)}:\n${fitSections(handoffSections(handoff), size, "")}`;

export function statusFacts(status: Status, handoff: Handoff | undefined, subjects: string[]): string {
  const { project, branch, focus, workingTree, last } = status;
  return [
    ...listed(`The project ${project.name}, on ${nameBranch(branch)}:`, [
      project.description,
      project.stage && `Stage: ${project.stage}`,
      focus && `Focus: ${focus.text}`,
      ...project.blockers.map((blocker) => `Blocked by: ${blocker}`),
      ...status.goodbyes.map(({ message }) => `The last goodbye message: ${message}`),
      workingTree.changes.length > 0 ? "There are uncommitted changes." : "Everything is committed.",
      ...Object.entries(last).map(
        ([kind, run]) =>
          run &&
          `Last ${kind}${run.passed === null ? "" : run.passed ? ", passed" : ", failed"}: ${run.text.slice(0, 300)}`,
      ),
    ]),
    ...listed("Open todos:", status.todos.slice(0, 6).map(todoFact)),
    ...listed("Latest commits, newest first:", subjects),
    ...(handoff ? [handoffFacts(handoff, 7000)] : []),
  ].join("\n");
}

export function recordFacts(record: SessionRecord, handoffs: Handoff[], open: Todo[]): string {
  const { message, happened, unfinished, sourceTodos } = record;
  return [
    ...listed(`A stretch of work on ${nameBranch(record.branch)} has ended.`, [
      message && `The goodbye message: ${message}`,
    ]),
    ...listed(
      "Commits:",
      happened.commits.slice(-20).map(({ subject }) => subject),
    ),
    ...listed(
      "Todos that were finished:",
      happened.finishedTodos.slice(-10).map(({ text }) => text),
    ),
    ...listed(
      "Logged:",
      happened.logged.map(({ type, message }) => `${type}: ${message}`),
    ),
    ...listed("Left unfinished:", unfinished),
    ...listed("Comments added to the source:", sourceTodos.added.slice(0, 10).map(sourceTodoLine)),
    ...listed("Open todos, which are no next steps to name again:", open.map(todoFact)),
    ...handoffs.map((handoff) => handoffFacts(handoff, Math.floor(9000 / handoffs.length))),
  ].join("\n");
}
