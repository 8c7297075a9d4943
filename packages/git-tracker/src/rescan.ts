import { allClientsExclusions } from "@lorepin/clients/internal";
import type { Context, Exclusions, Project } from "@lorepin/core-store";
import { listFiles } from "@lorepin/core-store/internal";
import { updateProfile } from "@lorepin/project-state";
import { branchKey } from "@lorepin/project-state/internal";
import { baselineFor, saveBaseline } from "./comments/baselines.ts";
import { findSourceTodos } from "./comments/find.ts";
import { scanStack } from "./stack/scan.ts";

/** Scans the stack again, and saves it in the profile. What the user has set stays. */
export async function rescanStack({ warn }: Context, project: Project): Promise<void> {
  const all = allClientsExclusions(project);
  // Every agent reads the result. A broken settings file restricts agents, but must not empty a person's scan.
  const exclusions: Exclusions = (path) => (all(path)?.isUnreadable ? project.exclusions?.(path) : all(path));
  const { stack, problems } = scanStack({ ...project, exclusions }, await listFiles(project.git));
  for (const problem of problems.slice(0, 5)) warn(problem);
  updateProfile(project, { stack });
}

/** Counts the source TODOs. Only the first scan becomes the baseline, or `goodbye` would miss comments added since. */
export async function countSourceTodos({ warn }: Context, project: Project): Promise<number> {
  const { todos } = await findSourceTodos(project, warn);
  const key = branchKey(project, await project.branch());
  if (!baselineFor(project.store, key)) saveBaseline(project.store, key, todos);
  return todos.length;
}
