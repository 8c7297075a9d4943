import { type Context, defineOperation, explain, isLorepinError, usageError } from "@lorepin/core-store";
import { plural, watchWorktree } from "@lorepin/core-store/internal";
import * as z from "zod";
import type { CodeMap } from "../code-map.ts";
import { planSummaries, writeSummaries } from "../summaries/model.ts";
import { writeSidecars } from "../summaries/sidecars.ts";
import { Summaries } from "../summaries/store.ts";
import { asPerson, fromSummaries, targetOf, withMap, worktreeOf } from "./context.ts";
import { type IndexReport, renderEstimate, renderReport, reportOf } from "./index-report.ts";
import { type PricedModel, summaryModel } from "./summary-model.ts";

const input = z.object({
  paths: z.array(z.string()).default([]).describe("With --ai: summarise only these files and folders"),
  watch: z.boolean().default(false).describe("Keep running, and index each file when it is saved"),
  ai: z.boolean().default(false).describe("Have a model summarise the files that have no summary"),
  dryRun: z.boolean().default(false).describe("With --ai: only estimate the cost"),
  concurrency: z.int().min(1).max(16).default(4).describe("With --ai: how many calls at a time"),
  sidecars: z.boolean().default(false).describe("Write a .summary file beside each file, as ContextFS does"),
});

type IndexInput = z.output<typeof input>;

async function summarise(
  context: Context,
  map: CodeMap,
  model: PricedModel,
  request: IndexInput,
): Promise<Partial<IndexReport>> {
  const summaries = new Summaries(context.project().store);
  const targets = await Promise.all(request.paths.map((path) => targetOf(asPerson(context), path)));
  const within = targets.map((it) => ("folder" in it ? it.folder : it.source.path));
  const { paths, ...plan } = planSummaries(map, summaries, within);
  const { id, budgetTokens } = model;
  const usd = model.priceOf(plan.inputTokens, plan.outputTokens);
  const estimate = { ...plan, model: id, files: paths.length, usd, budgetTokens };
  context.ui.show(renderEstimate(estimate));
  // Without a terminal, --ai counts as consent, and the daily budget limits the cost.
  if (request.dryRun || paths.length === 0 || !(await context.ui.confirm("Go ahead?", true)))
    return { estimate };
  const run = await context.ui.progress(`Asking ${id}`, (report) =>
    writeSummaries(map, summaries, paths, { model, concurrency: request.concurrency, report }),
  );
  return { estimate, summaries: { ...run, left: paths.length - run.written } };
}

function indexOnce(context: Context, request: IndexInput, model?: PricedModel): Promise<IndexReport> {
  return withMap(asPerson(context), async (map) => {
    const report = { ...reportOf(map), ...(model && (await summarise(context, map, model, request))) };
    if (!request.sidecars || request.dryRun) return report;
    const all = fromSummaries(context, (summaries) => summaries.all());
    return { ...report, sidecars: writeSidecars(map, all ?? new Map()) };
  });
}

function watch(context: Context, request: IndexInput): Promise<never> {
  const { location, git } = worktreeOf(context);
  // Warnings are normally shown when an operation ends. This one never does, so show them at once.
  const watching = { ...context, warn: context.ui.show };
  let isFirst = true;
  return watchWorktree({ location, git, env: context.env }, async () => {
    try {
      const report = await indexOnce(watching, request);
      const { updated, removed } = report;
      if (isFirst) context.ui.show(`${renderReport(report)}\nWatching for saves; Ctrl+C stops.`);
      else if (updated + removed > 0)
        context.ui.show(`Updated ${plural(updated, "file")}${removed > 0 ? `, removed ${removed}` : ""}.`);
      isFirst = false;
    } catch (error) {
      if (!isLorepinError(error, "STORE_BUSY")) throw error;
      context.ui.show(explain(error));
    }
  });
}

export const index = defineOperation({
  name: "index",
  summary: "Update the code index now; otherwise that happens when it is needed",
  effect: "write",
  onlyReads: ({ ai }) => !ai,
  input,
  positional: ["paths"],
  async run(context, request) {
    const { ai, paths, dryRun } = request;
    if (!ai && (paths.length > 0 || dryRun))
      throw usageError("index", `${dryRun ? "--dry-run" : "A path"} only goes with --ai.`);
    if (ai && request.watch)
      throw usageError("index", "--ai does not go with --watch, where each save would cost money.");
    // This throws if there is no store or Lorepin is paused, before any work is done.
    if (ai) context.project();
    return request.watch
      ? watch(context, request)
      : indexOnce(context, request, ai ? await summaryModel(context) : undefined);
  },
  render: renderReport,
  failed: ({ summaries }) => Boolean(summaries?.stoppedBy || summaries?.failures.length),
});
