import { factsIn, readParts } from "@lorepin/claude-md";
import {
  branchKey,
  type Context,
  type Project,
  readProfile,
  type Stack,
  updateProfile,
} from "@lorepin/core-store";
import { listFiles } from "@lorepin/core-store/files";
import {
  baselineFor,
  describeSkipped,
  saveBaseline,
  scanSourceTodos,
  scanStack,
} from "@lorepin/git-tracker/scan";
import { instructionSettings, targetOf } from "../instructions/keep.ts";

/** Replaces what the last scan found, and nothing that the user set. */
export async function rescan({ warn }: Context, project: Project): Promise<Stack> {
  const { stack, problems } = scanStack(project, await listFiles(project.git));
  problems.slice(0, 5).forEach(warn);
  updateProfile(project, { stack });
  return stack;
}

/** Gives their number. Only the first scan is kept, or `goodbye` would miss the comments added before a later one. */
export async function countSourceTodos({ warn }: Context, project: Project): Promise<number> {
  const { todos, skipped } = scanSourceTodos(project.location.root, await listFiles(project.git));
  if (skipped.length > 0) warn(describeSkipped(skipped));
  const key = branchKey(project, await project.branch());
  if (!baselineFor(project.store, key)) saveBaseline(project.store, key, todos);
  return todos.length;
}

/** In a fresh clone, what a teammate set is in the committed block alone, and writing the block anew would lose it. */
export async function adoptBlock(project: Project): Promise<void> {
  const { block } = readParts(await targetOf(project, await instructionSettings(project)));
  const profile = readProfile(project);
  const stated = Object.entries(factsIn(block ?? ""));
  updateProfile(
    project,
    Object.fromEntries(stated.filter(([field, value]) => value !== Reflect.get(profile, field))),
  );
}
