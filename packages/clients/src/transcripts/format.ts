// A client may keep a conversation in another format than JSON Lines that only grow. It is then read as if it did.

import { readFileSync, statSync } from "node:fs";
import { hashText } from "@lorepin/core-store/internal";
import { type JsonObject, parseObject } from "../json.ts";
import type { FileLine } from "./lines.ts";

/** A document can only be parsed whole. A larger one counts as one unreadable line. */
export const MAX_DOCUMENT_BYTES = 128 * 1024 * 1024;

/** A transcript of any format, as JSON Lines. */
export interface TranscriptFile {
  lines(offset: number): Iterable<FileLine>;
  /** A number that changes if what lies before the offset has been rewritten. */
  seal(offset: number): number;
}

/** The size and times of a transcript. One of them changes whenever the transcript does. */
export interface TranscriptStats {
  size: number;
  mtimeMs: number;
  ctimeMs: number;
}

export interface TranscriptFormat {
  matches(path: string): boolean;
  open(path: string): TranscriptFile;
  /** Only for a transcript that is not a file of its own. Returns `undefined` if it does not exist. */
  stat?(path: string): TranscriptStats | undefined;
  /** For a client that keeps one conversation in several formats. Only that of the highest rank is read. */
  rank?: number;
  /** How much earlier than the truth a prompt may be dated. */
  roundingMs?: number;
}

/**
 * A transcript whose records are all at hand, or `undefined` if they could not be read. While it only gains records,
 * reading goes on where it stopped. If an earlier record changes, it is read again.
 */
export function fromRecords(records: JsonObject[] | undefined): TranscriptFile {
  if (!records) return { lines: () => [{ end: 1, terminated: true }], seal: (offset) => offset };
  let end = 0;
  const lines = records.map((record) => {
    const text = JSON.stringify(record);
    end += text.length;
    return { text, end, terminated: true };
  });
  const before = (offset: number): string[] => lines.filter((it) => it.end <= offset).map((it) => it.text);
  return {
    lines: (offset) => lines.filter((line) => line.end > offset),
    seal: (offset) => hashText(before(offset).map(hashText).join()),
  };
}

/** Returns `undefined` for a file that is too large, or is no JSON. It may be half written. */
export const readDocument = (file: string): JsonObject | undefined =>
  statSync(file).size <= MAX_DOCUMENT_BYTES ? parseObject(readFileSync(file, "utf8").trim()) : undefined;

/** The format of a conversation that is one JSON document. */
export const documentFormat = (
  path: RegExp,
  recordsOf: (document: JsonObject, file: string) => JsonObject[],
): TranscriptFormat => ({
  matches: (file) => path.test(file),
  open(file) {
    const document = readDocument(file);
    return fromRecords(document && recordsOf(document, file));
  },
});
