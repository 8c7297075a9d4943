// The base package's operations, wired to git and to the instruction file.

import type { Operation } from "@lorepin/core-store";
import * as plain from "@lorepin/core-store/operations";
import { afterGit } from "./after-git.ts";
import { refreshing } from "./instructions/keep.ts";

const changing = (operation: Operation): Operation => refreshing("work", afterGit(operation));

export const activity = afterGit(plain.activity);
export const log = afterGit(plain.log);
export const focus = changing(plain.focus);
export const branchNotes = afterGit(plain.branchNotes);
export const profile = refreshing("profile", afterGit(plain.profile));
export const todoList = afterGit(plain.todoList);

export const TODO_CHANGES = {
  // It logs no event, so it need not wait for git.
  add: refreshing("work", plain.todoAdd),
  update: changing(plain.todoUpdate),
  claim: changing(plain.todoClaim),
  done: changing(plain.todoDone),
  promote: changing(plain.todoPromote),
  dismiss: changing(plain.todoDismiss),
  remove: changing(plain.todoRemove),
};
