// Opens a transcript of any format as JSON Lines.

import { statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { badFile, hashText, ifExists } from "@lorepin/core-store/internal";
import { readCompressedLines } from "../transcripts/compressed-lines.ts";
import { filesIn } from "../transcripts/folders.ts";
import type { TranscriptFile, TranscriptFormat, TranscriptStats } from "../transcripts/format.ts";
import { bytesBefore, readLines } from "../transcripts/lines.ts";
import { CLIENTS } from "./list.ts";

let formats: TranscriptFormat[] | undefined;

function formatOf(path: string): TranscriptFormat | undefined {
  formats ??= CLIENTS.flatMap((it) => it.transcriptReader.formats ?? []);
  return formats.find((it) => it.matches(path));
}

export function openTranscript(file: string): TranscriptFile {
  const format = formatOf(file);
  if (format) return format.open(file);
  if (!file.endsWith(".zst"))
    return {
      lines: (offset) => readLines(file, offset),
      seal: (offset) => hashText(bytesBefore(file, offset)),
    };
  // A compressed file is never appended to, so another size means that it was rewritten.
  const { size } = statSync(file);
  return { lines: (offset) => readCompressedLines(file, offset), seal: () => size };
}

/** The size and times of a transcript, or `undefined` if there is none at that path. */
export function statTranscript(path: string): TranscriptStats | undefined {
  const format = formatOf(path);
  if (format?.stat) return format.stat(path);
  const stats = ifExists(() => statSync(path, { throwIfNoEntry: false }));
  return stats?.isFile() ? stats : undefined;
}

/** The rank of a transcript among its client's copies of one conversation, or 0 if the client keeps only one. */
export const transcriptRank = (path: string): number => formatOf(path)?.rank ?? 0;

/** How much earlier than the truth a transcript may date a prompt. */
export const transcriptRoundingMs = (path: string): number => formatOf(path)?.roundingMs ?? 0;

export function refuseUnlessUtf8(file: string): void {
  if (!formatOf(file)?.stat && bytesBefore(file, 4).includes("\0"))
    throw badFile(`${file} is UTF-16 or binary, not UTF-8.`, "Save it as UTF-8.");
}

/** The JSON Lines files in a transcript's folder. */
export const transcriptsBeside = (path: string): string[] => filesIn(dirname(path), /\.jsonl$/);

/** The name of a transcript, which stays the same when its client moves or compresses it. */
export const transcriptName = (path: string): string => basename(path, ".zst");
