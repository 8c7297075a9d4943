// The usage report, wired to what sessions and the code map have recorded.
import { explain, knownProjects, type Project, projectId, readProfile } from "@lorepin/core-store";
import { eachUse, Injections } from "@lorepin/session-memory";
import { ServedOutlines } from "@lorepin/summarizer/served";
import { type EachProject, type ProjectRecords, usageOperations } from "@lorepin/telemetry/usage";
import { catchUpWithProgress } from "./brief/operations.ts";
import { inProject } from "./each-project.ts";
import { noteWhereabouts } from "./register.ts";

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

const eachProject: EachProject = async (context, { since, isAll }, visit) => {
  if (!isAll) {
    const project = context.project();
    noteWhereabouts(project);
    await catchUpWithProgress(context, project);
    return visit(recordsOf(project, since, readProfile(project).name));
  }
  const [all, copies] = [knownProjects(context.env), new Copies()];
  for (const known of all.filter(({ missing }) => !missing)) {
    const isTwin = all.some((other) => other !== known && other.name === known.name);
    await inProject(context, known, async (project) => {
      await catchUpWithProgress(context, project);
      const name = isTwin ? `${known.name} (${projectId(project.store).slice(0, 4)})` : known.name;
      visit(withoutCopied(recordsOf(project, since, name), copies));
    }).catch((error) => context.warn(`${known.root} was left out: ${explain(error)}`));
  }
};

export const { show, prices, otel } = usageOperations(eachProject);
