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
const pair = text("Who queues the task and which agent does it, such as user:default or agent:reviewer");

export const dispatchTool = composeTool({
  name: "dispatch",
  description:
    "Queue a task for a sandboxed agent, or take a queued task to do yourself and then complete it. " +
    "Call it when the user wants work handed off or picked up. " +
    "Queuing a task does not run it.",
  isDestructive: true,
  effect: "write",
  input: z.object({
    action: z.enum(Object.keys(CHANGES) as (keyof typeof CHANGES)[]),
    id: text("For take, cancel and retry: the task's id. Without it, take gets the most urgent task"),
    title: text("For create: the task in one line"),
    body: text("For create: all that the agent must know, since it does not see this conversation"),
    agent: text("For create and take: the agent that the task is meant for"),
    priority: z.enum(PRIORITIES).optional().describe("For create: how urgent the task is"),
    check: text("For create: a command that must pass afterwards"),
    data: text("For create: structured input, as JSON"),
    type: type.describe("For create: the kind of task"),
    format: z.enum(FORMATS).optional().describe("For create: how the task is written for the model"),
    protocol: text("For create: the id of a protocol to use"),
    claim: text("For renew and complete: the claim that take returned"),
    minutes: z.number().optional().describe("For take and renew: how long you keep the task (default 60)"),
    result: text("For complete: what came of the task"),
    failed: z.boolean().optional().describe("For complete: the task could not be done"),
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
    "List the dispatched tasks or the agents that can do them, or show one task's result, diff or transcript. Call it to learn how a task is going.",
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
    "Register or deprecate a protocol, which is a set of instructions that is added to matching dispatched tasks. " +
    "Call it when several tasks need the same instructions.",
  isDestructive: true,
  effect: "write",
  input: z.object({
    action: z.enum(["register", "deprecate"]),
    text: text("For register: the instructions"),
    type,
    pair,
    id: text("For deprecate: the protocol's id"),
    by: text("For deprecate: the id of the protocol that replaces it"),
  }),
  route: ({ action, ...values }) => [call(registry(action), withoutEmpty(values))],
});

export const protocolsTool = composeTool({
  name: "protocols",
  description:
    "List protocols, show one by its id, or draft one from what earlier tasks have in common. Call it before you register a new protocol.",
  effect: "read",
  input: z.object({ id: text(), type, pair, draft: z.boolean().optional() }),
  route({ id, draft: isDraft, ...scope }) {
    if (isDraft) return [call(registry("draft"), { pair: scope.pair })];
    return [id ? call(registry("get"), { id }) : call(registry("list"), withoutEmpty(scope))];
  },
});
