// The base package's operations on todos, wired to git and to the instruction file.
import type { Operation } from "@lorepin/core-store";
import * as plain from "@lorepin/core-store/operations/todos";
import { afterGit } from "../after-git.ts";
import { refreshing } from "../instructions/keep.ts";

const changing = (operation: Operation): Operation => refreshing("work", afterGit(operation));

export const list = afterGit(plain.todoList);
/** It logs no event, so it need not wait for git. */
export const add = refreshing("work", plain.todoAdd);
export const update = changing(plain.todoUpdate);
export const claim = changing(plain.todoClaim);
export const done = changing(plain.todoDone);
export const promote = changing(plain.todoPromote);
export const dismiss = changing(plain.todoDismiss);
export const remove = changing(plain.todoRemove);
