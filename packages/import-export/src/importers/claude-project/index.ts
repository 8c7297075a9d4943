import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Project } from "@lorepin/core-store";
import { homeFolder } from "@lorepin/core-store/internal";
import * as z from "zod";
import { maybe, optionalText, textList, timestamp } from "../reader.ts";
import { asStrings, type ImportStaging, type ToolImporter } from "../staging.ts";
import { importConfig } from "./config.ts";
import { readDatabase } from "./database.ts";
import { readDispatch } from "./dispatches.ts";
import { readMemory, readState } from "./memory.ts";
import { importUsage } from "./usage.ts";

const FILE = ".claude-project";

const projectShape = z.looseObject({
  project_id: z.string(),
  name: optionalText,
  description: optionalText,
  stage: optionalText,
  memory_path: optionalText,
  diary_path: optionalText,
});

const eventShape = z.object({
  id: z.string(),
  ts: timestamp,
  type: z.string().min(1),
  data: maybe(z.record(z.string(), z.unknown())),
  tags: textList,
});

const contextShape = z.object({
  summary: optionalText,
  blockers: textList,
  critical_facts: textList,
  next_steps: textList,
  updated_at: timestamp,
});

/** Finds the folder of memories. The configured path may be another machine's, and then the default is used. */
function memoryFolder(
  { location, env }: Project,
  { project_id, memory_path, diary_path }: z.output<typeof projectShape>,
): string {
  const home = homeFolder(env);
  const named = (memory_path ?? diary_path)?.replace(/^~(?=[/\\]|$)/, () => home);
  const usual = join(home, ".claude", "projects", `project-${project_id.slice(0, 8)}`, "memory");
  return named && existsSync(dirname(resolve(location.root, named))) ? resolve(location.root, named) : usual;
}

function readEvents(staging: ImportStaging, file: string): void {
  for (const { id, ts: at, type, tags, data: given } of staging.reader.lines(file, eventShape)) {
    const { summary, ...data } = asStrings({ ...given, ...(tags.length > 0 && { tags: tags.join(", ") }) });
    const message = summary ?? data.title ?? data.message ?? data.name ?? "";
    const source = /^(?:session|hook)_/.test(type)
      ? "hook"
      : /^(?:dispatch|agent|automation|daemon|project)_/.test(type)
        ? "lorepin"
        : "log";
    staging.event(`${id} ${at}`, { at, type, message, branch: null, source, data });
  }
}

export const claudeProject: ToolImporter = {
  hasData: ({ location }) => existsSync(join(location.root, FILE)),
  async read(staging) {
    const { reader, project } = staging;
    const file = join(project.location.root, FILE);
    const config = reader.json(file, projectShape);
    if (!config) return undefined;
    staging.profile({ name: config.name, description: config.description, stage: config.stage });
    const memory = memoryFolder(project, config);
    const beside = (name: string): string => join(dirname(memory), name);
    if (!existsSync(dirname(memory)))
      reader.skip(dirname(memory), "its folder of memories is not on this machine");
    const context = reader.json(beside("context.json"), contextShape);
    if (context) {
      const { blockers, critical_facts: facts, next_steps: nextSteps, updated_at: at } = context;
      const summary = /^Project .* initialized\.$/.test(context.summary ?? "") ? undefined : context.summary;
      readState(staging, { at, blockers, facts, nextSteps, summary });
    }
    readMemory(staging, memory);
    readEvents(staging, beside("events.jsonl"));
    for (const it of reader.files(beside("dispatches"), ".json")) readDispatch(staging, it);
    const usage = readDatabase(staging, beside("research.db"));
    return (dryRun) => {
      const { counts, advice } = importConfig(staging, file, config, dryRun);
      return { counts: { ...counts, usage: importUsage(staging, usage, dryRun) }, advice };
    };
  },
  removal:
    "To be rid of claude-project, run `claude-project hooks uninstall`, `claude-project eject` and `claude-project daemon uninstall`, " +
    "and delete what it generated in CLAUDE.md, which is all of the file but Lorepin's block.",
};
