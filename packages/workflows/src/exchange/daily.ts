// The daily snapshot. Hooks load this.
import { statSync } from "node:fs";
import { DAY_MS, digest, type Project } from "@lorepin/core-store";
import { saveSnapshot, snapshotAge } from "@lorepin/core-store/snapshots";
import { recordFault } from "../faults.ts";

/** A hook has the time to copy a store of this size. */
const SMALL_BYTES = 16 * 1024 * 1024;

/** The oldest commit of HEAD's first parents. A shallow clone has another. */
export async function firstCommit({ git }: Pick<Project, "git">): Promise<string | null> {
  return (
    (await git(["rev-list", "--first-parent", "--max-parents=0", "--ignore-missing", "HEAD", "--"])).trim() ||
    null
  );
}

/** What clones of one repository have in common. The remote's address may hold a token, so only its digest is kept. */
export async function marksOf({ git }: Pick<Project, "git">): Promise<string[]> {
  const url = await git(["config", "remote.origin.url"], { accept: [1] });
  const origin = url
    .trim()
    .replace(/^\w+:\/\/|\.git\/?$|\/$/g, "")
    .replace(/^[^/]*@/, "")
    .replace(":", "/");
  return [await firstCommit({ git }), origin && digest(origin)].filter((it): it is string => Boolean(it));
}

export const takeSnapshot = async (project: Project): Promise<string> =>
  saveSnapshot(project, "daily", await marksOf(project));

/** In passing, so a failure is only recorded. A hook gives `detach`, for a store that takes long. */
export async function snapshotIfDue(project: Project, detach?: (args: string[]) => void): Promise<void> {
  try {
    if (snapshotAge(project) < DAY_MS) return;
    if (detach && statSync(project.store.file).size > SMALL_BYTES)
      detach(["snapshot", "-C", project.location.root]);
    else await takeSnapshot(project);
  } catch (error) {
    recordFault(project.location, "snapshot", error);
  }
}
