import { readFileSync, statSync } from "node:fs";
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { badFile } from "./errors.ts";

/** The size limit for a file that a person writes, and for piped input. */
export const MAX_DOCUMENT_BYTES = 1024 * 1024;

/** Decodes source code and other programs' files. An invalid byte is replaced, so that the rest can be read. */
export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes, "utf-8");

/** Decodes text that is stored or written back. A legacy encoding is refused, since a wrong guess would damage it. */
export function decodeDocument(bytes: Uint8Array, name: string): string {
  try {
    const text = new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
    if (text.includes("\0")) throw new Error("It has a NUL character.");
    return text;
  } catch (cause) {
    throw badFile(`${name} is not text in UTF-8 or UTF-16.`, "Save it as UTF-8.", cause);
  }
}

/** Reads a text file that a person wrote. `name` is what errors call it. */
export function readDocument(file: string, name = file): string {
  const stats = statSync(file);
  if (stats.isFile() && stats.size <= MAX_DOCUMENT_BYTES) return decodeDocument(readFileSync(file), name);
  throw badFile(`${name} is not a file of at most 1 MB.`, "Check the path, or shorten the file.");
}
