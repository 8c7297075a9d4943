import { readFileSync, statSync } from "node:fs";
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { LorepinError } from "./errors.ts";

/** Of a file that a person writes, and of what is piped in. */
export const MAX_DOCUMENT_BYTES = 1024 * 1024;

/** For source and other programs' files, in which a stray byte must not cost the rest. */
export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes, "utf-8");

/** For text that is kept or written back. Which older encoding it has cannot be told, and a guess would damage it. */
export function decodeDocument(bytes: Uint8Array, name: string): string {
  const notText = (cause?: unknown): LorepinError =>
    new LorepinError("BAD_FILE", `${name} is not text in UTF-8 or UTF-16.`, {
      hint: "Save it as UTF-8.",
      cause,
    });
  let text: string;
  try {
    text = new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw notText(cause);
  }
  if (text.includes("\0")) throw notText();
  return text;
}

export function readDocument(file: string, name = file): string {
  const stats = statSync(file);
  if (stats.isFile() && stats.size <= MAX_DOCUMENT_BYTES) return decodeDocument(readFileSync(file), name);
  throw new LorepinError("BAD_FILE", `${name} is not a file of at most 1 MB.`, {
    hint: "Check the path, or shorten the file.",
  });
}
