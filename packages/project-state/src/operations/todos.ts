import { isDeepStrictEqual } from "node:util";
import { callerOf, shortSessionId } from "@lorepin/clients/internal";
import type { Context, Forgetter, Operation } from "@lorepin/core-store";
import { call, composeTool, defineOperation, rowTarget, toolField, usageError } from "@lorepin/core-store";
import {
  branchField,
  clip,
  emptyListText,
  forgetWords,
  namedBranch,
  oneLine,
  refuseIfChanged,
  rowsStartingWith,
  runInContext,
  tagField,
  tagsField,
  wasField,
} from "@lorepin/core-store/internal";
import * as z from "zod";
import { dismissers } from "../dismissers.ts";
import { PRIORITIES, TODO_STATUSES, type Todo, todoMarks } from "../todo.ts";
import { type TodoChange, TodoList } from "../todo-list.ts";
import { offerTodoUndo } from "./todo-undo.ts";

const id = z.string().trim().min(1).describe("Its id, or enough of the start of it");
const text = z.string().trim().min(1).max(2000).describe("What is to be done");
const priority = z.enum(PRIORITIES).describe("How urgent it is");
const letters = { priority: "p", branch: "b", tags: "t" };
const CHANGES_WORK = { effect: "write", catchUp: "git", changes: "work" } as const;

function todoLine(todo: Todo): string {
  const marks = oneLine(todoMarks(todo).join(", "));
  return `${todo.id}  ${oneLine(todo.text)}${marks && ` (${marks})`}`;
}

const confirmation = (verb: string, todo: Todo): string => `${verb} ${clip(todoLine(todo), 400)}`;

/** Runs a change to one todo in a transaction, and offers to undo it. `state` is what the todo is afterwards, such as "done". */
async function changeTodo(
  context: Context,
  prefix: string,
  state: string,
  change: (todos: TodoList, old: Todo) => Todo,
): Promise<Todo> {
  const project = context.project();
  const branch = await project.branch();
  const todos = new TodoList(project.store);
  return project.store.transaction(() => {
    const old = todos.find(prefix);
    const todo = change(todos, old);
    const data = { id: todo.id };
    if (todo.status === "done" && old.status !== "done")
      project.events.append({ type: "todo_done", message: todo.text, branch, source: "lorepin", data });
    offerTodoUndo(context, todo.id, old, todo);
    if (isDeepStrictEqual(todo, old)) context.nothingToDo?.(`Todo ${todo.id} is ${state} already.`);
    return todo;
  });
}

/** The `todo add` operation. */
export const todoAdd = defineOperation({
  name: "todo add",
  summary: "Add a todo",
  effect: "write",
  // Git only has to be tracked if a branch is named, so that the branch's deletion is noticed later.
  catchUp: { when: ({ branch }) => Boolean(branch), with: "git" },
  changes: "work",
  input: z.object({
    text,
    priority: priority.default("medium"),
    status: z.enum(TODO_STATUSES).default("todo").describe("Its status; in_progress also claims it"),
    tags: tagsField().optional().describe("Tags, with commas between them"),
    branch: branchField().optional().describe("Only for this branch, or . for the current one"),
  }),
  positional: ["text..."],
  letters,
  async run(context, input) {
    const project = context.project();
    const branch = input.branch ? await namedBranch(context, input.branch) : null;
    const todos = new TodoList(project.store);
    return project.store.transaction(() => {
      const added = todos.add({ ...input, branch });
      const todo = input.status === "todo" ? added : todos.update(added.id, { status: input.status });
      offerTodoUndo(context, todo.id, null, todo);
      return todo;
    });
  },
  render: (todo) => confirmation("Added", todo),
});

export const todoList = defineOperation({
  name: "todo list",
  summary: "List open todos, the most urgent first",
  effect: "read",
  catchUp: "git",
  input: z.object({
    all: z.boolean().default(false).describe("Finished and dismissed ones too"),
    status: z.enum(TODO_STATUSES).optional().describe("Only with this status"),
    priority: priority.optional().describe("Only with this priority"),
    tag: tagField().optional().describe("Only with this tag"),
    source: z.enum(["manual", "suggested"]).optional().describe("Only from this source"),
    branch: branchField().optional().describe("Leave out other branches' todos; . is the current branch"),
    limit: z.int().min(1).optional().describe("How many; all if not given"),
  }),
  letters: { all: "a", priority: "p", branch: "b", tag: "t" },
  async run(context, { all, status, branch, ...query }) {
    const project = context.project();
    return new TodoList(project.store).list({
      ...query,
      status: status ?? (all ? undefined : "open"),
      branch: branch && (await namedBranch(context, branch)),
    });
  },
  render: (todos, { status, priority, tag, source, branch }) =>
    todos.map(todoLine).join("\n") ||
    emptyListText("todos", status ?? priority ?? tag ?? source ?? branch, "todo add <text>"),
});

export const todoUpdate = defineOperation({
  name: "todo update",
  summary: "Change a todo",
  ...CHANGES_WORK,
  input: z.object({
    id,
    text: text.optional(),
    status: z.enum(TODO_STATUSES).optional().describe("Its new status; todo releases a claimed one"),
    priority: priority.optional(),
    tags: tagsField().optional().describe('Its tags from now on, or "" for none'),
    branch: z
      .union([z.literal(""), branchField()])
      .optional()
      .describe('Its branch, . for the current one, or "" for none'),
    was: wasField("text", "status", "priority", "tags", "branch"),
  }),
  positional: ["id"],
  letters,
  async run(context, { id, was, ...values }) {
    if (Object.values(values).every((value) => value === undefined))
      throw usageError("todo update", "Give a new text, status, priority, tags or branch.");
    const { branch } = values;
    const named = branch === "" ? null : branch && (await namedBranch(context, branch));
    return changeTodo(context, id, "like that", (todos, old) => {
      refuseIfChanged(`Todo ${old.id}`, old, was);
      return todos.update(old.id, { ...values, branch: named });
    });
  },
  render: (todo) => confirmation("Updated", todo),
});

