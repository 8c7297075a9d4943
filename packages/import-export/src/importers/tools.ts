import { type Context, type Env, LorepinError, Store } from "@lorepin/core-store";
import { schemasOf } from "@lorepin/core-store/internal";
import { mergeStaged, type Tally } from "../merge-staged.ts";
import type { Imported } from "../report.ts";
import { claudeProject } from "./claude-project/index.ts";
import { contextfs } from "./contextfs.ts";
import { devctx } from "./devctx.ts";
import { Intake } from "./intake.ts";
import { Reader } from "./reader.ts";

export interface Tool {
  isHere(root: string, env: Env): boolean;
  /** Stages what belongs in the store. It may give a step that takes in the rest, once that is merged. */
  read(intake: Intake): Promise<((dryRun: boolean) => { counts: Tally; advice: string[] }) | undefined>;
  /** How to be rid of the tool. */
  removal: string;
}

export const TOOLS: Record<string, Tool> = { devctx, "claude-project": claudeProject, contextfs };

export async function importTool(context: Context, source: string, dryRun: boolean): Promise<Imported> {
  const [tool, project, reader] = [TOOLS[source] as Tool, context.project(), new Reader()];
  if (!tool.isHere(project.location.root, project.env))
    throw new LorepinError("NOT_FOUND", `${source} has stored nothing for ${project.location.root}.`, {
      hint: "Run this in the checkout that it was used in.",
    });
  using staged = Store.temporary();
  staged.use(...schemasOf(context.features));
  const finish = await tool.read(new Intake(source, project, staged, reader));
  // Whatever has been done to these things since, on any machine, is later than this.
  staged.run("UPDATE changes SET at = 1");
  const { imported: _, ...counts } = await mergeStaged(context, staged, { dryRun, keepsOwn: true });
  const rest = finish?.(dryRun);
  const advice = dryRun ? [] : [...(rest?.advice ?? []), `None of its files was changed. ${tool.removal}`];
  return { source, dryRun, counts: { ...counts, ...rest?.counts }, unreadable: reader.unreadable, advice };
}
