// The hook after a tool. It runs more often than any other, so it holds as little as it can, and no zod.

import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { hookOutput, readerOf, type ToolEvent } from "@lorepin/clients/hook-dialect";
import {
  currentPause,
  type Env,
  ifExists,
  type Location,
  loadConfig,
  openProject,
  type Project,
  realPath,
  worktreePath,
} from "@lorepin/core-store";
import type { Exclusions } from "@lorepin/core-store/exclusions";
import { Injections } from "@lorepin/session-memory";
import { type Cue, cuesFor, type FileUse } from "@lorepin/session-memory/cues";
import { type Hurry, openNotebook } from "@lorepin/session-memory/notes";
import { codeReader } from "@lorepin/summarizer/prints";
import { LARGE, noteSight } from "@lorepin/summarizer/seen";
import { SCHEMAS } from "./schemas.ts";

/** Of one patch. */
const MAX_FILES = 5;

export interface CueCall {
  event: ToolEvent;
  location: Location;
  env: Env;
  hurry: Hurry;
  onFault(error: unknown): void;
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
  if (event.client !== "claude-code" || !("files" in event) || !event.sight) return;
  const { file } = fileOf({ ...event, file: event.files[0] ?? "" }, location);
  const isLarge = (ifExists(() => statSync(file))?.size ?? 0) > LARGE;
  const path = isLarge && worktreePath(location.root, realPath(file));
  if (path) noteSight(store, readerOf(event), path, event.sight);
}

/** Gives the hook's output. */
export async function runCues({ event, location, env, hurry, onFault }: CueCall): Promise<string> {
  using project = openProject(location, { env, schemas: SCHEMAS, busyTimeoutMs: 500 });
  // What is told has to be recorded, and during a pause nothing is.
  if (currentPause(project.store)) return "";
  try {
    noteFileSeen(project, event);
  } catch (error) {
    onFault(error);
  }
  const loadExclusions = async (): Promise<Exclusions> =>
    (await import("@lorepin/clients/exclusions")).hookExclusions(location, env, event);
  const book = await openNotebook(project, { reader: codeReader, onFault, hurry, loadExclusions });
  const uses =
    "files" in event
      ? event.files.slice(0, MAX_FILES).map((file) => fileOf({ ...event, file }, location))
      : [event];
  const cues: Cue[] = [];
  for (const use of uses) cues.push(...(await cuesFor(book, event, use)));
  if (cues.length === 0 || !(await loadConfig(location, env)).cues.enabled) return "";
  const told = new Injections(project.store).deliver(
    event,
    cues.map((cue) => ({ ...cue, text: `Lorepin: ${cue.text}` })),
  );
  return told.length > 0 ? hookOutput(event, { context: told.map(({ text }) => text).join("\n") }) : "";
}
