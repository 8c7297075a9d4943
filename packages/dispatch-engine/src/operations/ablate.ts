import { join } from "node:path";
import { defineOperation, refusal, usageError } from "@lorepin/core-store";
import { tryLock } from "@lorepin/core-store/internal";
import * as z from "zod";
import { Experiment } from "../ablation/experiment.ts";
import { renderFindings } from "../ablation/findings.ts";
import { CONDITIONS } from "../ablation/journal.ts";
import { parseTaskFile } from "../ablation/task-file.ts";
import { agentField } from "../fields.ts";
import { Site } from "../isolation/site.ts";
import { DEFAULT_AGENT } from "../queue/task.ts";
import { Engine } from "../run/engine.ts";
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
    .describe("The most dollars to spend, with what earlier runs of it spent"),
  condition: z
    .array(z.enum(CONDITIONS))
    .optional()
    .describe(`Only the baseline and this one of ${CONDITIONS.slice(1).join(", ")}`),
  dryRun: z.boolean().default(false).describe("Only show what is done and what is left"),
  reset: z.boolean().default(false).describe("Forget earlier results and start again"),
});

export const ablate = defineOperation({
  name: "ablate",
  summary: "Measure what the cache, formats, clarity pass and protocols do for your own tasks",
  effect: "write",
  onlyReads: ({ dryRun }) => dryRun,
  input,
  positional: ["file"],
  async run(context, { file, agent, repeat, budget, condition = [...CONDITIONS], dryRun, reset }) {
    if (dryRun && reset) throw usageError("ablate", "Give --dry-run or --reset, not both.");
    const tasks = parseTaskFile(await readTextFile(context, file), file, agent);
    const engine = await Engine.start(context);
    const conditions = CONDITIONS.filter((it) => it === "baseline" || condition.includes(it));
    const experiment = new Experiment(engine, tasks, conditions, repeat);
    if (dryRun || (!reset && experiment.remaining().length === 0)) return experiment.results(null);
    await experiment.check();
    using held = tryLock(join(engine.project.location.dataDir, "ablation.lock"));
    if (!held) throw refusal("Another ablation is running in this project.", "Wait for it to end.");
    if (reset) experiment.journal.reset();
    await recoverRuns(context);
    await using site = await Site.open(engine.project, context.warn);
    return experiment.results(await context.ui.stoppable((signal) => experiment.run(site, budget, signal)));
  },
  render: renderFindings,
  failed: ({ stopped }) => stopped !== null,
});
