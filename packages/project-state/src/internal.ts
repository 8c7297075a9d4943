// What Lorepin's other packages use. None of it is public, and any release may change it.
export {
  archiveBranchTexts,
  branchesWithState,
  branchKey,
  followRename,
  releaseTodos,
} from "./branch-texts.ts";
export { type Dismisser, dismissers } from "./dismissers.ts";
export { registerProject, tryRegisterProject, withKnownProject } from "./known-projects.ts";
export { profileOperation } from "./operations/profile.ts";
export { todoUndo } from "./operations/todo-undo.ts";
export { profileLines, profileTimes } from "./profile.ts";
export { describePriority } from "./tables.ts";
export { PRIORITIES, todoMarks } from "./todo.ts";
