import { join } from "node:path";
import { defineOperation, refusal, usageError } from "@lorepin/core-store";
import { tryLock } from "@lorepin/core-store/internal";
import * as z from "zod";
import { Ablation } from "../ablation/ablation.ts";
import { CONDITIONS } from "../ablation/journal.ts";
import { renderResults } from "../ablation/results.ts";
import { parseTaskFile } from "../ablation/task-file.ts";
import { agentField } from "../fields.ts";
import { WorktreeManager } from "../isolation/worktree-manager.ts";
import { DEFAULT_AGENT } from "../queue/task.ts";
import { DispatchEngine } from "../run/engine.ts";
import { recoverRuns } from "../run/recovery.ts";
import { readTextFile } from "./text-input.ts";

const input = z.object({
  file: z
    .string()
    .min(1)
    .describe(
      "A JSON list of tasks, each with a title and optionally a body, check, data, task_type and agent",
    ),
  agent: agentField.default(DEFAULT_AGENT).describe("For tasks that name none"),
  repeat: z.int().min(1).max(20).default(1).describe("How often each task runs under each condition"),
  budget: z
    .number()
    .positive()
    .max(100_000)
    .default(5)
    .describe("The most dollars to spend, counting earlier runs of this file"),
  condition: z
    .array(z.enum(CONDITIONS))
    .optional()
    .describe(`Only the baseline and this one of ${CONDITIONS.slice(1).join(", ")}`),
  dryRun: z.boolean().default(false).describe("Only show what is done and what is left"),
  reset: z.boolean().default(false).describe("Forget earlier results and start again"),
});

export const ablate = defineOperation({
  name: "ablate",
  summary: "Measure how each prompt option changes the cost and success of your dispatched tasks",
  effect: "write",
  onlyReads: ({ dryRun }) => dryRun,
  input,
  positional: ["file"],
  async run(context, { file, agent, repeat, budget, condition = [...CONDITIONS], dryRun, reset }) {
    if (dryRun && reset) throw usageError("ablate", "Give --dry-run or --reset, not both.");
    const tasks = parseTaskFile(await readTextFile(context, file), file, agent);
    const engine = await DispatchEngine.start(context);
    const conditions = CONDITIONS.filter((it) => it === "baseline" || condition.includes(it));
    const ablation = new Ablation(engine, tasks, conditions, repeat);
    if (dryRun || (!reset && ablation.remaining().length === 0)) return ablation.results(null);
    await ablation.check();
    using held = tryLock(join(engine.project.location.dataDir, "ablation.lock"));
    if (!held) throw refusal("Another ablation is running in this project.", "Wait for it to end.");
    if (reset) ablation.journal.reset();
    await recoverRuns(context);
    await using worktrees = await WorktreeManager.open(engine.project, context.warn);
    return ablation.results(await context.ui.stoppable((signal) => ablation.run(worktrees, budget, signal)));
  },
  render: renderResults,
  failed: ({ stopped }) => stopped !== null,
});
