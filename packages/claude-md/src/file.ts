// Reads and writes instruction files. Bytes are handled as Latin-1, which preserves each one whatever the real
// encoding.
import { existsSync, lstatSync, readFileSync, readlinkSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { SEE_CLAUDE_MD } from "@lorepin/clients/internal";
import { type Git, LorepinError, refusal } from "@lorepin/core-store";
import { ifExists, realPath, worktreePath } from "@lorepin/core-store/internal";
import { writeFileSync as writeAtomically } from "atomically";
import { locateBlock, withBlock, withoutBlock } from "./block.ts";
import { listsInstruction, withRule } from "./rule-list.ts";
import { DOCUMENT } from "./settings.ts";

const MAX_BYTES = 4 * 1024 * 1024;
/** Claude Code reads AGENTS.md only while there is none of these. */
const SHADOW_AGENTS = ["CLAUDE.md", "CLAUDE.local.md"];
/** OpenCode and pi read CLAUDE.md only while there is no AGENTS.md, and follow no import. Their plugins look for this line. */
const SEE_CLAUDE = `${SEE_CLAUDE_MD}\n`;

/** A file such as CLAUDE.md that is safe to edit. */
export interface InstructionFile {
  /** Its path from the worktree's root. */
  name: string;
  /** Its absolute path, with links resolved. */
  real: string;
}

/** What writing or removing the block did to the file. */
export type BlockChange = "created" | "added" | "updated" | "removed" | "unchanged";

const toBytes = (text: string): string => Buffer.from(text).toString("latin1");
const toText = (bytes: string): string => Buffer.from(bytes, "latin1").toString();

/** Whether the user made the link. Only then may it leave the worktree: a committed link could point at any file. */
async function isOwnLink(root: string, name: string, git: Git): Promise<boolean> {
  const path = join(root, name);
  const folder = realPath(dirname(path));
  if (worktreePath(root, folder) === undefined || !ifExists(() => lstatSync(path))?.isSymbolicLink())
    return false;
  const leavesAtOnce = !`${resolve(folder, readlinkSync(path))}/`.startsWith(join(root, "/"));
  const link = worktreePath(root, join(folder, basename(name)));
  return leavesAtOnce && (await git(["ls-files", "--", `:(literal)${link}`])) === "";
}

/** Resolves an instruction file, which need not exist. It throws if the file is not safe to edit. */
export async function openInstructionFile(root: string, name: string, git: Git): Promise<InstructionFile> {
  const path = join(root, name);
  const isBrokenLink = !ifExists(() => statSync(path)) && ifExists(() => lstatSync(path)) !== undefined;
  if (isBrokenLink)
    throw new LorepinError("BAD_FILE", `${name} is a link to a file that does not exist.`, {
      hint: "Fix the link and run `lorepin sync`.",
    });
  const real = realPath(path);
  const isInside = worktreePath(root, real) !== undefined;
  if (DOCUMENT.test(real) && (isInside || (await isOwnLink(root, name, git)))) return { name, real };
  const problem = isInside
    ? `is no Markdown file${real === path ? "" : `, but ${real}`}`
    : `leads out of the worktree, to ${real}`;
  throw refusal(
    `${name} ${problem}, and was left as it is.`,
    "Choose another file with `lorepin config set instructions.file`.",
  );
}

function readBytes({ name, real }: InstructionFile): string | undefined {
  const stats = ifExists(() => statSync(real));
  if (!stats) return undefined;
  const refuse = (problem: string, hint: string): LorepinError =>
    new LorepinError("BAD_FILE", `${name} ${problem}, and was left as it is.`, { hint });
  if (!stats.isFile() || stats.size > MAX_BYTES)
    throw refuse(
      "is not a file of at most 4 MB",
      "Choose another with `lorepin config set instructions.file`.",
    );
  const bytes = readFileSync(real, "latin1");
  if (bytes.includes("\0"))
    throw refuse("is not UTF-8 text (UTF-16, perhaps)", "Save it as UTF-8 and run `lorepin sync`.");
  return bytes;
}

/** Writes atomically, unless the file has hard links, which replacing it would break. */
function writeBytes({ real }: InstructionFile, bytes: string): void {
  const isShared = (ifExists(() => statSync(real))?.nlink ?? 1) > 1;
  (isShared ? writeFileSync : writeAtomically)(real, Buffer.from(bytes, "latin1"));
}

/** Returns the block, and the rest of the file with the block's lines blanked so that line numbers stay right. */
export function readParts(file: InstructionFile): { block: string | undefined; handWritten: string } {
  const text = toText(readBytes(file) ?? "");
  const span = locateBlock(text, file.name);
  if (!span) return { block: undefined, handWritten: text };
  const block = text.slice(span.from, span.to);
  return { block, handWritten: text.slice(0, span.from) + block.replace(/[^\n]/g, "") + text.slice(span.to) };
}

/** What a file starts with when it is created, so that no client loses the file that it has read until then. */
function startOf({ name, real }: InstructionFile): string {
  const isBeside = (other: string): boolean => existsSync(join(dirname(real), other));
  if (SHADOW_AGENTS.includes(name) && isBeside("AGENTS.md") && !SHADOW_AGENTS.some(isBeside))
    return "@AGENTS.md\n";
  return name === "AGENTS.md" && isBeside("CLAUDE.md") ? SEE_CLAUDE : "";
}

/** Adds a list item to the user's own part of the file, unless it is there. The caller must hold a lock. */
export function writeRule(file: InstructionFile, text: string): boolean {
  if (listsInstruction(readParts(file).handWritten, text)) return false;
  writeBytes(file, withRule(readBytes(file) ?? startOf(file), toBytes(text), file.name));
  return true;
}

/** Adds or updates the block. Several processes may do this at once, so the caller must hold a lock. */
export function writeBlock(file: InstructionFile, body: string[]): BlockChange {
  const before = readBytes(file);
  const after = withBlock(before ?? startOf(file), body.map(toBytes), file.name);
  if (after === before) return "unchanged";
  writeBytes(file, after);
  if (before === undefined) return "created";
  return locateBlock(before, file.name) ? "updated" : "added";
}

/** Removes the block. A file with nothing else in it is deleted, since even an empty CLAUDE.md disables AGENTS.md. */
export function removeBlock(root: string, file: InstructionFile): BlockChange {
  const before = readBytes(file) ?? "";
  const after = withoutBlock(before, file.name);
  if (after === before) return "unchanged";
  if ((after === "" || after === SEE_CLAUDE) && file.real === join(root, file.name)) rmSync(file.real);
  else writeBytes(file, after);
  return "removed";
}
