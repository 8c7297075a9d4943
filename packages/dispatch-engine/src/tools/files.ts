import { isUtf8 } from "node:buffer";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, posix } from "node:path";
import { refusal } from "@lorepin/core-store";
import { decodeText, ifExists, plural } from "@lorepin/core-store/internal";
import * as z from "zod";
import { resolveForReading, resolveForWriting, secretError } from "./guard.ts";
import { defineTool, MAX_RESULT } from "./tool.ts";

const MAX_FILE_MB = 10;
const MAX_ENTRIES = 1000;

const path = z.string().min(1).max(4096);

function readBytes(real: string, given: string): Buffer {
  const stats = ifExists(() => statSync(real));
  if (!stats?.isFile()) throw refusal(`There is no file ${given}.`, "Check the path.");
  if (stats.size > MAX_FILE_MB * 2 ** 20)
    throw refusal(`${given} is over ${MAX_FILE_MB} MB.`, "Do the task without it.");
  return readFileSync(real);
}

/** Returns as many whole lines as fit, and says how to get the rest. */
function excerpt(text: string, from: number, count: number): string {
  const lines = text.split(/(?<=\n)/);
  if (from > lines.length) return `[The file has ${plural(lines.length, "line")}.]`;
  const wanted = lines.slice(from - 1, from - 1 + count).join("");
  const end = wanted.length <= MAX_RESULT ? wanted.length : wanted.lastIndexOf("\n", MAX_RESULT) + 1;
  if (end === 0 && wanted)
    return `${wanted.slice(0, MAX_RESULT)}\n[Line ${from} is cut here. The next has offset ${from + 1}.]`;
  const shown = wanted.slice(0, end);
  const next = from + shown.split(/(?<=\n)/).length;
  return next > lines.length
    ? shown
    : `${shown}[Lines ${from} to ${next - 1} of ${lines.length}. Go on with offset ${next}.]`;
}

export const readFile = defineTool({
  description: "Read a text file, exactly as it is. A long one comes in parts.",
  input: z.object({
    path,
    offset: z.int().min(1).optional().describe("The first line, from 1"),
    limit: z.int().min(1).optional().describe("How many lines"),
  }),
  async run({ path, offset = 1, limit = Number.POSITIVE_INFINITY }, context) {
    const { real, local } = await resolveForReading(context, path);
    const text = decodeText(readBytes(real, path));
    if (text.slice(0, 8000).includes("\0")) throw refusal(`${path} is not text.`, "Do the task without it.");
    // An agent's own worktree is created without such files.
    if (!context.isOwn && local && context.closed.isClosedByText(local, text)) throw secretError(path);
    return excerpt(text, offset, limit) || "[The file is empty.]";
  },
});

export const listFiles = defineTool({
  description: "List what a folder holds. Folders end in a slash.",
  input: z.object({ path: z.string().max(4096).optional().describe("The root if not given") }),
  async run({ path = "." }, context) {
    const { real, local } = await resolveForReading(context, path);
    const entries = ifExists(() => readdirSync(real, { withFileTypes: true }));
    if (!entries) throw refusal(`There is no folder ${path}.`, "Check the path.");
    const names = entries
      .filter(({ name }) => name !== ".git")
      .map((it) => it.name + (it.isDirectory() ? "/" : ""))
      .filter((name) => !context.closed.exclusion(posix.join(local ?? real, name)));
    const more = names.length > MAX_ENTRIES ? [`[And ${names.length - MAX_ENTRIES} more.]`] : [];
    return [...names.sort().slice(0, MAX_ENTRIES), ...more].join("\n") || "[The folder is empty.]";
  },
});

export const writeFile = defineTool({
  description: "Create a file, or replace all of one. To change a part, use edit_file if you have it.",
  input: z.object({ path, content: z.string() }),
  run({ path, content }, context) {
    const real = resolveForWriting(context, path);
    mkdirSync(dirname(real), { recursive: true });
    writeFileSync(real, content);
    return `Wrote ${path}.`;
  },
});

export const editFile = defineTool({
  description: "Replace an exact text in a file. It must be there once, unless replace_all is set.",
  input: z.object({
    path,
    old_string: z.string().min(1),
    new_string: z.string(),
    replace_all: z.boolean().optional(),
  }),
  run({ path, old_string: before, new_string: after, replace_all: isEverywhere }, context) {
    const real = resolveForWriting(context, path);
    const bytes = readBytes(real, path);
    if (!isUtf8(bytes))
      throw refusal(
        `${path} is not UTF-8, and an edit would damage it.`,
        "Leave it, or convert it with a command.",
      );
    const text = bytes.toString("utf8");
    // Models write plain line ends, whatever they have read.
    const isCrlf = text.includes("\r\n") && !/(?<!\r)\n/.test(text);
    const fitted = (part: string): string => (isCrlf ? part.replace(/\r?\n/g, "\r\n") : part);
    const pieces = text.split(fitted(before));
    if (pieces.length === 1)
      throw refusal(`${path} does not have that text.`, "Read the file, and copy the text exactly.");
    if (pieces.length > 2 && !isEverywhere)
      throw refusal(
        `${path} has that text ${pieces.length - 1} times.`,
        "Give more of it, or set replace_all.",
      );
    writeFileSync(real, pieces.join(fitted(after)));
    return `Edited ${path} in ${plural(pieces.length - 1, "place")}.`;
  },
});
