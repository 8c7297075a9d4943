// Their schemas carry no limits and few words: the commands behind them check the input.
import { LorepinError, type Operation, PRIORITIES } from "@lorepin/core-store";
import * as z from "zod";
import * as load from "../load.ts";
import { type Call, composeTool } from "./compose.ts";

const text = (description?: string): z.ZodOptional<z.ZodString> =>
  description ? z.string().optional().describe(description) : z.string().optional();
const texts = z.array(z.string()).optional();

/** Models fill in fields that they have nothing for. */
const withoutEmpty = <Values extends object>(values: Values): Partial<Values> =>
  Object.fromEntries(
    Object.entries(values).filter(([, it]) => it !== undefined && it.length !== 0),
  ) as Partial<Values>;

const context = composeTool({
  name: "context",
  description:
    "Get where work on this branch stopped. Call it at the start if no <lorepin-brief> was given, and after switching branch.",
  alwaysLoad: true,
  effect: "read",
  input: z.object({
    show: z.enum(["brief", "status", "todos", "branch-notes", "sessions"]).optional(),
    full: z.boolean().optional(),
    branch: text(),
    id: text("A session record"),
  }),
  route({ show = "brief", full, branch, id }) {
    const views: Record<typeof show, Call> = {
      brief: [load.briefs("brief"), { full }],
      status: [load.status, { full }],
      todos: [load.todos("list"), { all: full, branch }],
      "branch-notes": [load.aims("branchNotes"), { branch }],
      sessions: [load.goodbyes("sessions"), { id, branch }],
    };
    return [views[show]];
  },
});

const search = composeTool({
  name: "search",
  description:
    "Find the files for a question, identifier, error or bug report, with matching lines. Call it before grep when you do not know where to look.",
  alwaysLoad: true,
  effect: "read",
  input: z.object({ query: z.string(), path: text(), limit: z.number().optional() }),
  route: ({ limit, ...values }) => [
    [
      load.search("agentSearch"),
      { ...values, limit, tokens: Math.min(Math.max(10, limit ?? 0) * 100, 8000) },
    ],
  ],
});

const read = composeTool({
  name: "read",
  description:
    "Read code in few tokens: a large file or folder gives its outline, symbol or lines exact source. Call it before opening a file whole.",
  alwaysLoad: true,
  effect: "read",
  input: z.object({
    file: z.string(),
    symbol: text("total or Cart.total"),
    lines: text("12-40"),
    full: z.boolean().optional(),
    related: z.boolean().optional().describe("Importers, co-changes"),
  }),
  route: ({ symbol, ...values }) => [[load.read("agentRead"), { ...values, symbol: symbol || undefined }]],
});

const recall = composeTool({
  name: "recall",
  description:
    "Search notes, past conversations, todos and commits. Call it before deciding or debugging what may have come up before.",
  alwaysLoad: true,
  effect: "read",
  input: z.object({
    query: text(),
    kind: text("note, message, commit, todo…"),
    branch: text(),
    file: text(),
    since: text("2026-12-28 or 7d"),
    until: text(),
    around: text("A hit's id, to read more"),
    limit: z.number().optional(),
  }),
  route: (values) => [[load.recall(true), withoutEmpty(values)]],
});

const remember = composeTool({
  name: "remember",
  description:
    "Keep a lasting decision or pitfall that the code does not show; agents get it on opening that code. With id, edits a note; id alone confirms it.",
  alwaysLoad: true,
  isDestructive: true,
  effect: "write",
  input: z.object({
    text: text(),
    about: texts.describe("path or path#symbol"),
    kind: z.enum(["fact", "decision", "discovery", "milestone", "question"]).optional(),
    why: text(),
    alternatives: texts,
    tags: texts,
    pin: z.boolean().optional().describe("To every brief"),
    replaces: texts.describe("Note ids"),
    id: text(),
    answer: text(),
  }),
  route(given) {
    const { id, pin, answer, replaces = [], ...fields } = withoutEmpty(given);
    if (!id) return [[load.noteChange("remember", true), { ...fields, pin, answer, replaces }]];
    const change = (name: Parameters<typeof load.noteChange>[0], values: object = { id }): Call => [
      load.noteChange(name, true),
      values,
    ];
    const calls = [
      ...(Object.keys(fields).length > 0 ? [change("edit", { id, ...fields })] : []),
      ...(answer ? [change("answer", { id, answer })] : []),
      ...(pin === undefined ? [] : [change(pin ? "pin" : "unpin")]),
      ...replaces.map((old) => change("supersede", { old, new: id })),
    ];
    return calls.length > 0 ? calls : [change("confirm")];
  },
});

