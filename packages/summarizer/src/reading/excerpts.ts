import { LorepinError } from "@lorepin/core-store";
import { oneLine, plural, termsOf } from "@lorepin/core-store/internal";
import { type CodeSymbol, endsInName, fullName, lastPart, preferOuter } from "../outline/outline.ts";
import { isTypoOf } from "./typos.ts";

export interface Excerpt {
  start: number;
  end: number;
  /** The text, with its original line endings. */
  text: string;
  symbol?: string;
  /** The requested lines that did not fit. */
  rest?: { start: number; end: number };
  /** Set if even the first line was too long and had to be cut. */
  isCut?: boolean;
}

export const splitLines = (text: string): string[] =>
  text.match(text.includes("\n") ? /[^\n]*\n|[^\n]+/g : /[^\r]*\r|[^\r]+/g) ?? [];

/** Lines that were asked for. */
export type Part = Pick<Excerpt, "start" | "end" | "symbol">;

/** Whether it is the file itself that was asked for, which is shown without line numbers. */
export const isWholeFile = ({ start, end, symbol }: Part, lineCount: number): boolean =>
  !symbol && start === 1 && end === lineCount;

/** The most characters that showing each line of a part takes, with its number. */
export function lineSizes(lines: string[], part: Part): number[] {
  const numberSize = isWholeFile(part, lines.length) ? 0 : `${part.end}\t`.length;
  return lines.slice(part.start - 1, part.end).map(({ length }) => length + numberSize);
}

export function sliceExcerpt(lines: string[], part: Part, maxChars: number): Excerpt {
  const { start, end, symbol } = part;
  let [last, size] = [start, 0];
  for (const [index, own] of lineSizes(lines, part).entries()) {
    size += own;
    if (size > maxChars) break;
    last = start + index;
  }
  const text = lines.slice(start - 1, last).join("");
  return {
    ...(symbol && { symbol }),
    start,
    end: Math.min(last, end),
    text: text.slice(0, maxChars),
    ...(last < end && { rest: { start: last + 1, end } }),
    ...(text.length > maxChars && { isCut: true }),
  };
}

const RANGE = /^\s*L?(\d+)\s*(?:([-–:,]|\.\.)\s*L?(\d*)\s*)?$/;

/** Splits "1-5, 20-30" into its ranges. "12,40" is one range, as it is for sed. */
export const splitRanges = (given: string): string[] =>
  RANGE.test(given) ? [given] : given.split(/(?<=[\d-])(?:\s*,\s*|\s+)(?=L?\d)/);

/** Parses "12-40", "12" or "12-", which means to the end of the file. */
export function parseRange(given: string, path: string, count: number): { start: number; end: number } {
  const [, from, dash, to] = given.match(RANGE) ?? [];
  const [start, end] = [Number(from), dash ? Number(to || Number.POSITIVE_INFINITY) : Number(from)];
  if (!(start >= 1 && end >= start))
    throw new LorepinError("USAGE", `${oneLine(given)} is not a range of lines, such as 12-40, 12 or 12-.`, {
      hint: "Lines count from 1.",
    });
  if (start > count)
    throw new LorepinError("NOT_FOUND", `${oneLine(path)} has only ${plural(count, "line")}.`, {
      hint: "Ask for earlier ones.",
    });
  return { start, end: Math.min(end, count) };
}

/** Turns `Cart::add()` and other spellings into `Cart.add`. */
export const normalizeName = (name: string): string =>
  name
    .trim()
    .replace(/\(\)$|`|^#+ /g, "")
    .replace(/^\(\*?(\w+)\)(?=\.)/, "$1")
    .replace(/::|(?<=\w)#(?=\w)|->/g, ".");

type SymbolName = Pick<CodeSymbol, "name" | "owner" | "isNested">;

/** Every symbol of that name, which may have its class in front. */
export function symbolsNamed<Named extends SymbolName>(
  { symbols }: { symbols: Named[] },
  given: string,
): Named[] {
  const wanted = normalizeName(given);
  const matchers: ((full: string, symbol: Named) => boolean)[] = [
    (full, { name }) => full === wanted || (name === given && !/^[\w$]+$/.test(given)),
    (full) => full.endsWith(`.${wanted}`),
    (full) => endsInName(full.toLowerCase(), wanted.toLowerCase()),
  ];
  return (
    matchers
      .map((matches) => preferOuter(symbols.filter((symbol) => matches(fullName(symbol), symbol))))
      .find((found) => found.length > 0) ?? []
  );
}

export function symbolNotFound(
  path: string,
  { symbols }: { symbols: SymbolName[] },
  given: string,
  otherwise = "Ask for lines instead.",
): LorepinError {
  const wanted = new Set(termsOf(given));
  const similarity = (name: string): number =>
    termsOf(name).filter((term) => wanted.has(term)).length +
    Number(name.slice(0, 3) === given.slice(0, 3)) +
    3 * Number(isTypoOf(given, lastPart(name)));
  const near = [...new Set(symbols.map(fullName))]
    .filter(similarity)
    .sort((a, b) => similarity(b) - similarity(a))
    .slice(0, 5);
  return new LorepinError("NOT_FOUND", `${oneLine(path)} has no symbol ${oneLine(given)}.`, {
    hint:
      near.length > 0
        ? `Did you mean ${near.map(oneLine).join(", ")}?`
        : symbols.length > 0
          ? "Its outline lists those it has."
          : `It has no outline. ${otherwise}`,
  });
}
