export { branchNotes, focus, renderNotes } from "./branch.ts";
export { configGet, configSet, configUnset } from "./config.ts";
export { activity, log } from "./events.ts";
export { branchField, pageFooter, paging } from "./fields.ts";
export { profile, profileLines } from "./profile.ts";
export { projects } from "./projects.ts";
export {
  todoAdd,
  todoClaim,
  todoDismiss,
  todoDone,
  todoLine,
  todoList,
  todoPromote,
  todoRemove,
  todoUpdate,
} from "./todos.ts";