const summarize = composeTool({
  name: "summarize",
  description: "Keep your summary of a file that was hard to understand, until it changes.",
  isDestructive: true,
  effect: "write",
  input: z.object({ file: z.string(), text: z.string() }),
  route: (values) => [[load.summarize("agentSummarize"), values]],
});

const history = composeTool({
  name: "history",
  description:
    "List commits, pushes, sessions and logged events, newest first. Call it when asked what was done or when.",
  effect: "read",
  input: z.object({
    type: text(),
    branch: text(),
    limit: z.number().optional(),
    skip: z.number().optional(),
  }),
  route: (values) => [[load.events("activity"), values]],
});

const log = composeTool({
  name: "log",
  description: "Record an event, such as a release. Edits, commits and test runs are captured already.",
  effect: "write",
  input: z.object({
    type: z.string().describe("One word"),
    message: z.string(),
    data: texts.describe("key=value"),
  }),
  route: (values) => [[load.events("log"), values]],
});

const todo = composeTool({
  name: "todo",
  description:
    "Change the todos, which outlast this conversation; context lists them. Claim one before you start it; with no id you get the most urgent.",
  isDestructive: true,
  effect: "write",
  input: z.object({
    action: z.enum(load.TODO_CHANGES),
    id: text(),
    text: text(),
    priority: z.enum(PRIORITIES).optional(),
    status: z.enum(["todo", "in_progress", "blocked", "done"]).optional(),
    tags: texts,
    branch: text(". for this one only"),
  }),
  route: ({ action, ...values }) => [
    [load.todos(action), { ...values, ...(action === "add" && { branch: values.branch || undefined }) }],
  ],
});

const aim = composeTool({
  name: "focus",
  description:
    'Set the focus (text) and notes of this branch, or facts of the project. Call it when the user changes direction. "" clears a field.',
  isDestructive: true,
  effect: "write",
  input: z.object({
    text: text(),
    notes: text("Replaced, unless append"),
    append: z.boolean().optional(),
    branch: text(),
    stage: text(),
    block: texts,
    unblock: texts,
    name: text(),
    description: text(),
  }),
  route({ text, notes, append, branch, ...fields }) {
    const written = (value: string): object => ({
      ...(value.trim() ? { text: value } : { clear: true }),
      branch: branch || undefined,
    });
    const calls: Call[] = [
      ...(text === undefined ? [] : [[load.aims("focus"), written(text)] as Call]),
      ...(notes === undefined ? [] : [[load.aims("branchNotes"), { ...written(notes), append }] as Call]),
      ...(Object.values(fields).some((value) => value !== undefined)
        ? [[load.aims("profile"), fields] as Call]
        : []),
    ];
    if (calls.length > 0) return calls;
    throw new LorepinError("USAGE", "Nothing was given to set.", {
      hint: "The context tool shows the focus.",
    });
  },
});

const goodbye = composeTool({
  name: "goodbye",
  description: "Save a session record when the user is done for now.",
  effect: "write",
  input: z.object({
    message: text("For the next brief"),
    next: texts.describe("Steps left"),
  }),
  route: ({ message, next }) => [[load.goodbyes("goodbye"), { message: message || undefined, next }]],
});

/** None of these can run a command or spend money, so they are safe to allow. */
export const DEFAULT_TOOLS: Operation[] = [
  context,
  search,
  read,
  recall,
  history,
  remember,
  todo,
  aim,
  log,
  summarize,
  goodbye,
];
