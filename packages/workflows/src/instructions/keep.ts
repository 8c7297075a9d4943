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
  createGit,
  explain,
  type Location,
  listWorktrees,
  loadConfig,
  type Operation,
  type Project,
  readBranchTexts,
  readProfile,
  TodoList,
  workingBranch,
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

export async function instructionSettings({ location, env }: Project): Promise<Settings> {
  const settings = (await loadConfig(location, env)).instructions;
  // A repository must not move the user's todos from an ignored file to one that is committed.
  const own = settings.live && (await loadConfig(undefined, env)).instructions.file;
  return own ? { ...settings, file: own } : settings;
}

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

/** Never adds a block: only `init` and `sync` do. */
async function refresh(project: Project, onlyIfLive: boolean): Promise<void> {
  const settings = await instructionSettings(project);
  if (onlyIfLive && !settings.live) return;
  const { root } = project.location;
  const target = chooseTarget(root, settings.file);
  if (filesWithBlock(root, target).includes(target)) await syncInstructions(project, settings);
}

function seenFrom(project: Project, location: Location): Project {
  const git = createGit(location.root, project);
  return { ...project, location, git, branch: () => workingBranch(location, git) };
}

/** Other worktrees share the todos, so their live blocks follow. The change is saved by now, so a fault only warns. */
export async function refreshBlocks({ warn }: Context, project: Project, changed: Changed): Promise<void> {
  for (const location of listWorktrees(project.location)) {
    const onlyIfLive = changed === "work" || location !== project.location;
    await refresh(seenFrom(project, location), onlyIfLive).catch((error) =>
      warn(`The instruction file in ${location.root} was not refreshed. ${explain(error)}`),
    );
  }
}

/** The operation, followed by a refresh of the block if it wrote something that is in there. */
export const refreshing = (changed: Changed, operation: Operation): Operation => ({
  ...operation,
  async run(context, input) {
    const output = await operation.run(context, input);
    if (!operation.onlyReads?.(input)) await refreshBlocks(context, context.project(), changed);
    return output;
  },
});
