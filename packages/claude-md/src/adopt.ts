// The block is shared through git and the store is not, so a teammate's stage or name arrives in the block alone.

import type { Project } from "@lorepin/core-store";
import { worktreePath } from "@lorepin/core-store/internal";
import { readProfile, updateProfile } from "@lorepin/project-state";
import { profileTimes } from "@lorepin/project-state/internal";
import { factsIn } from "./content.ts";
import { type InstructionFile, readParts } from "./file.ts";

/** When a commit last brought a line into the file, or 0. */
async function committedAt({ git, location }: Project, file: InstructionFile, line: string): Promise<number> {
  const path = worktreePath(location.root, file.real);
  if (path === undefined) return 0;
  const log = [
    "log",
    "-1",
    "--format=%at",
    `-S${line}`,
    "--ignore-missing",
    "HEAD",
    "--",
    `:(top,literal)${path}`,
  ];
  // A partial clone may lack the versions to search.
  return Number(await git(log, { accept: [128] })) * 1000;
}

/** Takes over what a person set, unless it was set here later: an old branch's block must not turn the stage back. */
export async function adoptBlock(project: Project, file: InstructionFile): Promise<void> {
  const [profile, setAt] = [readProfile(project), profileTimes(project)];
  for (const { field, value, line } of factsIn(readParts(file).block ?? "")) {
    if (value === profile[field]) continue;
    const own = setAt.get(field);
    if (own === undefined || (await committedAt(project, file, line)) > own)
      updateProfile(project, { [field]: value });
  }
}
