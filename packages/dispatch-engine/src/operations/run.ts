import { type Context, defineOperation, refusal, usageError } from "@lorepin/core-store";
import { clip, dollars, plural } from "@lorepin/core-store/internal";
import pLimit from "p-limit";
import * as z from "zod";
import { Roster } from "../agents.ts";
import { agentField, formatField, taskId } from "../fields.ts";
import { WorktreeManager } from "../isolation/worktree-manager.ts";
import { Leases } from "../queue/leases.ts";
import { type Queue, refuseIfQueuedElsewhere } from "../queue/queue.ts";
import type { Task } from "../queue/task.ts";
import { DispatchEngine } from "../run/engine.ts";
import { recoverRuns } from "../run/recovery.ts";
import { TaskRunner } from "../run/runner.ts";
import { RUNNERS } from "../settings.ts";
import { type DryRunResult, dryRunTask, renderDryRun } from "./dry-run.ts";
import { offerClients } from "./offer.ts";
import { nextStep, runRows, taskLine } from "./render.ts";
import { shareRuns } from "./sharing.ts";

const input = z.object({
  id: taskId.optional().describe("The most urgent if not given"),
  all: z.boolean().default(false).describe("Run until the queue is empty"),
  agent: agentField.optional().describe("Only this agent's tasks"),
  source: z
    .enum(["user", "agent", "automation"])
    .optional()
    .describe("Only the tasks that were queued this way"),
  runner: z.enum(RUNNERS).optional().describe("What runs the tasks, overriding their agents' settings"),
  concurrency: z.int().min(1).max(16).default(2).describe("How many at once, with --all"),
  dryRun: z.boolean().default(false).describe("Only show what would be sent, and what stands in the way"),
  verbose: z.boolean().default(false).describe("Report each step on stderr, even if that is no terminal"),
  format: formatField.optional().describe("How the tasks are written for the model"),
  cache: z.boolean().optional().describe("Use the prompt cache"),
  protocols: z.boolean().optional().describe("Add the protocols that match"),
  clarity: z.boolean().optional().describe("Have a local Ollama model tidy each task first"),
});

type DispatchRunInput = z.output<typeof input>;

function requirePending(task: Task): Task {
  if (task.status === "pending") return refuseIfQueuedElsewhere(task);
  const retry = `\`lorepin dispatch retry ${task.id}\` queues it again.`;
  const hint = task.status === "running" ? "Wait for it, or cancel it." : retry;
  throw refusal(`Task ${task.id} is ${task.status}.`, hint);
}

function selectedTasks(queue: Queue, { id, all, agent, source }: DispatchRunInput): Task[] {
  if (id && (all || agent || source))
    throw usageError("dispatch run", "Give an id, or else --all, --agent or --source.");
  return id
    ? [requirePending(queue.find(id))]
    : queue.list({ status: "pending", agent, source, onlyOwn: true, limit: all ? 1000 : 1 });
}

/** Runs the task. If another runner claims it first, `select` finds the next one to try. */
async function runOne(runner: TaskRunner, task: Task | undefined, select: () => Task[]): Promise<Task[]> {
  if (!task) return [];
  const ended = await runner.run(task);
  return ended ? [ended] : runOne(runner, select()[0], select);
}

async function runAll(runner: TaskRunner, { warn }: Context, given: DispatchRunInput): Promise<Task[]> {
  const { tasks, skipped, halt, outages } = await runner.drain(given, given.concurrency);
  for (const [reason, ids] of skipped)
    warn(`Still queued: ${clip(ids.join(", "), 200)}. ${reason}`, { isFailure: true });
  for (const [name, reason] of outages)
    warn(`The runner ${name} stopped, and the rest of its work stays queued. ${reason}`, { isFailure: true });
  if (halt) warn(`Stopped, and the rest stays queued. ${halt}`, { isFailure: true });
  return tasks;
}

function renderEnded(tasks: Task[], isMany: boolean): string {
  if (!isMany)
    return tasks
      .flatMap((it) => [taskLine(it), ...(it.run ? runRows(it.run, 3000) : []), ...nextStep(it)])
      .join("\n");
  const known = tasks.reduce((sum, { run }) => sum + (run?.costUsd ?? 0), 0);
  const cost = `${tasks.some(({ run }) => run?.costUsd === null) ? "at least " : ""}${dollars(known)}`;
  const completed = tasks.filter(({ run }) => run?.outcome === "done").length;
  const atList = tasks.some(({ run }) => run?.client) ? " at API prices" : "";
  return [
    ...tasks.map(taskLine),
    `${completed} of ${plural(tasks.length, "task")} completed, for ${cost}${atList}.`,
  ].join("\n");
}

const listOf = <Item>(output: Item[] | Item | null): Item[] =>
  Array.isArray(output) ? output : output ? [output] : [];

export const run = defineOperation({
  name: "dispatch run",
  summary: "Run a task, or all that are queued, through the Anthropic API, Claude Code or Codex",
  effect: "write",
  onlyReads: ({ dryRun }) => dryRun,
  input,
  positional: ["id"],
  letters: { agent: "a", concurrency: "j" },
  async run(context, given): Promise<Task[] | Task | null> {
    const { queue } = Leases.upToDate(context.project());
    const select = (): Task[] => selectedTasks(queue, given);
    const waiting = select();
    const engine = await DispatchEngine.start(context);
    const asOutput = (tasks: Task[]): Task[] | Task | null => (given.all ? tasks : (tasks[0] ?? null));
    if (given.agent && waiting.length === 0)
      new Roster(engine.project.location, context.env).get(given.agent);
    if (given.dryRun) {
      const brief = await engine.brief();
      return asOutput(await pLimit(1).map(waiting, (task) => dryRunTask(engine, task, given, brief)));
    }
    if (!given.runner) await offerClients(engine, waiting);
    const [first] = waiting;
    return context.ui.stoppable(async (signal) => {
      await recoverRuns(context);
      await using worktrees = await WorktreeManager.open(engine.project, context.warn);
      if (!first) return asOutput([]);
      const progress = given.verbose ? context.ui.aside : context.ui.step;
      const runner = new TaskRunner(engine, worktrees, { overrides: given, signal, progress });
      const ended = await (given.all ? runAll(runner, context, given) : runOne(runner, first, select));
      await shareRuns(context, ended);
      return asOutput(ended);
    });
  },
  render(output, { all, dryRun }) {
    const tasks = listOf(output);
    if (tasks.length === 0) return "No task was run: none is queued that can be.";
    return dryRun ? (tasks as DryRunResult[]).map(renderDryRun).join("\n\n") : renderEnded(tasks, all);
  },
  failed: (output, { dryRun }) => !dryRun && listOf(output).some(({ run }) => run?.outcome !== "done"),
});
