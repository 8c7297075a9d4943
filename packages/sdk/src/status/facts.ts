// The status as input for a model's summary.

import { nameBranch } from "@lorepin/core-store/internal";
import type { Handoff } from "@lorepin/session-memory";
import { factList, handoffFacts, todoFact } from "@lorepin/session-memory/internal";
import type { ProjectStatus } from "./gather.ts";

export function statusFacts(status: ProjectStatus, handoff: Handoff | undefined, subjects: string[]): string {
  const { project, branch, focus, workingTree, last } = status;
  return [
    ...factList(`The project ${project.name}, on ${nameBranch(branch)}:`, [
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
    ...factList("Open todos:", status.todos.slice(0, 6).map(todoFact)),
    ...factList("Latest commits, newest first:", subjects),
    ...(handoff ? [handoffFacts(handoff, 7000)] : []),
  ].join("\n");
}
