import { call, composeTool, lazy, type ToolCall, toolField } from "@lorepin/core-store";
import { withoutEmpty } from "@lorepin/core-store/internal";
import { PRIORITIES } from "@lorepin/project-state/internal";
import * as z from "zod";
import { TASK_STATUSES, TASK_TYPES } from "../queue/task.ts";
import { FORMATS } from "../settings.ts";

const { text } = toolField;
const queue = lazy(() => import("./queue.ts"));
const review = lazy(() => import("./review.ts"));
const claims = lazy(() => import("./claims.ts"));
const registry = lazy(() => import("./protocols.ts"));

const CHANGES = {
  create: queue("create"),
  take: claims("take"),
  renew: claims("renew"),
  complete: claims("complete"),
  cancel: queue("cancel"),
  retry: queue("retry"),
};

const type = z.enum(TASK_TYPES).optional();
const pair = text("Who asks and which agent, such as user:default or agent:reviewer");

export const dispatchTool = composeTool({
  name: "dispatch",
  description:
    "Queue a task for a sandboxed agent, or take a queued one to do yourself and then complete it. Queuing runs nothing. " +
    "Each field names the actions that it is for.",
  isDestructive: true,
  effect: "write",
  input: z.object({
    action: z.enum(Object.keys(CHANGES) as (keyof typeof CHANGES)[]),
    id: text("take (the most urgent if not given), cancel, retry"),
    title: text("create"),
    body: text("create: all that the agent must know; it does not see this conversation"),
    agent: text("create, take"),
    priority: z.enum(PRIORITIES).optional().describe("create"),
    check: text("create: a command that must pass afterwards"),
    data: text("create: structured input, as JSON"),
    type: type.describe("create"),
    format: z.enum(FORMATS).optional().describe("create"),
    protocol: text("create: a protocol's id"),
    claim: text("renew, complete: what take returned"),
    minutes: z.number().optional().describe("take, renew: 60 if not given"),
    result: text("complete"),
    failed: z.boolean().optional().describe("complete"),
  }),
  route({ action, ...given }) {
    const { id, ...rest } = withoutEmpty(given);
    const isByClaim = action === "renew" || action === "complete";
    return [call(CHANGES[action], isByClaim ? { claim: id, ...rest } : { id, ...rest })];
  },
});

export const dispatchesTool = composeTool({
  name: "dispatches",
  description:
    "List dispatched tasks, or with id show one's result, diff or transcript. With show: agents, list who can be given one.",
  effect: "read",
  input: z.object({
    id: text(),
    show: z.enum(["result", "diff", "transcript", "agents"]).optional(),
    status: z.enum(TASK_STATUSES).optional(),
    limit: z.number().optional(),
  }),
  route({ id, show = "result", status, limit = 30 }) {
    const views: Record<typeof show, ToolCall> = {
      result: id ? call(review("show"), { id }) : call(queue("list"), { status, limit }),
      diff: call(review("diff"), { id }),
      transcript: call(review("show"), { id, transcript: true }),
      agents: call(queue("agents"), {}),
    };
    return [views[show]];
  },
});

export const protocolTool = composeTool({
  name: "protocol",
  description:
    "Register a reusable instruction text, which joins the prompt of the dispatched tasks it is for, or deprecate one.",
  isDestructive: true,
  effect: "write",
  input: z.object({
    action: z.enum(["register", "deprecate"]),
    text: text("register"),
    type,
    pair,
    id: text("deprecate"),
    by: text("deprecate: its successor"),
  }),
  route: ({ action, ...values }) => [call(registry(action), withoutEmpty(values))],
});

export const protocolsTool = composeTool({
  name: "protocols",
  description:
    "Search protocols by task type and pair, get one by id, or draft one from what a pair's tasks repeat.",
  effect: "read",
  input: z.object({ id: text(), type, pair, draft: z.boolean().optional() }),
  route({ id, draft: isDraft, ...scope }) {
    if (isDraft) return [call(registry("draft"), { pair: scope.pair })];
    return [id ? call(registry("get"), { id }) : call(registry("list"), withoutEmpty(scope))];
  },
});
