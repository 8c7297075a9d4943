// Where a branch's shared hand-off is, and how its text is read. Hooks load this.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { type LorepinError, refusal } from "@lorepin/core-store";
import {
  badFile,
  decodeDocument,
  HANDOFF_FOLDER,
  hashText,
  ifExists,
  printable,
  readWorktreeBytes,
} from "@lorepin/core-store/internal";

const MAX_KILOBYTES = 256;
/** A name that means the same on every system. Windows reserves those of its devices. */
const PLAIN_NAME = /^(?!(?:con|prn|aux|nul|com\d|lpt\d|readme)$)[a-z0-9][a-z0-9-]{0,59}$/;

/** The file's path from the root. A name that had to be changed gets a hash, so that no two branches share a file. */
export function sharedFileOf(branch: string): string {
  if (PLAIN_NAME.test(branch)) return `${HANDOFF_FOLDER}/${branch}.md`;
  const name = branch.normalize();
  const words = name.toLowerCase().match(/[a-z0-9]+/g) ?? ["branch"];
  return `${HANDOFF_FOLDER}/${words.join("-").slice(0, 60)}_${(hashText(name) >>> 0).toString(36)}.md`;
}

/** Whether anything has that path, even a broken link. */
export const isPresent = (root: string, file: string): boolean =>
  ifExists(() => lstatSync(join(root, file), { throwIfNoEntry: false })) !== undefined;

export const notPlainFile = (file: string): LorepinError =>
  refusal(
    `${file} is not a plain file, or lies behind a link.`,
    "Remove the link or folder that is in its way.",
  );

/** Returns the text with plain line ends. A link is refused, since a cloned repository could point it anywhere. */
export function readSharedText(root: string, file: string): string {
  const bytes = readWorktreeBytes(root, file, MAX_KILOBYTES * 1024);
  if (bytes === "absent") throw notPlainFile(file);
  if (bytes === "large") throw badFile(`${file} is over ${MAX_KILOBYTES} KB.`, "Shorten it.");
  return printable(decodeDocument(bytes, file));
}
