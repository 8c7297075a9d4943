import { resolve } from "node:path";
import { type Context, LorepinError, usageError } from "@lorepin/core-store";
import { ifExists, plainLineEnds, readDocument, refuseIfExcluded } from "@lorepin/core-store/internal";
import { MAX_TEXT } from "../fields.ts";

/** "-" is standard input. */
export async function readTextFile(context: Context, given: string): Promise<string> {
  const { cwd, ui, received } = context;
  if (given !== "-") refuseIfExcluded(context, resolve(cwd, given), given);
  const text = given === "-" ? await ui.piped() : ifExists(() => readDocument(resolve(cwd, given), given));
  if (text === undefined)
    throw new LorepinError("NOT_FOUND", `There is no file ${given}.`, { hint: "Check the path." });
  if (text.includes("\0"))
    throw new LorepinError("BAD_FILE", `${given} is not text.`, { hint: "Save it as UTF-8." });
  received?.(text);
  return plainLineEnds(text);
}

/** Returns a text that is given either directly or as a file. `command` and `name` are for the error messages. */
export async function textOrFile(
  context: Context,
  command: string,
  name: string,
  text?: string,
  file?: string,
): Promise<string | undefined> {
  if (text !== undefined && file !== undefined)
    throw usageError(command, `Give the ${name} or its file, not both.`);
  const found = file === undefined ? text : await readTextFile(context, file);
  if (found && found.length > MAX_TEXT)
    throw usageError(command, `The ${name} is over ${MAX_TEXT} characters.`);
  // The first line keeps its indentation, which code needs.
  return found?.replace(/^\s*\n/, "").trimEnd();
}
