import { branchKey, type Context, type Project, updateProfile } from "@lorepin/core-store";
import { listFiles } from "@lorepin/core-store/files";
import { baselineFor, findSourceTodos, saveBaseline, scanStack } from "@lorepin/git-tracker/scan";

/** Replaces what the last scan found, and nothing that the user set. */
export async function rescan({ warn }: Context, project: Project): Promise<void> {
  const { stack, problems } = scanStack(project, await listFiles(project.git));
  for (const problem of problems.slice(0, 5)) warn(problem);
  updateProfile(project, { stack });
}

/** Gives their number. Only the first scan is kept, or `goodbye` would miss the comments added before a later one. */
export async function countSourceTodos({ warn }: Context, project: Project): Promise<number> {
  const { todos } = await findSourceTodos(project, warn);
  const key = branchKey(project, await project.branch());
  if (!baselineFor(project.store, key)) saveBaseline(project.store, key, todos);
  return todos.length;
}
