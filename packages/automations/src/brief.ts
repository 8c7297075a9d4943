import { type BriefScope, line, PRIORITY, type Project, type Section } from "@lorepin/core-store";
import { clip, escapeForBrief, quote } from "@lorepin/core-store/internal";
import { hasProjectConfig } from "./hook.ts";

export async function briefSections(project: Project, { isForDispatch }: BriefScope): Promise<Section[]> {
  if (isForDispatch || !hasProjectConfig(project)) return [];
  const paused = (await import("./declared.ts")).pausedAutomations(project);
  return [
    {
      heading: "Paused automations, which `lorepin automation resume <id>` starts again:",
      noun: "paused automation",
      lines: paused.map(({ id, reason }, index) =>
        line(PRIORITY.pausedAutomation(index), `${escapeForBrief(id)}: ${quote(clip(reason, 200))}`),
      ),
    },
  ];
}
