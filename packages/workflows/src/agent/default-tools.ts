// Their schemas carry no limits and few words: the commands behind them check the input.
import { LorepinError, type Operation, PRIORITIES } from "@lorepin/core-store";
import * as z from "zod";
import * as load from "../load.ts";
import { type Call, composeTool } from "./compose.ts";
import { text, texts } from "./fields.ts";
import { recall, remember } from "./memory-tools.ts";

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
    "Find the files for a question, identifier, error or bug report, with matching lines. " +
    "Call it before grep when you do not know where to look.",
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
  route: ({ symbol, ...values }) => [
    [load.withNotes(load.read("agentRead")), { ...values, symbol: symbol || undefined }],
  ],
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
