import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Project } from "@lorepin/core-store";
import { homeFolder } from "@lorepin/core-store/internal";
import * as z from "zod";
import { asStrings, type Intake } from "../intake.ts";
import { maybe, moment, wordList, words } from "../reader.ts";
import type { Tool } from "../tools.ts";
import { takeConfig } from "./config.ts";
import { readDatabase } from "./database.ts";
import { readDispatch } from "./dispatches.ts";
import { readMemory, readState } from "./memory.ts";
import { takeUsage } from "./usage.ts";

const FILE = ".claude-project";

const projectShape = z.looseObject({
  project_id: z.string(),
  name: words,
  description: words,
  stage: words,
  memory_path: words,
  diary_path: words,
});

const eventShape = z.object({
  id: z.string(),
  ts: moment,
  type: z.string().min(1),
  data: maybe(z.record(z.string(), z.unknown())),
  tags: wordList,
});

const contextShape = z.object({
  summary: words,
  blockers: wordList,
  critical_facts: wordList,
  next_steps: wordList,
  updated_at: moment,
});

/** The path in the file is that of the machine that made it. */
function memoryFolder(
  { location, env }: Project,
  { project_id, memory_path, diary_path }: z.output<typeof projectShape>,
): string {
  const home = homeFolder(env);
  const named = (memory_path ?? diary_path)?.replace(/^~(?=[/\\]|$)/, () => home);
  const usual = join(home, ".claude", "projects", `project-${project_id.slice(0, 8)}`, "memory");
  return named && existsSync(dirname(resolve(location.root, named))) ? resolve(location.root, named) : usual;
}

function readEvents(intake: Intake, file: string): void {
  for (const { id, ts: at, type, tags, data: given } of intake.reader.lines(file, eventShape)) {
    const { summary, ...data } = asStrings({ ...given, ...(tags.length > 0 && { tags: tags.join(", ") }) });
    const message = summary ?? data.title ?? data.message ?? data.name ?? "";
    const source = /^(?:session|hook)_/.test(type)
      ? "hook"
      : /^(?:dispatch|agent|automation|daemon|project)_/.test(type)
        ? "lorepin"
        : "log";
    intake.event(`${id} ${at}`, { at, type, message, branch: null, source, data });
  }
}

export const claudeProject: Tool = {
  isHere: (root) => existsSync(join(root, FILE)),
  async read(intake) {
    const { reader, project } = intake;
    const file = join(project.location.root, FILE);
    const config = reader.json(file, projectShape);
    if (!config) return undefined;
    intake.profile({ name: config.name, description: config.description, stage: config.stage });
    const memory = memoryFolder(project, config);
    const at = (name: string): string => join(dirname(memory), name);
    if (!existsSync(dirname(memory)))
      reader.skip(dirname(memory), "its folder of memories is not on this machine");
    const branch = (await project.branch()) ?? undefined;
    const context = reader.json(at("context.json"), contextShape);
    if (context) {
      const { summary, blockers, critical_facts: facts, next_steps: nextSteps, updated_at } = context;
      readState(intake, {
        at: updated_at,
        branch,
        blockers,
        facts,
        nextSteps,
        summary: /^Project .* initialized\.$/.test(summary ?? "") ? undefined : summary,
      });
    }
    readMemory(intake, memory, branch);
    readEvents(intake, at("events.jsonl"));
    for (const it of reader.files(at("dispatches"), ".json")) readDispatch(intake, it);
    const usage = readDatabase(intake, at("research.db"), branch);
    return (dryRun) => {
      const { counts, advice } = takeConfig(intake, file, config, dryRun);
      return {
        counts: { ...counts, usage: { label: "Usage rows", ...takeUsage(intake, usage, dryRun) } },
        advice,
      };
    };
  },
  removal:
    "To be rid of claude-project, run `claude-project hooks uninstall`, `claude-project eject` and `claude-project daemon uninstall`, " +
    "and delete what it generated in CLAUDE.md, which is all of the file but Lorepin's block.",
};
