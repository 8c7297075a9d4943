import { type Context, LorepinError, Store } from "@lorepin/core-store";
import { schemasOf } from "@lorepin/core-store/internal";
import { mergeStaged } from "../merge-staged.ts";
import type { ImportResult } from "../report.ts";
import { claudeProject } from "./claude-project/index.ts";
import { contextfs } from "./contextfs.ts";
import { devctx } from "./devctx.ts";
import { ImportStaging, type ToolImporter } from "./staging.ts";

export const IMPORTERS: Record<string, ToolImporter> = { devctx, "claude-project": claudeProject, contextfs };

export async function importTool(context: Context, source: string, dryRun: boolean): Promise<ImportResult> {
  const [tool, project] = [IMPORTERS[source] as ToolImporter, context.project()];
  if (!tool.hasData(project))
    throw new LorepinError("NOT_FOUND", `${source} has stored nothing for ${project.location.root}.`, {
      hint: "Run this in the checkout that it was used in.",
    });
  using staged = Store.temporary();
  staged.use(...schemasOf(context.features));
  const staging = new ImportStaging(source, project, staged, await project.branch());
  const finish = await tool.read(staging);
  // Date the staged rows at the start of time, so that any edit of them, on any machine, wins in a merge.
  staged.run("UPDATE changes SET at = 1");
  const { imported: _, ...counts } = await mergeStaged(context, staged, { dryRun, keepsOwn: true });
  const rest = finish?.(dryRun);
  const advice = dryRun ? [] : [...(rest?.advice ?? []), `None of its files was changed. ${tool.removal}`];
  const { unreadable } = staging.reader;
  return { source, dryRun, counts: { ...counts, ...rest?.counts }, unreadable, advice };
}
