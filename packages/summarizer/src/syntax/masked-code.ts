import { type Bracket, Brackets, lastAtMost } from "./brackets.ts";

/** Type arguments that are longer are taken for a comparison. */
const MAX_TYPE_ARGUMENTS = 2000;

const NAME = /#?[\w$\u00c0-\uffff]+/;
const INDENT = /[ \t]*/;

const forwards = new WeakMap<RegExp, RegExp>();
const backwards = new WeakMap<RegExp, RegExp>();

function sticky(cache: WeakMap<RegExp, RegExp>, pattern: RegExp, at: number): RegExp {
  let compiled = cache.get(pattern);
  if (!compiled) {
    compiled = new RegExp(cache === forwards ? pattern.source : `(?<=(${pattern.source}))`, "y");
    cache.set(pattern, compiled);
  }
  compiled.lastIndex = at;
  return compiled;
}

/** Offsets into a text. `end` is not included. */
export interface Span {
  start: number;
  end: number;
}

/**
 * A text without its comments and strings, with ways to look around an offset. Patterns are compiled once for each
 * RegExp object, so declare them at a module's top level.
 */
export class MaskedCode {
  readonly code: string;
  #brackets: Brackets | undefined;
  #lineStarts: number[] | undefined;

  constructor(code: string) {
    this.code = code;
  }

  get brackets(): Brackets {
    this.#brackets ??= new Brackets(this.code);
    return this.#brackets;
  }

  /** If the pattern matches from `at` on, returns where the match ends. */
  skip(at: number, pattern: RegExp): number | undefined {
    const compiled = sticky(forwards, pattern, at);
    return compiled.test(this.code) ? compiled.lastIndex : undefined;
  }

  /** If the pattern matches up to `at`, returns where the match starts. */
  skipBack(at: number, pattern: RegExp): number | undefined {
    const match = sticky(backwards, pattern, at).exec(this.code);
    return match ? at - (match[1] as string).length : undefined;
  }

  isBefore(at: number, pattern: RegExp): boolean {
    return this.skip(at, pattern) !== undefined;
  }

  isAfter(at: number, pattern: RegExp): boolean {
    return sticky(backwards, pattern, at).test(this.code);
  }

  /** The name that starts at an offset, or "". */
  nameAt(at: number): string {
    return this.code.slice(at, this.skip(at, NAME) ?? at);
  }

  /** Where the name starts that ends at an offset. */
  nameStart(end: number): number | undefined {
    return this.skipBack(end, NAME);
  }

  /** Lines count from 1. */
  lineAt(offset: number): number {
    return lastAtMost(this.#starts, offset) + 1;
  }

  /** The offsets of a run of lines, without the last line's break. */
  lines(first: number, last = first): Span {
    const { length } = this.code;
    return { start: this.#starts[first - 1] ?? length, end: (this.#starts[last] ?? length + 1) - 1 };
  }

  /** If type arguments such as `<A, B<C>>` start at `at`, returns where they end. */
  skipAngles(at: number): number | undefined {
    if (this.code[at] !== "<") return undefined;
    for (let [offset, depth] = [at, 0]; offset < at + MAX_TYPE_ARGUMENTS; offset++) {
      const char = this.code[offset] ?? ";";
      if (";)]}".includes(char)) break;
      if ("([{".includes(char)) offset = (this.brackets.at(offset) as Bracket).close;
      else if (char === "<") depth++;
      else if (char === ">" && !this.#isArrow(offset) && --depth === 0) return offset + 1;
    }
    return undefined;
  }

  /** If `at` is inside type arguments that are in the same brackets, returns where those start. */
  anglesAround(at: number): number | undefined {
    for (let [offset, depth] = [at - 1, 0]; offset > at - MAX_TYPE_ARGUMENTS; offset--) {
      const char = this.code[offset] ?? ";";
      if (";([{".includes(char)) break;
      if (")]}".includes(char)) offset = this.brackets.at(offset)?.open ?? offset;
      else if (char === ">" && !this.#isArrow(offset)) depth++;
      else if (char === "<" && depth-- === 0) return (this.skipAngles(offset) ?? 0) > at ? offset : undefined;
    }
    return undefined;
  }

  /**
   * Where the statement at `at` ends, with the block that it opens: at the next line that is indented no further.
   * Python and Ruby have no brackets to go by, and nor has a body without braces.
   */
  statementEnd(at: number, from = at): number {
    const { code } = this;
    const lineStart = code.lastIndexOf("\n", at - 1) + 1;
    const outer = this.brackets.around(at);
    const limit = outer?.close ?? code.length;
    const next = outdentedLine((this.skip(lineStart, INDENT) as number) - lineStart);
    for (next.lastIndex = from; next.test(code) && next.lastIndex < limit; ) {
      let inner = this.brackets.around(next.lastIndex);
      if (inner === outer) return code.lastIndexOf("\n", next.lastIndex);
      while (inner && inner.parent !== outer) inner = inner.parent;
      next.lastIndex = inner?.close ?? limit;
    }
    return limit;
  }

  #isArrow(offset: number): boolean {
    return this.code[offset - 1] === "=" || this.code[offset - 1] === "-";
  }

  get #starts(): number[] {
    if (this.#lineStarts) return this.#lineStarts;
    this.#lineStarts = [0];
    for (let at = this.code.indexOf("\n"); at >= 0; at = this.code.indexOf("\n", at + 1))
      this.#lineStarts.push(at + 1);
    return this.#lineStarts;
  }
}

const outdentedLines: RegExp[] = [];

/** Finds a line with at most this indentation. The end of a long string, or a brace on its own line, is not one. */
function outdentedLine(indent: number): RegExp {
  outdentedLines[indent] ??= new RegExp(String.raw`\n[ \t]{0,${indent}}(?=[^\s"{])`, "g");
  return outdentedLines[indent];
}
