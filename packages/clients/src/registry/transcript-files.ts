// The forms in which clients store a transcript: JSON Lines, the same compressed, or one JSON document.

import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { badFile, hashText } from "@lorepin/core-store/internal";
import { parseObject } from "../json.ts";
import { readCompressedLines } from "../transcripts/compressed-lines.ts";
import { bytesBefore, type FileLine, readLines } from "../transcripts/lines.ts";
import type { TranscriptReader } from "../transcripts/reader.ts";
import { CLIENTS } from "./list.ts";

/** A document can only be parsed whole. A larger one counts as one unreadable line. */
const MAX_DOCUMENT_BYTES = 128 * 1024 * 1024;

/** A transcript of any form, as JSON Lines. */
export interface TranscriptFile {
  lines(offset: number): Iterable<FileLine>;
  /** A number that changes if what lies before the offset has been rewritten. */
  seal(offset: number): number;
}

type DocumentFormat = NonNullable<TranscriptReader["document"]>;

const documentFormatOf = (name: string): DocumentFormat | undefined =>
  CLIENTS.map((it) => it.transcriptReader?.document).find((it) => it?.name.test(name));

function* documentLines(file: string, format: DocumentFormat, offset: number): Generator<FileLine> {
  const { size } = statSync(file);
  const document = size <= MAX_DOCUMENT_BYTES ? parseObject(readFileSync(file, "utf8").trim()) : undefined;
  if (!document && offset < size) yield { end: size, terminated: true };
  let end = 0;
  for (const record of document ? format.records(document) : []) {
    const text = JSON.stringify(record);
    end += text.length;
    if (end > offset) yield { text, end, terminated: true };
  }
}

export function openTranscript(file: string): TranscriptFile {
  const format = documentFormatOf(basename(file));
  if (!format && !file.endsWith(".zst"))
    return {
      lines: (offset) => readLines(file, offset),
      seal: (offset) => hashText(bytesBefore(file, offset)),
    };
  // These forms are never appended to, so another size means that the file was rewritten.
  const { size } = statSync(file);
  return {
    lines: (offset) => (format ? documentLines(file, format, offset) : readCompressedLines(file, offset)),
    seal: () => size,
  };
}

export function refuseUnlessUtf8(file: string): void {
  if (bytesBefore(file, 4).includes("\0"))
    throw badFile(`${file} is UTF-16 or binary, not UTF-8.`, "Save it as UTF-8.");
}

/** Whether a file of this name, in one of a client's folders, may be a transcript. */
export const isTranscriptName = (name: string): boolean =>
  name.endsWith(".jsonl") || name.endsWith(".jsonl.zst") || documentFormatOf(name) !== undefined;

/** The name of a transcript, which stays the same when its client moves or compresses it. */
export const transcriptName = (path: string): string => basename(path, ".zst");
