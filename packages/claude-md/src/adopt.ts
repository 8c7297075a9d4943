// The block is shared through git and the store is not, so a teammate's changes to the profile arrive only in the
// block.

import type { Project } from "@lorepin/core-store";
import { worktreePath } from "@lorepin/core-store/internal";
import { readProfile, updateProfile } from "@lorepin/project-state";
import { profileTimes } from "@lorepin/project-state/internal";
import { factsIn } from "./content.ts";
import { type InstructionFile, readParts } from "./file.ts";

/** The time of the last commit that added or removed that line of the file, or 0. */
async function committedAt({ git, location }: Project, file: InstructionFile, line: string): Promise<number> {
  const path = worktreePath(location.root, file.real);
  if (path === undefined) return 0;
  const log = ["log", "-1", "--format=%at", `-S${line}`, "--ignore-missing", "HEAD"];
  // Git exits with 128 if a partial clone lacks the versions to search.
  return Number(await git([...log, "--", `:(top,literal)${path}`], { accept: [128] })) * 1000;
}

/** Copies the block's values into the profile, except those that were set here later: an old branch's block is stale. */
export async function adoptBlock(project: Project, file: InstructionFile): Promise<void> {
  const [profile, setAt] = [readProfile(project), profileTimes(project)];
  for (const { field, value, line } of factsIn(readParts(file).block ?? "")) {
    if (value === profile[field]) continue;
    const own = setAt.get(field);
    if (own === undefined || (await committedAt(project, file, line)) > own)
      updateProfile(project, { [field]: value });
  }
}
