// What Lorepin's other packages use. None of it is public, and any release may change it.
export {
  archiveBranchTexts,
  type BranchText,
  branchesWithState,
  branchKey,
  followRename,
  releaseTodos,
} from "./branch-texts.ts";
export { inProject, registerProject, tryRegisterProject } from "./known-projects.ts";
export { profileOperation } from "./operations/profile.ts";
export { profileLines, profileTimes, type Stack } from "./profile.ts";
export { describePriority } from "./tables.ts";
export { PRIORITIES, todoMarks } from "./todo.ts";
