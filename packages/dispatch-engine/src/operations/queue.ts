import {
  type Context,
  defineOperation,
  explain,
  isLorepinError,
  loadSettings,
  refusal,
  usageError,
} from "@lorepin/core-store";
import { emptyListText, oneLine, parseJsonc, refuseIfChanged, wasField } from "@lorepin/core-store/internal";
import { PRIORITIES } from "@lorepin/project-state/internal";
import * as z from "zod";
import { isClaudeModel, Roster } from "../agents.ts";
import { agentField, checkField, formatField, protocolId, taskId, titleField, typeField } from "../fields.ts";
import { asJson } from "../json-text.ts";
import { classifyTask } from "../prompt/classify.ts";
import { Protocols } from "../protocols/registry.ts";
import { describeSuggestion, sharedBreakEvens, suggestionAfter } from "../protocols/suggest.ts";
import { Leases } from "../queue/leases.ts";
import { Queue } from "../queue/queue.ts";
import { DEFAULT_AGENT, TASK_STATUSES, type Task } from "../queue/task.ts";
import { recoverRuns } from "../run/recovery.ts";
import { dispatchSettings } from "../settings.ts";
import { limitsLine, taskLine, taskLineWithVerb } from "./render.ts";
import { textOrFile } from "./text-input.ts";

const COMMAND = "dispatch create";

function checkedData(text: string | undefined, file?: string): string | null {
  if (text === undefined) return null;
  try {
    const tree = parseJsonc(text, file ?? "The data", { mayBeList: true });
    if (tree) return asJson(tree, text);
  } catch (error) {
    throw !file && isLorepinError(error) ? usageError(COMMAND, error.message) : error;
  }
  throw usageError(COMMAND, `${file ?? "The data"} is empty.`);
}

/** A task may be queued for an agent that cannot run yet, but the user should know. */
function warnOfAgent({ project, env, warn }: Context, name: string): void {
  const roster = new Roster(project().location, env);
  const obstacle = roster.obstacle(roster.get(name));
  if (obstacle) warn(explain(obstacle));
}

export const create = defineOperation({
  name: COMMAND,
  summary: "Queue a task for an agent",
  effect: "write",
  input: z.object({
    title: titleField.describe("The task, in a line"),
    body: z.string().optional().describe("The details"),
    bodyFile: z.string().min(1).optional().describe("A file with the details, or - for standard input"),
    agent: agentField.default(DEFAULT_AGENT).describe("Who is to do it"),
    priority: z.enum(PRIORITIES).default("medium").describe("Higher ones run first"),
    check: checkField.optional().describe("A command that must pass afterwards, such as npm test"),
    data: z.string().optional().describe("Structured input, as JSON"),
    dataFile: z.string().min(1).optional().describe("A file with the structured input"),
    type: typeField.optional().describe("The kind of task; by default it is inferred from the text"),
    format: formatField.optional().describe("How the task is written for the model"),
    protocol: protocolId.optional().describe("A protocol's id, in place of those that match"),
  }),
  positional: ["title..."],
  letters: { agent: "a", priority: "p" },
  async run(context, { title, agent, priority, check = null, format = null, ...input }) {
    const project = context.project();
    const body = (await textOrFile(context, COMMAND, "body", input.body, input.bodyFile)) ?? "";
    const data = checkedData(
      await textOrFile(context, COMMAND, "data", input.data, input.dataFile),
      input.dataFile,
    );
    warnOfAgent(context, agent);
    const breakEvens = await sharedBreakEvens(context);
    const protocol = input.protocol ? new Protocols(project.store).find(input.protocol).id : null;
    const type = input.type ?? classifyTask(title, body);
    const source = context.isToolCall ? "agent" : "user";
    const given = { title, body, data, type, agent, source, check, format, protocol };
    const task = new Queue(project).create({ ...given, priority, branch: await project.branch() });
    const suggestion = suggestionAfter(project.store, task, breakEvens);
    return { ...task, suggestion: suggestion ? describeSuggestion(suggestion) : null };
  },
  render: (task) => [taskLineWithVerb("Queued", task), task.suggestion].filter(Boolean).join("\n"),
});

