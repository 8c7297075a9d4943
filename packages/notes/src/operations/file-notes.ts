// Adds a file's notes to `outline` and `read`, for clients that have no hooks to deliver cues.

import { callerOf } from "@lorepin/clients/internal";
import { type Context, loadSettings, requireLocation } from "@lorepin/core-store";
import { isInitialized } from "@lorepin/core-store/internal";
import { openNotebook } from "../notebook.ts";
import { cuesSettings } from "../settings.ts";
import { renderNote } from "../wording.ts";

const MAX_NOTES = 3;

export async function notesOnFile({ cwd, env, project }: Context, path: string): Promise<string[]> {
  const location = requireLocation(cwd);
  // A client that sets a session id has hooks, which deliver each note once.
  if (
    !isInitialized(location) ||
    callerOf(env).sessionId ||
    !(await loadSettings(cuesSettings, location, env)).enabled
  )
    return [];
  const notebook = await openNotebook(project());
  const all = notebook.notes.anchoredTo(path);
  const lines = (await notebook.check(all.slice(0, MAX_NOTES))).map(
    (note) => `Note: ${renderNote(note, 240)}`,
  );
  return all.length > MAX_NOTES
    ? [...lines, `Recall finds ${all.length - MAX_NOTES} more on this file.`]
    : lines;
}
