// The hook after a tool. It runs more often than any other, so it holds as little as it can, and no zod.

import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { hookOutput } from "@lorepin/clients";
import { agentKey, type ToolEvent } from "@lorepin/clients/internal";
import type { Exclusions } from "@lorepin/core-store";
import { type Location, loadSettings, type Project } from "@lorepin/core-store";
import type { TimeLimit } from "@lorepin/core-store/internal";
import { currentPause, ifExists, realPath, worktreePath } from "@lorepin/core-store/internal";
import { openNotebook } from "@lorepin/notes";
import { cuesFor, cuesSettings } from "@lorepin/notes/internal";
import type { Cue, FileUse } from "@lorepin/session-memory/internal";
import { Injections } from "@lorepin/session-memory/internal";
import { LARGE_FILE_BYTES, recordFileSeen } from "@lorepin/summarizer/internal";
import type { HookCall } from "./call.ts";
import { openForHook } from "./call.ts";

/** Of one patch. */
const MAX_FILES = 5;

/** The hook after a tool. */
export interface CueCall extends HookCall<ToolEvent> {
  timeLimit: TimeLimit;
  onError(error: unknown): void;
}

/** Lorepin's own `read` takes a path from the root, which may have a symbol or lines after it. */
function fileOf({ file, cwd, isEdit }: FileUse & { cwd: string }, { root }: Location): FileUse {
  const paths = [file, file.replace(/(?::L?\d[\dL:-]*|#[^/]+)$/, "")].flatMap((it) => [
    resolve(root, it),
    resolve(cwd, it),
  ]);
  return { file: paths.find(existsSync) ?? resolve(cwd, file), isEdit };
}

/** For the hook before a Write, which only Claude Code has. */
function noteFileSeen({ store, location }: Project, event: ToolEvent): void {
  if (!("files" in event) || !event.seen) return;
  const { file } = fileOf({ ...event, file: event.files[0] ?? "" }, location);
  const isLarge = (ifExists(() => statSync(file))?.size ?? 0) > LARGE_FILE_BYTES;
  const path = isLarge && worktreePath(location.root, realPath(file));
  if (path) recordFileSeen(store, agentKey(event), path, event.seen);
}

/** Gives the hook's output. */
export async function runCues(call: CueCall): Promise<string> {
  const { event, location, env, timeLimit, onError } = call;
  using project = openForHook(call);
  // What is told has to be recorded, and during a pause nothing is.
  if (currentPause(project.store)) return "";
  try {
    noteFileSeen(project, event);
  } catch (error) {
    onError(error);
  }
  const loadExclusions = async (): Promise<Exclusions> =>
    (await import("./exclusions.ts")).hookExclusions(location, env, event);
  const book = await openNotebook(project, { onError, timeLimit, loadExclusions });
  const uses =
    "files" in event
      ? event.files.slice(0, MAX_FILES).map((file) => fileOf({ ...event, file }, location))
      : [event];
  const cues: Cue[] = [];
  for (const use of uses) cues.push(...(await cuesFor(book, event, use)));
  if (cues.length === 0 || !(await loadSettings(cuesSettings, location, env)).enabled) return "";
  const told = new Injections(project.store).deliver(
    event,
    cues.map((cue) => ({ ...cue, text: `Lorepin: ${cue.text}` })),
  );
  return told.length > 0 ? hookOutput(event, { context: told.map(({ text }) => text).join("\n") }) : "";
}
