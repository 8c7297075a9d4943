// Reading and writing an instruction file. Its bytes are handled as Latin-1, which gives every byte back as it was,
// whatever the file's real encoding.
import { lstatSync, readFileSync, readlinkSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { type Git, LorepinError, refusal } from "@lorepin/core-store";
import { ifExists, realPath, worktreePath } from "@lorepin/core-store/internal";
import { writeFileSync as writeAtomically } from "atomically";
import { locateBlock, withBlock, withoutBlock } from "./block.ts";

const DOCUMENT = /\.(?:md|mdc|markdown|txt|\w+rules)$/i;
const MAX_BYTES = 4 * 1024 * 1024;
/** Claude Code reads AGENTS.md only while there is no file of its own. */
const SHADOWS_AGENTS = /^CLAUDE(?:\.local)?\.md$/;

export interface InstructionFile {
  /** From the worktree's root, as the agent knows it. */
  name: string;
  /** Where its bytes are, once links are followed. */
  real: string;
}

export type BlockChange = "created" | "added" | "updated" | "removed" | "unchanged";

const toBytes = (text: string): string => Buffer.from(text).toString("latin1");
const toText = (bytes: string): string => Buffer.from(bytes, "latin1").toString();

/** Only the user's own link may lead out of the worktree: one that came with a clone could name any of their files. */
async function isOwnLink(root: string, name: string, git: Git): Promise<boolean> {
  const path = join(root, name);
  const folder = realPath(dirname(path));
  if (worktreePath(root, folder) === undefined || !ifExists(() => lstatSync(path))?.isSymbolicLink())
    return false;
  const leavesAtOnce = !`${resolve(folder, readlinkSync(path))}/`.startsWith(join(root, "/"));
  const tracked = await git([
    "ls-files",
    "--",
    `:(literal)${worktreePath(root, join(folder, name.split("/").at(-1) ?? ""))}`,
  ]);
  return leavesAtOnce && tracked === "";
}

export async function openInstructionFile(root: string, name: string, git: Git): Promise<InstructionFile> {
  const path = join(root, name);
  const isBrokenLink = !ifExists(() => statSync(path)) && ifExists(() => lstatSync(path)) !== undefined;
  if (isBrokenLink)
    throw new LorepinError("BAD_FILE", `${name} is a link to a file that does not exist.`, {
      hint: "Mend the link and run `lorepin sync`.",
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

/** An atomic write replaces the file, which would part it from its hard links. */
function writeBytes({ real }: InstructionFile, bytes: string): void {
  const isShared = (ifExists(() => statSync(real))?.nlink ?? 1) > 1;
  (isShared ? writeFileSync : writeAtomically)(real, Buffer.from(bytes, "latin1"));
}

/** The block, and the rest with the block's lines left blank, so that line numbers hold. */
export function readParts(file: InstructionFile): { block: string | undefined; handWritten: string } {
  const text = toText(readBytes(file) ?? "");
  const span = locateBlock(text, file.name);
  if (!span) return { block: undefined, handWritten: text };
  const block = text.slice(span.from, span.to);
  return { block, handWritten: text.slice(0, span.from) + block.replace(/[^\n]/g, "") + text.slice(span.to) };
}

/** Several processes may do this at once, so the caller must hold a lock. */
export function writeBlock(file: InstructionFile, body: string[]): BlockChange {
  const before = readBytes(file);
  const hidesAgents =
    SHADOWS_AGENTS.test(file.name) && ifExists(() => statSync(join(dirname(file.real), "AGENTS.md")));
  const after = withBlock(before ?? (hidesAgents ? "@AGENTS.md\n" : ""), body.map(toBytes), file.name);
  if (after === before) return "unchanged";
  writeBytes(file, after);
  if (before === undefined) return "created";
  return locateBlock(before, file.name) ? "updated" : "added";
}

/** A file that held nothing else goes too, since even an empty CLAUDE.md would switch AGENTS.md off. */
export function removeBlock(root: string, file: InstructionFile): BlockChange {
  const before = readBytes(file) ?? "";
  const after = withoutBlock(before, file.name);
  if (after === before) return "unchanged";
  if (after === "" && file.real === join(root, file.name)) rmSync(file.real);
  else writeBytes(file, after);
  return "removed";
}
