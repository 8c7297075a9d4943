import { isWordLetter } from "@lorepin/core-store/internal";
import { type CodeSymbol, type Outline, withLineFeeds } from "../outline/outline.ts";
import { maskText } from "../syntax/mask.ts";
import { MaskedCode, type Span } from "../syntax/masked-code.ts";
import { Blocks } from "./blocks.ts";
import type { Dialect, Import } from "./dialects/dialect.ts";

/** Finds every place where `name` stands as a whole word. */
export function occurrencesOf(name: string, text: string, affixes = { before: "", after: "" }): number[] {
  const continues = (at: number, extra: string): boolean =>
    at >= 0 && at < text.length && (isWordLetter(text.charCodeAt(at)) || extra.includes(text.charAt(at)));
  const found: number[] = [];
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1))
    if (!continues(at - 1, affixes.before) && !continues(at + name.length, affixes.after)) found.push(at);
  return found;
}

/** A source file as `refs` reads it. Its parts are worked out when they are first needed. */
export class CodeFile extends MaskedCode {
  readonly path: string;
  readonly text: string;
  readonly dialect: Dialect;
  /** After this time, no more declarations are looked for. */
  readonly deadline: number;
  readonly #masked: string;
  readonly #loadOutline: () => Outline;
  #outline: Outline | undefined;
  #imports: Import[] | undefined;
  #blocks: Blocks | undefined;
  #symbolsByLine: (CodeSymbol | undefined)[] | undefined;

  constructor(path: string, saved: string, dialect: Dialect, loadOutline: () => Outline, deadline: number) {
    const text = withLineFeeds(saved);
    const masked = maskText(path, text);
    super(dialect.unmask?.(masked, text) ?? masked);
    this.path = path;
    this.text = text;
    this.dialect = dialect;
    this.deadline = deadline;
    this.#masked = masked;
    this.#loadOutline = loadOutline;
  }

  get outline(): Outline {
    this.#outline ??= this.#loadOutline();
    return this.#outline;
  }

  get imports(): Import[] {
    this.#imports ??= this.dialect.imports?.(this, this.text) ?? [];
    return this.#imports;
  }

  get blocks(): Blocks {
    this.#blocks ??= new Blocks(this, this.dialect);
    return this.#blocks;
  }

  /** The innermost symbol of the outline that an offset is in. */
  symbolAt(at: number): CodeSymbol | undefined {
    if (!this.#symbolsByLine) {
      this.#symbolsByLine = new Array(this.outline.lines + 1);
      for (const symbol of this.outline.symbols)
        this.#symbolsByLine.fill(symbol, symbol.start, symbol.end + 1);
    }
    return this.#symbolsByLine[this.lineAt(at)];
  }

  /** Whether an offset is in one of the strings that count as code. */
  isQuoted(at: number): boolean {
    return this.#masked[at] !== this.code[at];
  }

  /** If the name at an offset is a member of something, returns where that receiver ends. */
  receiverEnd(at: number): number | undefined {
    return this.skipBack(at, this.dialect.accessor);
  }

  /** The places of a name in the code, without those in comments and strings. */
  occurrencesOf(name: string, { start, end }: Span = { start: 0, end: this.code.length }): number[] {
    return occurrencesOf(name, this.code.slice(start, end), this.dialect.affixes).map((at) => start + at);
  }
}
