export { type BranchText, readBranchTexts, writeBranchText } from "./branch-texts.ts";
export { projectState } from "./feature.ts";
export { type KnownProject, knownProjects } from "./known-projects.ts";
export { todoAdd } from "./operations/todos.ts";
export { type Profile, type ProjectStack, readProfile, updateProfile } from "./profile.ts";
export type { Priority, Todo, TodoStatus } from "./todo.ts";
export { type NewTodo, type TodoChange, TodoList, type TodoQuery } from "./todo-list.ts";
