// Texts that are typed, piped in or named by their file.
import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { type Context, ifExists, LorepinError, usageError } from "@lorepin/core-store";
import { decodeText } from "@lorepin/core-store/files";
import { MAX_TEXT } from "../fields.ts";

const MAX_FILE_BYTES = 2 ** 20;

/** "-" is standard input. */
export async function readTextFile({ cwd, ui }: Context, given: string): Promise<string> {
  const refuse = (problem: string, hint: string): LorepinError =>
    new LorepinError("BAD_FILE", `${given} ${problem}.`, { hint });
  const file = resolve(cwd, given);
  const stats = given === "-" ? undefined : ifExists(() => statSync(file));
  if (given !== "-" && (!stats?.isFile() || stats.size > MAX_FILE_BYTES))
    throw refuse("is not a file of at most 1 MB", "Check the path.");
  const text = given === "-" ? await ui.piped() : decodeText(readFileSync(file));
  if (/[\0\ufffd]/.test(text)) throw refuse("is not text in UTF-8 or UTF-16", "Save it as UTF-8.");
  return text.replace(/\r\n?/g, "\n");
}

/** For a text that is typed, or else named by its file. */
export async function textOrFile(
  context: Context,
  { command, name, text, file }: { command: string; name: string; text?: string; file?: string },
): Promise<string | undefined> {
  if (text !== undefined && file !== undefined)
    throw usageError(command, `Give the ${name} or its file, not both.`);
  const found = file === undefined ? text : await readTextFile(context, file);
  if (found && found.length > MAX_TEXT)
    throw usageError(command, `The ${name} is over ${MAX_TEXT} characters.`);
  // The first line keeps its indentation, which code needs.
  return found?.replace(/^\s*\n/, "").trimEnd();
}
