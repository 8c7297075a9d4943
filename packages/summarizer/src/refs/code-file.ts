import { isWordLetter } from "@lorepin/core-store/internal";
import { type Outline, withLineFeeds } from "../outline/outline.ts";
import { maskText } from "../syntax/mask.ts";
import { MaskedCode, type Span } from "../syntax/masked-code.ts";
import type { Dialect, Import } from "./dialects/dialect.ts";

/** The body of a type, or in a language without braces of a function too. */
export interface Block extends Span {
  kind: "type" | "function";
  /** Where its name is written. */
  at: number;
  /** Where its name ends, and its bases or parameters begin. */
  header: number;
}

const NAME = /[^\s.:&]+/;
/** What ends the search for a body's brace: the end of a statement, or a blank line. */
const NO_BODY = /[;)}]|\n\s*\n|\n\s*(?:(?:data )?class|fun|va[lr]|object|interface)\b/;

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
  readonly outline: Outline;
  readonly #masked: string;
  #imports: Import[] | undefined;
  #blocks: Block[] | undefined;

  constructor(path: string, saved: string, dialect: Dialect, outline: Outline) {
    const text = withLineFeeds(saved);
    const masked = maskText(path, text);
    super(dialect.unmask?.(masked, text) ?? masked);
    this.#masked = masked;
    this.path = path;
    this.text = text;
    this.dialect = dialect;
    this.outline = outline;
  }

  get imports(): Import[] {
    this.#imports ??= this.dialect.imports?.(this, this.text) ?? [];
    return this.#imports;
  }

  /** In the order of their names, so that an outer block comes before those in it. */
  get blocks(): Block[] {
    this.#blocks ??= [...this.code.matchAll(this.dialect.headers)].flatMap((match) => {
      const header = match.index + match[0].length;
      const at = this.skipBack(header, NAME) ?? header;
      const body = this.dialect.isIndented ? this.#indentedBody(at, header) : this.#bracedBody(header);
      return body ? { ...body, kind: match.groups?.def ? "function" : "type", at, header } : [];
    });
    return this.#blocks;
  }

  /** The blocks that an offset is in, innermost first. */
  blocksAround(at: number): Block[] {
    return this.blocks.filter(({ start, end }) => start < at && at <= end).reverse();
  }

  /** Whether an offset is in one of the strings that count as code. */
  isQuoted(at: number): boolean {
    return this.#masked[at] !== this.code[at];
  }

  occurrencesOf(name: string): number[] {
    return occurrencesOf(name, this.code, this.dialect.affixes);
  }

  /** Parameters and bases are not a part of the body. */
  #indentedBody(at: number, header: number): Span {
    let start = header;
    for (let next = this.brackets.at(start); next?.open === start; next = this.brackets.at(start))
      start = next.close + 1;
    return { start, end: this.statementEnd(at, start) };
  }

  #bracedBody(header: number): Span | undefined {
    for (let at = header; at < this.code.length && !this.isBefore(at, NO_BODY); at++) {
      const bracket = this.brackets.at(at);
      if (bracket?.char === "{") return { start: at, end: bracket.close };
      at = bracket?.close ?? (this.skipAngles(at) ?? at + 1) - 1;
    }
    return undefined;
  }
}
