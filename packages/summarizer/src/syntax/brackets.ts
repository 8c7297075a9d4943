/** A pair of brackets. One that is never closed ends with the text. */
export interface Bracket {
  /** The opening character. */
  char: string;
  open: number;
  close: number;
  parent: Bracket | undefined;
}

const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

/** The index of the last of the sorted `values` that is at most `value`, or -1. */
export function lastAtMost(values: number[], value: number): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((values[middle] as number) <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** The brackets of a text whose comments and strings are masked. */
export class Brackets {
  readonly #offsets: number[] = [];
  /** The pair of the bracket at each of the offsets. */
  readonly #pairs: Bracket[] = [];

  constructor(code: string) {
    let inner: Bracket | undefined;
    for (const pattern = /[()[\]{}]/g; pattern.test(code); ) {
      const offset = pattern.lastIndex - 1;
      const char = code.charAt(offset);
      const isOpening = char === "(" || char === "{" || char === "[";
      if (isOpening) inner = { char, open: offset, close: code.length, parent: inner };
      // A stray closing bracket, as in a shell's `case`, must not end the block around it.
      else if (!inner || (CLOSERS[inner.char] !== char && char !== "}")) continue;
      this.#offsets.push(offset);
      this.#pairs.push(inner);
      if (isOpening) continue;
      inner.close = offset;
      inner = inner.parent;
    }
  }

  /** The pair that opens or closes at this offset. */
  at(offset: number): Bracket | undefined {
    const index = lastAtMost(this.#offsets, offset);
    return this.#offsets[index] === offset ? this.#pairs[index] : undefined;
  }

  /** The innermost pair that the offset is between. */
  around(offset: number): Bracket | undefined {
    const pair = this.#pairs[lastAtMost(this.#offsets, offset - 1)];
    return pair && pair.close < offset ? pair.parent : pair;
  }
}