export const list = defineOperation({
  name: "dispatch list",
  summary: "List the running, queued and finished tasks",
  effect: "read",
  input: z.object({
    status: z.enum(TASK_STATUSES).optional().describe("Only these"),
    agent: agentField.optional().describe("Only this agent's"),
    limit: z.int().min(1).max(100_000).default(1000).describe("How many"),
  }),
  letters: { status: "s", agent: "a" },
  async run(context, query) {
    await recoverRuns(context);
    return Leases.upToDate(context.project()).queue.list(query);
  },
  render: (tasks, { limit, status, agent }) =>
    [...tasks.map(taskLine), ...(tasks.length === limit ? ["For more, raise the limit."] : [])].join("\n") ||
    emptyListText("tasks", status ?? agent, "dispatch create <title>"),
});

const was = wasField("status");

/** An Undo may come long after its change, when the task has run or is running. It must not repeat or stop that run. */
function changeTask(
  context: Context,
  id: string,
  seen: Record<string, unknown> | undefined,
  change: "cancel" | "retry",
): Task {
  const project = context.project();
  const { queue } = Leases.upToDate(project);
  return project.store.transaction(() => {
    const task = queue.find(id);
    refuseIfChanged(`Task ${task.id}`, task, seen);
    const isQueued = task.status === "pending" && task.machine === null;
    if (change === "cancel" || !isQueued) return queue[change](id);
    context.nothingToDo?.(`Task ${task.id} is queued already.`);
    return task;
  });
}

export const cancel = defineOperation({
  name: "dispatch cancel",
  summary: "Take a task out of the queue, or stop it if it is running",
  effect: "write",
  worksPaused: true,
  input: z.object({ id: taskId, was }),
  positional: ["id"],
  run: (context, input) => changeTask(context, input.id, input.was, "cancel"),
  render: (task) => taskLineWithVerb("Cancelled", task),
});

export const retry = defineOperation({
  name: "dispatch retry",
  summary: "Queue a task again, to run from the start",
  effect: "write",
  input: z.object({
    id: taskId,
    move: z.boolean().default(false).describe("If it belongs to another clone, move it here without asking"),
    was,
  }),
  positional: ["id"],
  async run(context, { id, move, was: seen }) {
    const { project, ui } = context;
    const { machine } = Leases.upToDate(project()).queue.findUnlessRunning(id);
    const risk = `That task belongs to another clone, on ${oneLine(machine ?? "")}, which may run it too until both have synced.`;
    if (machine !== null && !move && !(await ui.confirm(`${risk} Move it here?`, false, { isRisky: true })))
      throw refusal(risk, "Retry it there, or add --yes to move it here.");
    return changeTask(context, id, seen, "retry");
  },
  render: (task) => taskLineWithVerb("Queued again:", task),
});

export const agents = defineOperation({
  name: "dispatch agents",
  summary: "List the agents, with their tools and limits",
  effect: "read",
  input: z.object({}),
  async run({ project, env }) {
    const roster = new Roster(project().location, env);
    const { runner } = await loadSettings(dispatchSettings, undefined, env);
    return roster.names.map((name) => {
      const agent = roster.get(name);
      const obstacle = roster.obstacle(agent);
      return { ...agent, runner: agent.runner ?? runner, obstacle: obstacle ? explain(obstacle) : null };
    });
  },
  render: (all) =>
    all
      .map(({ name, scope, role, runner, model, tools, check, limits, ignored, obstacle }) =>
        [
          `${name} (${scope})${role ? `: ${role}` : ""}`,
          runner !== "api" && `Runner: ${runner}`,
          limitsLine(runner === "codex" && isClaudeModel(model) ? "Codex's own model" : model, limits),
          `Tools: ${tools.join(", ") || "none"}`,
          check && `Check: ${check}`,
          ignored.length > 0 && `Unknown, and ignored: ${ignored.join(", ")}`,
          obstacle,
        ]
          .flatMap((line) => (line ? oneLine(line) : []))
          .join("\n  "),
      )
      .join("\n"),
});
