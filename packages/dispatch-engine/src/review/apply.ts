import { type LorepinError, type Project, refusal } from "@lorepin/core-store";
import { clip, oneLine } from "@lorepin/core-store/internal";
import type { RunChanges } from "../queue/report.ts";
import { isInHistory } from "./landed.ts";
import { mergeInto } from "./merge.ts";
import { openScratch } from "./scratch.ts";
import { checkOut, editsBetween, obstacles, snapshot } from "./working-tree.ts";

const MAX_NAMED = 30;

function mergeError(problem: string, files: string[], hint: string): LorepinError {
  const named = files.slice(0, MAX_NAMED).map((file) => clip(oneLine(file), 300));
  const more = files.length > MAX_NAMED ? ` and ${files.length - MAX_NAMED} more` : "";
  return refusal(
    `The changes do not fit the files as they are now${problem} ${named.join(", ")}${more}.`,
    `Nothing was changed; ${hint}`,
  );
}

/**
 * Merges a run's changes into the working tree, all or nothing, and stages nothing. Returns the paths that it wrote or
 * deleted, which are none if the changes were there already.
 */
export async function applyChanges(project: Project, changes: RunChanges): Promise<string[]> {
  using scratch = openScratch(project, changes);
  const ours = await snapshot(project, scratch);
  const merged = await mergeInto(scratch, ours);
  if ("conflicts" in merged) {
    if (await isInHistory(scratch, ["HEAD"])) return [];
    throw mergeError(
      ", and conflict in",
      merged.conflicts,
      `commit or stash your own work and resolve it with \`git cherry-pick ${changes.branch}\`, or retry the task.`,
    );
  }
  const edits = await editsBetween(scratch.git, ours, merged.tree);
  const blocked = obstacles(scratch.root, edits);
  if (blocked.length > 0)
    throw mergeError(":", blocked, "move those files away or check them out, then apply it again.");
  if (edits.length > 0) await checkOut(scratch, ours, merged.tree, edits);
  return edits.map(({ path }) => path);
}
