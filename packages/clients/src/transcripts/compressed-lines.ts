import { closeSync, openSync, readSync } from "node:fs";
import { badFile } from "@lorepin/core-store/internal";
import { type FileLine, MAX_LINE_BYTES, NEWLINE } from "./lines.ts";
import zstd from "./zstd.cjs";

/** Small, since all that a piece expands to is in memory at once. */
const PIECE_BYTES = 2048;

function* decompressedBlocks(file: string): Generator<Uint8Array> {
  const blocks: Uint8Array[] = [];
  const stream = new (zstd().Decompress)((block) => blocks.push(block));
  const descriptor = openSync(file, "r");
  try {
    for (let count = -1; count !== 0; ) {
      // The decompressor holds on to a piece until its block is whole, so each needs a buffer of its own.
      const piece = new Uint8Array(PIECE_BYTES);
      count = readSync(descriptor, piece);
      try {
        stream.push(piece.subarray(0, count), count === 0);
      } catch (error) {
        throw badFile(
          `${file} cannot be decompressed: ${(error as Error).message}.`,
          "Restore or delete it.",
        );
      }
      yield* blocks.splice(0);
    }
  } finally {
    closeSync(descriptor);
  }
}

/** As `readLines`, for a zstd file. Offsets count the decompressed bytes. */
export function* readCompressedLines(file: string, offset: number): Generator<FileLine> {
  const decoder = new TextDecoder();
  let parts: Uint8Array[] = [];
  let [position, lineStart] = [0, offset];
  const lineTo = (end: number, terminated: boolean): FileLine => {
    const text = end - lineStart > MAX_LINE_BYTES ? undefined : decoder.decode(Buffer.concat(parts));
    [parts, lineStart] = [[], end];
    return { text, end, terminated };
  };
  for (const block of decompressedBlocks(file)) {
    for (let from = Math.max(0, offset - position); from < block.length; ) {
      const newline = block.indexOf(NEWLINE, from);
      const to = newline < 0 ? block.length : newline + 1;
      if (position + to - lineStart <= MAX_LINE_BYTES) parts.push(block.subarray(from, to));
      if (newline >= 0) yield lineTo(position + to, true);
      from = to;
    }
    position += block.length;
  }
  if (lineStart < position) yield lineTo(position, false);
}
