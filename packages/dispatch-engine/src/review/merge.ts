// The three-way merge of a run's commit into a tree. It writes only objects.
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { scriptsFromCheckout } from "../isolation/agent-worktree.ts";
import { commitTree, listPaths } from "../isolation/plumbing.ts";
import type { ScratchRepository } from "./scratch.ts";

export type TreeMergeResult = { tree: string } | { conflicts: string[] };

/** Git before 2.38 answers `merge-tree --write-tree` with its usage. */
const USAGE_EXIT_CODE = 129;

/** Git before 2.38 can only merge in a working tree, so an empty folder serves as one. */
async function mergeInFolder(scratch: ScratchRepository, ours: string): Promise<TreeMergeResult> {
  const { git, root, folder, changes } = scratch;
  const workTree = mkdtempSync(join(folder, "merge-"));
  const scripts = await scriptsFromCheckout(git, root, scratch.env);
  const settings = Object.entries(scripts).filter(([name]) => /^(?:GIT_CONFIG_|LOREPIN_CHECKOUT)/.test(name));
  const env = {
    ...Object.fromEntries(settings),
    GIT_WORK_TREE: workTree,
    GIT_INDEX_FILE: `${workTree}.index`,
  };
  const inFolder: ScratchRepository["git"] = (args, call) => git(args, { ...call, env });
  await inFolder(["read-tree", ours]);
  try {
    await inFolder(["merge-recursive", "--histogram", changes.base, "--", ours, changes.commit]);
    return { tree: (await inFolder(["write-tree"])).trim() };
  } catch (error) {
    if ((error as { cause?: { code?: unknown } }).cause?.code !== 1) throw error;
    const unmerged = await listPaths(inFolder, "--unmerged");
    return { conflicts: unmerged.map((entry) => entry.slice(entry.indexOf("\t") + 1)) };
  }
}

async function mergeInMemory(scratch: ScratchRepository, ours: string): Promise<TreeMergeResult | undefined> {
  const args = ["merge-tree", "--write-tree", "--name-only", "-z", ours, scratch.changes.commit];
  const output = await scratch.git(args, { accept: [1, USAGE_EXIT_CODE] });
  // After a clean merge git prints the tree alone. Otherwise files follow, then an empty field and its messages.
  const [tree, ...rest] = output.split("\0");
  if (!tree) return undefined;
  return rest.length === 1 ? { tree } : { conflicts: rest.slice(0, rest.indexOf("")) };
}

export async function mergeInto(scratch: ScratchRepository, tree: string): Promise<TreeMergeResult> {
  const { git, changes } = scratch;
  // As a child of the run's base, the tree is merged from that base whatever has become of the branch's history.
  const ours = await commitTree(git, tree, "Ours\n", changes.base);
  const merged = (await mergeInMemory(scratch, ours)) ?? (await mergeInFolder(scratch, ours));
  if ("tree" in merged) return merged;
  // Git adds a commit's hash to the name of a file that has a folder in its way, and names no file for some folder renames.
  const named = merged.conflicts.map((path) => path.replace(/~[0-9a-f]{40,}$/, ""));
  return { conflicts: named.length > 0 ? [...new Set(named)] : changes.files.map(({ path }) => path) };
}
