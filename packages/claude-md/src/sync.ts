// Keeps the managed block up to date with the store.

import { type Context, explain, loadSettings, type Project } from "@lorepin/core-store";
import { createGit, listWorktrees, type StateChange, workingBranch } from "@lorepin/core-store/internal";
import { readBranchTexts, readProfile, TodoList } from "@lorepin/project-state";
import { adoptBlock } from "./adopt.ts";
import { presentClientIds } from "./clients.ts";
import { blockBody, type LiveState } from "./content.ts";
import {
  type BlockChange,
  type InstructionFile,
  openInstructionFile,
  readParts,
  writeBlock,
} from "./file.ts";
import { instructionsSettings } from "./settings.ts";
import { blockFiles, chooseTarget, filesWithBlock, leftoverFiles } from "./target.ts";

const LIVE_TODOS = 10;

type InstructionsSettings = typeof instructionsSettings.defaults;

interface BlockWrite {
  file: string;
  change: BlockChange;
}

/** What `syncInstructions` did. */
export interface InstructionsSyncResult extends BlockWrite {
  /** The other files that hold the block, for agents that do not read the first. */
  copies: BlockWrite[];
  /** Other instruction files that have a block too, which is no longer updated. */
  leftovers: string[];
}

/** Loads the `instructions` settings. With a live block, the user's choice of file wins over the repository's. */
export async function loadInstructionsSettings({ location, env }: Project): Promise<InstructionsSettings> {
  const settings = await loadSettings(instructionsSettings, location, env);
  // A repository must not move the user's todos from an ignored file to one that is committed.
  const own = settings.live && (await loadSettings(instructionsSettings, undefined, env)).file;
  return own ? { ...settings, file: own } : settings;
}

/** Opens the file that holds the project's block, or that is to hold it. */
export const instructionFileOf = (
  { location: { root }, git }: Project,
  { file }: InstructionsSettings,
): Promise<InstructionFile> => openInstructionFile(root, chooseTarget(root, file), git);

function liveState(project: Project, branch: string | null): LiveState {
  const todos = new TodoList(project.store);
  const query = { status: "open", source: "manual", branch } as const;
  const focus = readBranchTexts(project, branch).focus?.text ?? null;
  return { branch, focus, todos: todos.list({ ...query, limit: LIVE_TODOS }), todoCount: todos.count(query) };
}

/**
 * Writes the block, in as many files as it takes to reach `clients`. That happens under the store's write lock, so the
 * last writer always has the latest state.
 */
export async function syncInstructions(
  project: Project,
  settings: InstructionsSettings,
  clients = presentClientIds(project.env),
): Promise<InstructionsSyncResult> {
  const { root } = project.location;
  const [target, branch] = [await instructionFileOf(project, settings), await project.branch()];
  const names = blockFiles(root, settings.file, clients);
  const others = await Promise.all(
    names.slice(1).map((name) => openInstructionFile(root, name, project.git)),
  );
  // A file that cannot be edited stops the sync before any other is changed.
  for (const other of others) readParts(other);
  await adoptBlock(project, target);
  const written = project.store.transaction(() => {
    const live = settings.live ? liveState(project, branch) : undefined;
    const body = blockBody({ profile: readProfile(project), live, greeting: settings.greeting });
    const write = (it: InstructionFile): BlockWrite => ({ file: it.name, change: writeBlock(it, body) });
    return { ...write(target), copies: others.map(write) };
  });
  return { ...written, leftovers: leftoverFiles(root, names) };
}

/** Updates a block that exists. Only `init` and `sync` add one. */
async function refresh(project: Project, onlyIfLive: boolean): Promise<void> {
  const settings = await loadInstructionsSettings(project);
  if (onlyIfLive && !settings.live) return;
  const { root } = project.location;
  const target = chooseTarget(root, settings.file);
  if (filesWithBlock(root, target).includes(target)) await syncInstructions(project, settings, []);
}

/** Updates the blocks of all worktrees, which share the todos. The change is saved by now, so an error only warns. */
export async function refreshBlocks(context: Context, changed: StateChange): Promise<void> {
  const project = context.project();
  for (const location of listWorktrees(project.location)) {
    // The profile is in every block, and the todos and the focus only in a live one.
    const onlyIfLive = changed === "work" || location !== project.location;
    const git = createGit(location.root, project);
    const worktree = { ...project, location, git, branch: () => workingBranch(location, git) };
    await refresh(worktree, onlyIfLive).catch((error) =>
      context.warn(`The instruction file in ${location.root} was not refreshed. ${explain(error)}`),
    );
  }
}

export const describeLeftover = (file: string): string =>
  `${file} has a block too, which is no longer updated; \`lorepin sync --remove ${file}\` takes it out.`;

function describeWrite({ file, change }: BlockWrite): string {
  const outcomes = {
    created: `Created ${file} with Lorepin's block.`,
    added: `Added Lorepin's block to ${file}.`,
    updated: `Updated Lorepin's block in ${file}.`,
    removed: `Removed Lorepin's block from ${file}.`,
    unchanged: `Lorepin's block in ${file} is up to date.`,
  };
  return outcomes[change];
}

/** Says what a sync did, for the user. */
export const describeSync = (result: InstructionsSyncResult): string =>
  [...[result, ...result.copies].map(describeWrite), ...result.leftovers.map(describeLeftover)].join("\n");
