// Notes beside the code that is asked for, where no hook tells them.
import { callerOf } from "@lorepin/clients";
import {
  type Context,
  explain,
  isInitialized,
  isLorepinError,
  loadConfig,
  type Operation,
  requireLocation,
} from "@lorepin/core-store";
import { openNotebook, sayNote } from "@lorepin/session-memory/notes";
import { codeReader } from "@lorepin/summarizer/prints";

const MAX_NOTES = 3;

async function notesOn({ cwd, env, project }: Context, path: string): Promise<string[]> {
  const location = requireLocation(cwd);
  // A client that names its conversation has hooks, which tell each note once.
  if (!isInitialized(location) || callerOf(env).sessionId || !(await loadConfig(location, env)).cues.enabled)
    return [];
  const book = await openNotebook(project(), { reader: codeReader });
  const all = book.notes.on(path);
  const lines = (await book.check(all.slice(0, MAX_NOTES))).map((note) => `Note: ${sayNote(note, 240)}`);
  return all.length > MAX_NOTES
    ? [...lines, `Recall finds ${all.length - MAX_NOTES} more on this file.`]
    : lines;
}

/** For an operation that gives a file's `path`. Trouble with the store does not keep anyone from the code. */
export const withNotes = (operation: Operation): Operation => ({
  ...operation,
  async run(context, input) {
    const result = (await operation.run(context, input)) as { path: string };
    const lines = await notesOn(context, result.path).catch((error) => {
      if (!isLorepinError(error)) throw error;
      return [`Notes were left out: ${explain(error)}`];
    });
    for (const line of lines) context.warn(line);
    return result;
  },
});
