// A segment is one commit's file: JSON Lines, compressed with gzip and encrypted with age. A header comes first, then items.
import { gunzipSync, gzipSync } from "node:zlib";
import { writtenByNewer } from "@lorepin/core-store/internal";
import type { Item } from "./items.ts";
import type { RemoteKey } from "./key.ts";

const FORMAT = 1;
/** A large send is cut into segments of this size, since hosts refuse large files and each is held in memory whole. */
const SEGMENT_CHARACTERS = 8_000_000;

export interface SegmentHeader {
  /** Its ref, and its number in that log from 1, so that nobody can move it to another place. */
  ref: string;
  number: number;
  /** The number of migrations that each owner had in the writer's store. */
  schemas: Record<string, number>;
  writer: string;
  tombstones: string;
  /** The time on the writer's clock, by its id. A log that replaces others also has the times of their writers. */
  clocks: Record<string, number>;
  /** With this segment the log holds all of these logs, each up to that many segments. */
  replaces?: Record<string, number>;
}

export interface Segment {
  header: SegmentHeader;
  items: Item[];
}

/** Compresses items as they come, and encrypts them at the end, since a transaction cannot wait for that. */
export class SegmentWriter {
  count = 0;
  readonly #bodies: Buffer[] = [];
  #text = "";

  add(item: Item): void {
    if (this.#text.length >= SEGMENT_CHARACTERS) this.#flush();
    this.#text += `${JSON.stringify(item)}\n`;
    this.count++;
  }

  /** Returns at least one segment. `first` is the first one's header, and only the last one says what they replace. */
  async finish(key: RemoteKey, { replaces, ...first }: SegmentHeader): Promise<Uint8Array[]> {
    this.#flush();
    const segments: Uint8Array[] = [];
    for (const [index, body] of this.#bodies.entries()) {
      const isLast = index === this.#bodies.length - 1;
      const header = { lorepin: "segment", format: FORMAT, ...first, number: first.number + index };
      const line = `${JSON.stringify({ ...header, ...(isLast && { replaces }) })}\n`;
      // Two gzip streams in a row are read as one.
      segments.push(await key.encrypt(Buffer.concat([gzipSync(line), body])));
    }
    return segments;
  }

  #flush(): void {
    this.#bodies.push(gzipSync(this.#text, { level: 4 }));
    this.#text = "";
  }
}

/** Only a holder of the key can have written what decrypts, so its lines need no further checks. */
export function parseSegment(decrypted: Uint8Array): Segment {
  const [first = "", ...lines] = gunzipSync(decrypted).toString().split("\n").slice(0, -1);
  const header = JSON.parse(first);
  if (header.format > FORMAT) throw writtenByNewer("The remote's memory");
  return { header, items: lines.map((line) => JSON.parse(line)) };
}
