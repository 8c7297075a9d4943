// The hooks around a tool call and at a subagent's start. They run more often than any other, so they import as little
// as they can, and never zod.

import { existsSync, statSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { agentKey, type CueEvent, type PromptEvent, type ToolEvent } from "@lorepin/clients/internal";
import type { Location, Project } from "@lorepin/core-store";
import { findPath, ifExists, realPath, worktreePath } from "@lorepin/core-store/internal";
import { openNotebook } from "@lorepin/notes";
import { cuesFor } from "@lorepin/notes/internal";
import {
  beforeToolCues,
  type Cue,
  type Moment,
  type PlannedUse,
  subagentCues,
} from "@lorepin/session-memory/internal";
import { filesShownFor, LARGE_FILE_BYTES, recordFileSeen } from "@lorepin/summarizer/internal";
import { type CueCall, deliverCues, sourcesAt } from "./deliver.ts";

/** A patch can touch many files, and only this many get their notes. */
const MAX_FILES = 5;

/** Lorepin's own `read` takes a path from the root, which may have a symbol or lines after it. */
function resolveFile(file: string, cwd: string, { root }: Location): string {
  const bare = file.replace(/(?::L?\d[\dL:-]*|#[^/]+)$/, "");
  return findPath(file, [root, cwd]) ?? findPath(bare, [root, cwd]) ?? resolve(cwd, file);
}

/** Lorepin's `read` also takes a name or several places, and then records which files it showed. */
function filesRead({ store, location }: Project, event: ToolEvent): string[] | undefined {
  const [request] = "files" in event && !event.isEdit ? event.files : [];
  // A client's own Read names one file by its absolute path, and needs no query.
  if (!request || (isAbsolute(request) && existsSync(request))) return undefined;
  const paths = filesShownFor(store, request);
  return paths.length > 0 ? paths.map((path) => resolve(location.root, path)) : undefined;
}

/** Records that the agent has seen a large file. Claude Code's hook before a Write checks this. */
function recordLargeFileSeen({ store, location }: Project, event: ToolEvent, file: string): void {
  if (!("files" in event) || !event.seen) return;
  const isLarge = (ifExists(() => statSync(file))?.size ?? 0) > LARGE_FILE_BYTES;
  const path = isLarge && worktreePath(location.root, realPath(file));
  if (path) recordFileSeen(store, agentKey(event), path, event.seen);
}

/** Records what a tool did, and returns the notes on its files, an earlier fix, or other agents' edits. */
async function afterTool(
  { project, onError, timeLimit }: Moment,
  event: ToolEvent,
  named: string[],
): Promise<Cue[]> {
  let files = named;
  try {
    files = filesRead(project, event) ?? named;
    for (const file of files) recordLargeFileSeen(project, event, file);
  } catch (error) {
    onError(error);
  }
  const notebook = await openNotebook(project, { onError, timeLimit });
  const uses =
    "files" in event ? files.slice(0, MAX_FILES).map((file) => ({ file, isEdit: event.isEdit })) : [event];
  const cues: Cue[] = [];
  for (const use of uses) cues.push(...(await cuesFor(notebook, event, use)));
  return cues;
}

/** Runs the hook before a tool, after one or at a subagent's start, and returns its output. */
export function runCues(call: CueCall<Exclude<CueEvent, PromptEvent>>): Promise<string> {
  const { event, location } = call;
  if (event.type === "subagent") return deliverCues(call, sourcesAt(subagentCues, call, {}));
  const { cwd } = event;
  const files = "files" in event ? event.files.map((it) => resolveFile(it, cwd, location)) : [];
  const use: PlannedUse =
    "files" in event ? { files, isEdit: event.isEdit } : { command: event.command, cwd };
  const sources = sourcesAt(beforeToolCues, call, { use });
  if (event.type === "tool") sources.push((moment) => afterTool(moment, event, files));
  return deliverCues(call, sources);
}
