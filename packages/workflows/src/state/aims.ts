// The base package's operations on a branch and the project, wired to git and to the instruction file.
import * as branch from "@lorepin/core-store/operations/branch";
import * as project from "@lorepin/core-store/operations/profile";
import { afterGit } from "../after-git.ts";
import { refreshing } from "../instructions/keep.ts";

export const focus = refreshing("work", afterGit(branch.focus));
export const branchNotes = afterGit(branch.branchNotes);
export const profile = refreshing("profile", afterGit(project.profile));
