// What conversations and the code map have recorded, for the usage report.

import type { Context } from "@lorepin/core-store";
import { explain, type Project } from "@lorepin/core-store";
import { catchUp, projectId } from "@lorepin/core-store/internal";
import { knownProjects, readProfile } from "@lorepin/project-state";
import { inProject, tryRegisterProject } from "@lorepin/project-state/internal";
import { eachUse, Injections } from "@lorepin/session-memory/internal";
import { ServedOutlines } from "@lorepin/summarizer/internal";
import type { ProjectRecords } from "./report.ts";

type Visit<Row> = (visit: (row: Row) => void) => void;

/** A copy of a repository holds the records of its original, and then each goes its own way. */
class Copies {
  readonly #earlier = new Set<string>();

  once<Row>(rows: Visit<Row>, keyOf: (row: Row) => string): Visit<Row> {
    return (visit) => {
      const own: string[] = [];
      rows((row) => {
        own.push(keyOf(row));
        if (!this.#earlier.has(keyOf(row))) visit(row);
      });
      for (const key of own) this.#earlier.add(key);
    };
  }
}

function recordsOf(project: Project, since: number, name: string): ProjectRecords {
  const { store } = project;
  return {
    id: projectId(store),
    name,
    replies: (visit) => eachUse(store, since, visit),
    injections: (visit) => new Injections(store).eachSince(since, visit),
    outlines: (visit) => new ServedOutlines(store).eachSince(since, visit),
  };
}

const withoutCopied = (records: ProjectRecords, copies: Copies): ProjectRecords => ({
  ...records,
  replies: copies.once(records.replies, ({ key }) => key),
  injections: copies.once(records.injections, ({ at, reason, subject }) => `${at} ${reason} ${subject}`),
  outlines: copies.once(records.outlines, ({ at, via, path }) => `${at} ${via} ${path}`),
});

/** Visits the up-to-date records of the project at hand, or of all that the user has. */
export async function eachProject(
  context: Context,
  { since, isAll }: { since: number; isAll: boolean },
  visit: (records: ProjectRecords) => void,
): Promise<void> {
  if (!isAll) {
    const project = context.project();
    tryRegisterProject(project);
    await catchUp(context, "conversations");
    return visit(recordsOf(project, since, readProfile(project).name));
  }
  const [all, copies] = [knownProjects(context.env), new Copies()];
  for (const known of all.filter(({ missing }) => !missing)) {
    const isTwin = all.some((other) => other !== known && other.name === known.name);
    await inProject(context, known, async (there) => {
      await catchUp(there, "conversations");
      const project = there.project();
      const name = isTwin ? `${known.name} (${projectId(project.store).slice(0, 4)})` : known.name;
      visit(withoutCopied(recordsOf(project, since, name), copies));
    }).catch((error) => context.warn(`${known.root} was left out: ${explain(error)}`));
  }
}
