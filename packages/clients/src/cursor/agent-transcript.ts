// The JSON Lines that both the editor and the CLI write. They have each call that the agent asked for, and no results.

import { statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { asList, asObject, asText, contentText, type JsonObject } from "../json.ts";
import { filesIn } from "../transcripts/folders.ts";
import type { TranscriptFormat } from "../transcripts/format.ts";
import { fromSteps, recordsIn, type Step } from "../transcripts/steps.ts";
import { exists, namesIn } from "../transcripts/watched.ts";
import { CURSOR } from "./hooks.ts";
import { folderOfProject } from "./projects.ts";
import { userMessageSteps } from "./prompt.ts";
import { callSteps } from "./tools.ts";

/** It captures the project's folder, the conversation's id, and a part that only a subagent's transcript has. */
const PATH = /^(.+)[\\/]agent-transcripts[\\/]([^\\/]+?)(?:[\\/](subagents[\\/])?[^\\/]+)?\.jsonl$/;
/** Stands where the agent's reasoning was. */
const REDACTED = /^\[REDACTED\]$/gm;

function lineSteps({ type, role, message }: JsonObject): Step[] {
  const { content } = asObject(message);
  if (role === "user") return userMessageSteps(contentText(content));
  if (role !== "assistant")
    return type === "turn_ended" ? [] : [{ type: "unknown", name: asText(type ?? role) }];
  const calls = asList(content).filter((it) => it.type === "tool_use");
  const text = contentText(content).replace(REDACTED, "");
  return [{ type: "reply", text }, ...calls.flatMap(({ name, input }) => callSteps(name, input))];
}

export const agentTranscriptFormat: TranscriptFormat = {
  rank: 1,
  roundingMs: 60_000,
  matches: (file) => file.includes("agent-transcripts") && PATH.test(file),
  open(file) {
    const [, project = "", sessionId = "", subagents] = file.match(PATH) ?? [];
    const steps = recordsIn(file).flatMap(lineSteps);
    // Older prompts have no time. The conversation's own folder stays even if its file is written anew.
    // All its turns then get the starting time, so a conversation that began during a pause stays out for good.
    const { birthtimeMs, mtimeMs } = statSync(basename(dirname(file)) === sessionId ? dirname(file) : file);
    const startedAt = steps[0]?.at || Math.min(birthtimeMs || mtimeMs, statSync(file).mtimeMs);
    const identity = { sessionId, cwd: folderOfProject(project), isSubagent: subagents !== undefined };
    return fromSteps(CURSOR, identity, Math.floor(startedAt), steps);
  },
};

/** A project's transcripts by their conversations' ids. */
export function agentTranscriptsIn(project: string): [id: string, file: string][] {
  const folder = join(project, "agent-transcripts");
  return namesIn(folder).flatMap((name) => {
    const file = name.endsWith(".jsonl") ? join(folder, name) : join(folder, name, `${name}.jsonl`);
    return exists(file) ? [[basename(file, ".jsonl"), file]] : [];
  });
}

export const subagentTranscriptsOf = (file: string): string[] =>
  filesIn(join(dirname(file), "subagents"), /\.jsonl$/);
