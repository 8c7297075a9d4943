// Keeping the managed block in step with the store.

import {
  type BlockChange,
  blockBody,
  chooseTarget,
  filesWithBlock,
  type InstructionFile,
  type LiveState,
  openInstructionFile,
  writeBlock,
} from "@lorepin/claude-md";
import {
  type Config,
  type Context,
  explain,
  loadConfig,
  type Operation,
  type Project,
  readBranchTexts,
  readProfile,
  TodoList,
} from "@lorepin/core-store";
import { adoptBlock } from "./adopt.ts";

const LIVE_TODOS = 10;

type Settings = Config["instructions"];

export interface Synced {
  file: string;
  change: BlockChange;
  /** Other instruction files that have a block too, which nothing keeps up. */
  leftovers: string[];
}

export const instructionSettings = async ({ location, env }: Project): Promise<Settings> =>
  (await loadConfig(location, env)).instructions;

export const targetOf = (
  { location: { root }, git }: Project,
  { file }: Settings,
): Promise<InstructionFile> => openInstructionFile(root, chooseTarget(root, file), git);

function liveState(project: Project, branch: string | null): LiveState {
  const todos = new TodoList(project.store);
  const query = { status: "open", source: "manual", branch } as const;
  const focus = readBranchTexts(project, branch).focus?.text ?? null;
  return { branch, focus, todos: todos.list({ ...query, limit: LIVE_TODOS }), todoCount: todos.count(query) };
}

/** The store's write lock is the file's lock too, so the last writer always has the latest state. */
export async function syncInstructions(project: Project, settings: Settings): Promise<Synced> {
  const [target, branch] = [await targetOf(project, settings), await project.branch()];
  await adoptBlock(project, target);
  const change = project.store.transaction(() => {
    const live = settings.live ? liveState(project, branch) : undefined;
    return writeBlock(
      target,
      blockBody({ profile: readProfile(project), live, greeting: settings.greeting }),
    );
  });
  const leftovers = filesWithBlock(project.location.root, target.name).filter((name) => name !== target.name);
  return { file: target.name, change, leftovers };
}

/** "profile" is in every block, and "work" only in a live one. */
type Changed = "profile" | "work";

/** Never adds a block: only `init` and `sync` do. The change itself is saved by now, so a fault is only a warning. */
async function refresh({ warn }: Context, project: Project, changed: Changed): Promise<void> {
  try {
    const settings = await instructionSettings(project);
    if (changed === "work" && !settings.live) return;
    const { root } = project.location;
    const target = chooseTarget(root, settings.file);
    if (filesWithBlock(root, target).includes(target)) await syncInstructions(project, settings);
  } catch (error) {
    warn(`The instruction file was not refreshed. ${explain(error)}`);
  }
}

/** The operation, followed by a refresh of the block if it wrote something that is in there. */
export const refreshing = (changed: Changed, operation: Operation): Operation => ({
  ...operation,
  async run(context, input) {
    const output = await operation.run(context, input);
    if (!operation.worksPaused?.(input)) await refresh(context, context.project(), changed);
    return output;
  },
});
