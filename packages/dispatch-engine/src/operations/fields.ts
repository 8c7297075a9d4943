// Inputs that several operations share.
import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { type Context, FORMATS, ifExists, LorepinError, oneLine, usageError } from "@lorepin/core-store";
import { decodeText } from "@lorepin/core-store/files";
import * as z from "zod";
import { Leases } from "../queue/leases.ts";
import { TASK_TYPES } from "../queue/task.ts";

export const MAX_TEXT = 100_000;
const MAX_FILE_BYTES = 2 ** 20;

export const taskId = z.string().trim().min(1).max(100).describe("The task's id, or the start of it");
export const protocolId = z.string().trim().min(1).max(100);
export const typeField = z.enum(TASK_TYPES);
export const formatField = z.enum(FORMATS);
export const agentField = z.string().trim().min(1).max(100);
export const titleField = z.string().max(1000).transform(oneLine).pipe(z.string().min(1));
export const attemptField = z.int().min(1).optional().describe("Which run, if not the latest");

/** The arrow is hard to type. */
export const pairField = z
  .string()
  .trim()
  .max(200)
  .transform((pair) => (pair.includes("→") ? pair : pair.replace(/->|:/, "→")).replace(/\s*→\s*/, "→"))
  .refine((pair) => /^[^→]+→[^→]+$/.test(pair), "write it as who asks and which agent, such as user:default");

/** Lapsed leases end first, so that what is shown or changed is true. */
export function leasesOf(context: Context): Leases {
  const leases = new Leases(context.project());
  leases.expire();
  return leases;
}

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
