// Finds the bodies of a file's types, and in a language without braces those of its functions too.
import { lastAtMost } from "../syntax/brackets.ts";
import type { MaskedCode, Span } from "../syntax/masked-code.ts";
import type { Dialect } from "./dialects/dialect.ts";

export interface Block extends Span {
  kind: "type" | "function";
  /** Where its name is written. */
  at: number;
  /** Where its name ends, and its bases or parameters begin. */
  header: number;
  parent?: Block;
}

const MAX_HEADER = 2000;
/** A type has no body if its statement ends, or a blank line or another declaration comes, before a brace. */
const NO_BODY = /[;)}]|\n\s*\n|\n\s*(?:(?:data )?class|fun|va[lr]|object|interface)\b/;

function indentedBody(code: MaskedCode, at: number, header: number): Span {
  let start = header;
  for (let next = code.brackets.at(start); next?.open === start; next = code.brackets.at(start))
    start = next.close + 1;
  return { start, end: code.statementEnd(at, start) };
}

function bracedBody(code: MaskedCode, header: number): Span | undefined {
  for (let at = header, steps = 0; steps < MAX_HEADER && !code.isBefore(at, NO_BODY); at++, steps++) {
    const bracket = code.brackets.at(at);
    if (bracket?.char === "{") return { start: at, end: bracket.close };
    at = bracket?.close ?? (code.skipAngles(at) ?? at + 1) - 1;
  }
  return undefined;
}

export class Blocks {
  readonly #all: Block[] = [];
  readonly #names: number[] = [];

  constructor(code: MaskedCode, { headers, isIndented }: Dialect) {
    for (const { 0: text, index, groups } of code.code.matchAll(headers)) {
      const header = index + text.length;
      const at = code.nameStart(header) ?? header;
      const body = isIndented ? indentedBody(code, at, header) : bracedBody(code, header);
      if (!body) continue;
      const [parent] = this.withHeaderAround(at);
      this.#all.push({ ...body, kind: groups?.def ? "function" : "type", at, header, parent });
      this.#names.push(at);
    }
  }

  /** The block whose name is at this offset. */
  namedAt(at: number): Block | undefined {
    const block = this.#all[lastAtMost(this.#names, at)];
    return block?.at === at ? block : undefined;
  }

  /** The block whose brace opens at this offset. */
  openedAt(open: number): Block | undefined {
    return this.withHeaderAround(open).find(({ start }) => start === open);
  }

  /** The blocks whose body has the offset, innermost first. */
  around(at: number): Block[] {
    return this.withHeaderAround(at).filter(({ start }) => start < at);
  }

  /** The blocks whose body or header has the offset, innermost first. */
  withHeaderAround(at: number): Block[] {
    const blocks: Block[] = [];
    for (let block = this.#all[lastAtMost(this.#names, at - 1)]; block; block = block.parent)
      if (at <= block.end) blocks.push(block);
    return blocks;
  }
}
