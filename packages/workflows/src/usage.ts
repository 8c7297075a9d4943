// The usage report, wired to what sessions and the code map have recorded.
import { explain, knownProjects, type Project, projectId, readProfile } from "@lorepin/core-store";
import { eachUse, Injections } from "@lorepin/session-memory";
import { ServedOutlines } from "@lorepin/summarizer/served";
import { type EachProject, usageOperations } from "@lorepin/telemetry/usage";
import { catchUpWithProgress } from "./brief/operations.ts";
import { inProject } from "./each-project.ts";
import { noteWhereabouts } from "./register.ts";

const eachProject: EachProject = async (context, { since, isAll }, visit) => {
  const seen = new Set<string>();
  const take = async (project: Project): Promise<void> => {
    const { store } = project;
    // A copy of a repository holds the records of its original.
    if (seen.has(projectId(store))) return;
    seen.add(projectId(store));
    await catchUpWithProgress(context, project);
    visit({
      id: projectId(store),
      name: readProfile(project).name,
      replies: (each) => eachUse(store, since, each),
      injections: (each) => new Injections(store).eachSince(since, each),
      outlines: (each) => new ServedOutlines(store).eachSince(since, each),
    });
  };
  if (!isAll) {
    noteWhereabouts(context.project());
    return take(context.project());
  }
  for (const known of knownProjects(context.env).filter(({ missing }) => !missing))
    await inProject(context, known, take).catch((error) =>
      context.warn(`${known.root} was left out: ${explain(error)}`),
    );
};

export const { show, prices, otel } = usageOperations(eachProject);
