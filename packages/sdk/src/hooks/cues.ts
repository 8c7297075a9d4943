// The hook after a tool. It runs more often than any other, so it imports as little as it can, and never zod.

import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { hookOutput } from "@lorepin/clients";
import { agentKey, type ToolEvent } from "@lorepin/clients/internal";
import { type Exclusions, type Location, loadSettings, type Project } from "@lorepin/core-store";
import { currentPause, ifExists, realPath, type TimeLimit, worktreePath } from "@lorepin/core-store/internal";
import { openNotebook } from "@lorepin/notes";
import { cuesFor, cuesSettings } from "@lorepin/notes/internal";
import { type Cue, type FileUse, InjectionLog } from "@lorepin/session-memory/internal";
import { LARGE_FILE_BYTES, recordFileSeen } from "@lorepin/summarizer/internal";
import { type HookCall, openForHook } from "./call.ts";

/** A patch can touch many files, and only this many get cues. */
const MAX_FILES = 5;

export interface CueCall extends HookCall<ToolEvent> {
  timeLimit: TimeLimit;
  onError(error: unknown): void;
}

/** Lorepin's own `read` takes a path from the root, which may have a symbol or lines after it. */
function resolveFileUse({ file, cwd, isEdit }: FileUse & { cwd: string }, { root }: Location): FileUse {
  const paths = [file, file.replace(/(?::L?\d[\dL:-]*|#[^/]+)$/, "")].flatMap((it) => [
    resolve(root, it),
    resolve(cwd, it),
  ]);
  return { file: paths.find(existsSync) ?? resolve(cwd, file), isEdit };
}

/** Records that the agent has seen a large file. Claude Code's hook before a Write checks this. */
function recordLargeFileSeen({ store, location }: Project, event: ToolEvent): void {
  if (!("files" in event) || !event.seen) return;
  const { file } = resolveFileUse({ ...event, file: event.files[0] ?? "" }, location);
  const isLarge = (ifExists(() => statSync(file))?.size ?? 0) > LARGE_FILE_BYTES;
  const path = isLarge && worktreePath(location.root, realPath(file));
  if (path) recordFileSeen(store, agentKey(event), path, event.seen);
}

/** Runs the hook after a tool, and returns its output: the cues for that file or command. */
export async function runCues(call: CueCall): Promise<string> {
  const { event, location, env, timeLimit, onError } = call;
  using project = openForHook(call);
  // Each delivered cue must be recorded, and nothing is recorded during a pause.
  if (currentPause(project.store)) return "";
  try {
    recordLargeFileSeen(project, event);
  } catch (error) {
    onError(error);
  }
  const loadExclusions = async (): Promise<Exclusions> =>
    (await import("./exclusions.ts")).hookExclusions(location, env, event);
  const notebook = await openNotebook(project, { onError, timeLimit, loadExclusions });
  const uses =
    "files" in event
      ? event.files.slice(0, MAX_FILES).map((file) => resolveFileUse({ ...event, file }, location))
      : [event];
  const cues: Cue[] = [];
  for (const use of uses) cues.push(...(await cuesFor(notebook, event, use)));
  if (cues.length === 0 || !(await loadSettings(cuesSettings, location, env)).enabled) return "";
  const delivered = new InjectionLog(project.store).deliver(
    event,
    cues.map((cue) => ({ ...cue, text: `Lorepin: ${cue.text}` })),
  );
  return hookOutput(event, { context: delivered.map(({ text }) => text).join("\n") });
}
