// The three-way merge of a run's commit into a tree. It writes only objects.
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { commitTree, listPaths } from "../isolation/plumbing.ts";
import { scriptsFromCheckout } from "../isolation/workspace.ts";
import type { Changes } from "../run/report.ts";
import type { Scratch } from "./scratch.ts";

export type Merged = { tree: string } | { conflicts: string[] };

/** Git before 2.38 answers `merge-tree --write-tree` with its usage. */
const USAGE_EXIT_CODE = 129;

/** For a git before 2.38, which can only merge in a working tree. An empty folder serves as one. */
async function mergeInFolder(scratch: Scratch, ours: string, changes: Changes): Promise<Merged> {
  const { git, root, folder } = scratch;
  const place = mkdtempSync(join(folder, "merge-"));
  const scripts = await scriptsFromCheckout(git, root, scratch.env);
  const settings = Object.entries(scripts).filter(([name]) => /^(?:GIT_CONFIG_|LOREPIN_CHECKOUT)/.test(name));
  const env = { ...Object.fromEntries(settings), GIT_WORK_TREE: place, GIT_INDEX_FILE: `${place}.index` };
  const inFolder: Scratch["git"] = (args, call) => git(args, { ...call, env });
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

async function mergeInMemory({ git }: Scratch, ours: string, commit: string): Promise<Merged | undefined> {
  const output = await git(["merge-tree", "--write-tree", "--name-only", "-z", ours, commit], {
    accept: [1, USAGE_EXIT_CODE],
  });
  // After a clean merge git prints the tree alone. Otherwise files follow, then an empty field and its messages.
  const [tree, ...rest] = output.split("\0");
  if (!tree) return undefined;
  return rest.length === 1 ? { tree } : { conflicts: rest.slice(0, rest.indexOf("")) };
}

export async function mergeInto(scratch: Scratch, tree: string, changes: Changes): Promise<Merged> {
  // As a child of the run's base, the tree is merged from that base whatever has become of the branch's history.
  const ours = await commitTree(scratch.git, tree, "Ours\n", changes.base);
  const merged =
    (await mergeInMemory(scratch, ours, changes.commit)) ?? (await mergeInFolder(scratch, ours, changes));
  if ("tree" in merged) return merged;
  // Git adds a commit's hash to the name of a file that has a folder in its way, and names no file for some folder renames.
  const named = merged.conflicts.map((path) => path.replace(/~[0-9a-f]{40,}$/, ""));
  return { conflicts: named.length > 0 ? [...new Set(named)] : changes.files.map(({ path }) => path) };
}
