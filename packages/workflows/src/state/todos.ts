// The base package's operations on todos, wired to git and to the instruction file.
import { callerOf } from "@lorepin/clients";
import type { Operation } from "@lorepin/core-store";
import * as plain from "@lorepin/core-store/operations/todos";
import { shortSessionId } from "@lorepin/session-memory";
import { afterGit } from "../after-git.ts";
import { refreshing } from "../instructions/keep.ts";

const changing = (operation: Operation): Operation => refreshing("work", afterGit(operation));

export const list = afterGit(plain.todoList);
// It logs no event, so it only waits for git if a branch is named, whose end must then be noticed.
export const add = refreshing(
  "work",
  afterGit(plain.todoAdd, ({ branch }) => Boolean(branch)),
);
export const update = changing(plain.todoUpdate);
export const claim = changing({
  ...plain.todoClaim,
  run(context, input: { id?: string; by?: string }) {
    const { sessionId } = callerOf(context.env);
    const session = sessionId && shortSessionId(sessionId);
    return plain.todoClaim.run(context, { ...input, by: input.by ?? (session && `session ${session}`) });
  },
});
export const done = changing(plain.todoDone);
export const promote = changing(plain.todoPromote);
export const dismiss = changing(plain.todoDismiss);
export const remove = changing(plain.todoRemove);
