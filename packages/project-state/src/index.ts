export { readBranchTexts, writeBranchText } from "./branch-texts.ts";
export { projectState } from "./feature.ts";
export { type KnownProject, knownProjects } from "./known-projects.ts";
export { todoAdd } from "./operations/todos.ts";
export { type Profile, readProfile, updateProfile } from "./profile.ts";
export type { Todo } from "./todo.ts";
export { type NewTodo, TodoList } from "./todo-list.ts";
