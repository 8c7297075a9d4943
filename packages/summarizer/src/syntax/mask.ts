// Blanks comments and strings with regular expressions. A parser would be exact, but takes twenty times as long.
import { scriptsIn } from "../languages/components.ts";
import { languageOf } from "../languages/registry.ts";
import { DEFAULT_SYNTAX, LITERAL_SYNTAX, type LiteralSyntax, type Template } from "./literals.ts";

/** The limit keeps a hostile file from overflowing the stack. */
const MAX_NESTING = 50;
const COMPONENT = /\.(?:vue|svelte|astro)$/i;
const STYLE_OR_COMMENT = /<style\b[\s\S]*?(?:<\/style|$)|<!--[\s\S]*?(?:-->|$)/g;

interface Patterns {
  /** Finds the next comment or string. */
  outer: RegExp;
  /** Finds the next string or bracket in a template's code. */
  inner: RegExp;
  template?: Template;
}

const compiled = new Map<LiteralSyntax, Patterns>();
const templateEnds = new Map<string, RegExp>();

const anyOf = (patterns: RegExp[]): string => patterns.map(({ source }) => source).join("|");

function patternsOf(syntax: LiteralSyntax): Patterns {
  const known = compiled.get(syntax);
  if (known) return known;
  const { comments, strings, template } = syntax;
  const quoted = `${anyOf(strings)}|(?<template>${template?.open.source ?? "(?!)"})`;
  const patterns = {
    outer: new RegExp(`(?<comment>${anyOf(comments)})|${quoted}`, "g"),
    inner: new RegExp(`(?<bracket>[(){}])|${quoted}`, "g"),
    template,
  };
  compiled.set(syntax, patterns);
  return patterns;
}

/** Finds a template's next piece of code, its end, or an escaped character. */
function templateEnd(opening: string, { code }: Template): RegExp {
  const close = opening.match(/["'`]+$/)?.[0] ?? String.raw`\n[ \t]*${opening.match(/\w+$/)?.[0]}\b`;
  // A backslash escapes nothing in C#'s verbatim strings.
  const source = `(?<code>${code.source})|(?<close>${close})${opening.includes("@") ? "" : String.raw`|\\[\s\S]`}`;
  const pattern = templateEnds.get(source) ?? new RegExp(source, "g");
  if (close.length <= 3) templateEnds.set(source, pattern);
  return pattern;
}

const blank = (text: string): string =>
  text.includes("\n") ? text.split("\n").map(blank).join("\n") : " ".repeat(text.length);

/** A string that is never closed can end in a line break, which has to stay. */
const blankString = (text: string): string =>
  `"${blank(text.slice(1, -1))}${text.endsWith("\n") ? "\n" : '"'}`.slice(0, text.length);

class Masker {
  readonly #text: string;
  readonly #patterns: Patterns;
  #masked = "";

  constructor(text: string, syntax: LiteralSyntax) {
    this.#text = text;
    this.#patterns = patternsOf(syntax);
  }

  run(): string {
    this.#code(this.#patterns.outer, 0);
    return this.#masked;
  }

  #next(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#masked.length;
    return pattern.exec(this.#text);
  }

  #upTo(end = this.#text.length): string {
    return this.#text.slice(this.#masked.length, end);
  }

  /** Copies code up to the end of the text, or in a template up to the bracket that closes the code. */
  #code(pattern: RegExp, nesting: number): void {
    let depth = 1;
    while (depth > 0) {
      const match = this.#next(pattern);
      this.#masked += this.#upTo(match?.index);
      if (!match) return;
      const { comment, template, bracket } = match.groups ?? {};
      if (bracket) {
        depth += "({".includes(bracket) ? 1 : -1;
        this.#masked += depth > 0 ? bracket : " ";
      } else if (template) this.#template(template, nesting);
      else this.#masked += comment ? blank(comment) : blankString(match[0]);
    }
  }

  #template(opening: string, nesting: number): void {
    const pattern = templateEnd(opening, this.#patterns.template as Template);
    this.#masked += '"'.padEnd(opening.length);
    for (;;) {
      const match = this.#next(pattern);
      this.#masked += blank(this.#upTo(match?.index));
      if (!match) return;
      const { code, close } = match.groups ?? {};
      if (close) {
        this.#masked += `${blank(close.slice(0, -1))}"`;
        return;
      }
      const opensCode = code !== undefined && /[({]$/.test(code);
      this.#masked += code && !opensCode ? code : blank(match[0]);
      if (opensCode && nesting < MAX_NESTING) this.#code(this.#patterns.inner, nesting + 1);
    }
  }
}

/**
 * Replaces comments and the contents of strings with spaces, so that offsets and lines stay. Every string then starts
 * and ends with a double quote. Code inside a string, such as `${total}`, is kept, and so is a component's markup.
 */
export function maskText(path: string, text: string): string {
  const mask = (code: string, language = ""): string =>
    new Masker(code, LITERAL_SYNTAX[language] ?? DEFAULT_SYNTAX).run();
  if (!COMPONENT.test(path)) return mask(text, languageOf(path, text)?.name);
  let masked = "";
  const markupUpTo = (end?: number): string =>
    text.slice(masked.length, end).replace(STYLE_OR_COMMENT, blank);
  for (const { start, end } of scriptsIn(text))
    masked += markupUpTo(start) + mask(text.slice(start, end), "typescript");
  return masked + markupUpTo();
}
