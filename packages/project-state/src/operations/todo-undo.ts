import { type Context, defineOperation, refusal } from "@lorepin/core-store";
import { changedFields, clip, oneLine, refuseIfChanged } from "@lorepin/core-store/internal";
import * as z from "zod";
import { PRIORITIES, TODO_STATUSES, type Todo } from "../todo.ts";
import { TodoList } from "../todo-list.ts";

const wholeTodo = z.object({
  text: z.string().min(1),
  status: z.enum(TODO_STATUSES),
  priority: z.enum(PRIORITIES),
  branch: z.string().nullable(),
  tags: z.array(z.string()),
  source: z.enum(["manual", "suggested"]),
  cause: z.string().nullable(),
  claimedBy: z.string().nullable(),
  position: z
    .string()
    .regex(/^\d{17,}$/)
    .nullable(),
  createdAt: z.iso.datetime(),
  finishedAt: z.iso.datetime().nullable(),
});
const FIELDS = wholeTodo.keyof().options;

/** Offers to undo a change to a todo. `before` is null if the todo was added, and `after` if it was deleted. */
export function offerTodoUndo(context: Context, id: string, before: Todo | null, after: Todo | null): void {
  const change = before && after ? changedFields(before, after, FIELDS) : { before, after };
  if (change) context.offerUndo?.(todoUndo.name, { id, ...change });
}

/** The `todo undo` operation. It sets back only the fields that were changed, and only if nobody has changed them since. */
export const todoUndo = defineOperation({
  name: "todo undo",
  summary: "Take back a change to a todo, with the input that the change's answer has as undo",
  effect: "write",
  changes: "work",
  input: z.object({
    id: z.string().min(1).max(64),
    before: wholeTodo.partial().nullable(),
    after: wholeTodo.partial().nullable(),
  }),
  run({ project }, { id, before, after }): Todo {
    const todos = new TodoList(project().store);
    return project().store.transaction(() => {
      if (after) {
        refuseIfChanged(`Todo ${id}`, todos.find(id), after);
        return before ? todos.update(id, before) : todos.remove(id);
      }
      const whole = wholeTodo.safeParse(before).data;
      if (!whole) throw refusal(`That is not all of todo ${id}.`, "Add it again instead.");
      return todos.restore({ ...whole, id });
    });
  },
  render: ({ id, text }, { before }) =>
    `${before ? "Restored" : "Removed"} ${id}  ${clip(oneLine(text), 300)}`,
});