export const todoMove = defineOperation({
  name: "todo move",
  summary: "Move a todo up or down the list",
  ...CHANGES_WORK,
  input: z.object({
    id,
    to: z.enum(["top", "bottom"]).optional().describe("The end of the list to move it to"),
    before: id.optional().describe("Put it right before this todo"),
    after: id.optional().describe("Put it right after this todo"),
    status: z.enum(["todo", "in_progress", "blocked"]).optional().describe("Change its status too"),
  }),
  positional: ["id", "to"],
  run(context, { id, to, before, after, status }) {
    if ([to, before, after].filter(Boolean).length !== 1)
      throw usageError("todo move", "Give one of top, bottom, --before and --after.");
    return changeTodo(context, id, "there", (todos, old) => {
      if (status && status !== old.status) todos.update(old.id, { status });
      const other = before ?? after ?? todos.list({ status: "open" }).at(to === "top" ? 0 : -1)?.id;
      return todos.move(old.id, before || to === "top" ? "before" : "after", other ?? old.id);
    });
  },
  render: (todo) => confirmation("Moved", todo),
});

export const todoClaim = defineOperation({
  name: "todo claim",
  summary: "Mark a todo as in progress, so that no other agent takes it",
  ...CHANGES_WORK,
  input: z.object({
    id: id.optional().describe("Its id; the most urgent free one if none is given"),
    by: z
      .string()
      .trim()
      .min(1)
      .max(60)
      .optional()
      .describe("Who takes it; by default the agent's session, or this branch"),
  }),
  positional: ["id"],
  async run(context, { id, by }) {
    const project = context.project();
    const branch = await project.branch();
    const { sessionId } = callerOf(context.env);
    const session = sessionId && `session ${shortSessionId(sessionId)}`;
    return new TodoList(project.store).claim({ id, branch, by: by ?? session ?? branch ?? undefined });
  },
  render: (todo) => confirmation("Claimed", todo),
});

const byId = z.object({ id });

function shortcut(
  name: string,
  summary: string,
  verb: string,
  values: TodoChange,
): Operation<typeof byId, Todo> {
  return {
    name: `todo ${name}`,
    summary,
    ...CHANGES_WORK,
    input: byId,
    positional: ["id"],
    run: (context, input) =>
      changeTodo(context, input.id, values.status ?? "accepted", (todos, old) =>
        todos.update(old.id, values),
      ),
    render: ({ id, text }) => `${verb} ${id}  ${clip(oneLine(text), 300)}`,
  };
}

export const todoDone = shortcut("done", "Mark a todo as done", "Finished", { status: "done" });
export const todoPromote = shortcut("promote", "Accept a suggested todo", "Accepted", { source: "manual" });
export const todoDismiss = shortcut(
  "dismiss",
  "Decline a todo, so that it is not suggested again",
  "Dismissed",
  {
    status: "dismissed",
  },
);

export const todoRemove = defineOperation({
  name: "todo remove",
  summary: "Delete a todo",
  ...CHANGES_WORK,
  input: byId,
  positional: ["id"],
  run(context, input) {
    const todo = new TodoList(context.project().store).remove(input.id);
    offerTodoUndo(context, todo.id, todo, null);
    return todo;
  },
  render: (todo) => confirmation("Removed", todo),
});

/** The tool's `dismiss` also takes the ids of other features' open items, since every tool costs tokens. */
const dismissAnything = defineOperation({
  name: "todo dismiss",
  summary: todoDismiss.summary,
  effect: "write",
  input: byId,
  async run(context, input) {
    const isTodo = rowsStartingWith(context.project().store, "SELECT id FROM todos", input.id).length > 0;
    const others = isTodo ? [] : await dismissers.loadAll(context.features);
    const operation = others.map((it) => it(context, input.id)).find(Boolean) ?? todoDismiss;
    return (await runInContext(operation as Operation, input, context)).text;
  },
  render: (said) => said,
});

const ACTIONS = {
  add: todoAdd,
  update: todoUpdate,
  claim: todoClaim,
  done: todoDone,
  promote: todoPromote,
  dismiss: dismissAnything,
  remove: todoRemove,
};

export const todoTool = composeTool({
  name: "todo",
  description:
    "Change the todos, which context lists. " +
    "Call it to save a task for later, or to claim one (by default the most urgent) before you start. " +
    "You can also dismiss open work.",
  isDestructive: true,
  effect: "write",
  input: z.object({
    action: z.enum(Object.keys(ACTIONS) as (keyof typeof ACTIONS)[]),
    id: toolField.text(),
    text: toolField.text(),
    priority: z.enum(PRIORITIES).optional(),
    status: z.enum(["todo", "in_progress", "blocked", "done"]).optional(),
    tags: toolField.texts,
    branch: toolField.text("Use . for this branch only"),
  }),
  route: ({ action, ...values }) => [
    call(ACTIONS[action], { ...values, ...(action === "add" && { branch: values.branch || undefined }) }),
  ],
});

export const forgetter: Forgetter = {
  find: ({ project }, prefix) =>
    rowsStartingWith(project().store, "SELECT id, text FROM todos", prefix).map((todo) =>
      // Session records quote a todo as its id and its text. Together those are always long enough to be erased safely.
      rowTarget("todo", todo, (store) => forgetWords(store, `${todo.id} ${todo.text}`)),
    ),
};
