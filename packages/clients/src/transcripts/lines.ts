import { closeSync, openSync, readSync } from "node:fs";

/** Room for a prompt with a few pasted images. A longer line is skipped without being loaded. */
export const MAX_LINE_BYTES = 16 * 1024 * 1024;
const CHUNK_BYTES = 64 * 1024;
export const NEWLINE = 10;

export interface FileLine {
  /** Missing if the line is over the limit. */
  text?: string;
  /** The offset of the next line. */
  end: number;
  /** False for a last line with no newline, which may still be half written. */
  terminated: boolean;
}

/** The lines of a file from a byte offset, in memory that does not grow with the file. */
export function* readLines(file: string, offset: number): Generator<FileLine> {
  const descriptor = openSync(file, "r");
  const decoder = new TextDecoder();
  let buffer = Buffer.alloc(0);
  let position = offset;
  let lineStart = offset;
  const lineTo = (end: number, chunk: Buffer, terminated: boolean): FileLine => {
    const [start, length] = [lineStart, end - lineStart];
    lineStart = end;
    if (length > MAX_LINE_BYTES) return { end, terminated };
    if (start >= position)
      return { text: decoder.decode(chunk.subarray(start - position, end - position)), end, terminated };
    // A line that began in an earlier chunk is read again whole, into one buffer that is reused.
    if (buffer.length < length) buffer = Buffer.allocUnsafe(Math.min(MAX_LINE_BYTES, length * 2));
    const bytes = buffer.subarray(0, readSync(descriptor, buffer, 0, length, start));
    return { text: decoder.decode(bytes), end, terminated };
  };
  try {
    const space = Buffer.allocUnsafe(CHUNK_BYTES);
    for (;;) {
      const chunk = space.subarray(0, readSync(descriptor, space, 0, CHUNK_BYTES, position));
      if (chunk.length === 0) break;
      for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) {
        yield lineTo(position + at + 1, chunk, true);
      }
      position += chunk.length;
    }
    if (lineStart < position) yield lineTo(position, space, false);
  } finally {
    closeSync(descriptor);
  }
}

/** The bytes just before an offset, to tell a file that grew from one that was rewritten. */
export function bytesBefore(file: string, offset: number): string {
  const descriptor = openSync(file, "r");
  try {
    const bytes = Buffer.alloc(Math.min(offset, 512));
    return bytes.toString("latin1", 0, readSync(descriptor, bytes, 0, bytes.length, offset - bytes.length));
  } finally {
    closeSync(descriptor);
  }
}
