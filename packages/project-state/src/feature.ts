import { defineFeature, lazy } from "@lorepin/core-store";
import { projectStateSchema } from "./schema.ts";

const todos = lazy(() => import("./operations/todos.ts"));
const branch = lazy(() => import("./operations/branch.ts"));
const projects = lazy(() => import("./operations/projects.ts"));

/** Todos, each branch's focus and notes, the project's profile, and the list of the user's projects. */
export const projectState = defineFeature({
  name: "project-state",
  schemas: [projectStateSchema],
  operations: {
    focus: branch("focus"),
    "branch-notes": branch("branchNotes"),
    project: lazy(() => import("./operations/profile.ts"))("profileOperation"),
    "todo list": todos("todoList"),
    "todo add": todos("todoAdd"),
    "todo update": todos("todoUpdate"),
    "todo move": todos("todoMove"),
    "todo claim": todos("todoClaim"),
    "todo done": todos("todoDone"),
    "todo promote": todos("todoPromote"),
    "todo dismiss": todos("todoDismiss"),
    "todo remove": todos("todoRemove"),
    projects: projects("projects"),
  },
  groups: { todo: "Keep a list of tasks for you and your agents" },
  tools: { default: [todos("todoTool"), branch("focusTool")], admin: [projects("projects")] },
  brief: lazy(() => import("./brief.ts"))("briefSections"),
  tables: lazy(() => import("./tables.ts"))("tables"),
  erase: lazy(() => import("./erase.ts"))("eraser"),
  forget: todos("forgetter"),
});
