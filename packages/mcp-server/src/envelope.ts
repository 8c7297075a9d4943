// Finds the id of a message that is too large to hold or not valid JSON. Some clients put the id last, after the bulk.

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const OPENERS = [0x5b, 0x7b];
const CLOSERS = [0x5d, 0x7d];
const SPACE = 0x20;
const MAX_BYTES = 4096;
const MAX_STRING_BYTES = 1024;

/** Keeps only the top level of a JSON text: nested objects and arrays are emptied, and long strings become null. */
export class EnvelopeScanner {
  readonly #kept: number[] = [];
  #depth = 0;
  #isInString = false;
  #isEscaped = false;
  /** Where the current string of the top level begins in what is kept. */
  #stringStart = 0;

  write(chunk: Uint8Array): void {
    for (let index = 0; index < chunk.length; index++) {
      const byte = chunk[index] as number;
      if (this.#isInString) this.#readInString(byte);
      else if (byte > SPACE) this.#readOutsideString(byte);
    }
  }

  /** Returns `undefined` if even the top level is not JSON. */
  envelope(): unknown {
    try {
      return JSON.parse(Buffer.from(this.#kept).toString());
    } catch {
      return undefined;
    }
  }

  #readInString(byte: number): void {
    this.#isInString = this.#isEscaped || byte !== QUOTE;
    this.#isEscaped = !this.#isEscaped && byte === BACKSLASH;
    if (this.#depth > 1) return;
    this.#keep(byte);
    if (!this.#isInString && this.#kept.length - this.#stringStart > MAX_STRING_BYTES)
      this.#kept.splice(this.#stringStart, MAX_BYTES, ...Buffer.from("null"));
  }

  #readOutsideString(byte: number): void {
    if (CLOSERS.includes(byte)) this.#depth--;
    this.#isInString = byte === QUOTE;
    if (this.#depth <= 1) {
      this.#stringStart = this.#kept.length;
      this.#keep(byte);
    }
    if (OPENERS.includes(byte)) this.#depth++;
  }

  #keep(byte: number): void {
    if (this.#kept.length < MAX_BYTES) this.#kept.push(byte);
  }
}
