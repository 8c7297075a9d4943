// Exact pieces of a file's text.
import { LorepinError, oneLine, plural } from "@lorepin/core-store";
import { termsOf } from "@lorepin/core-store/words";
import { type CodeSymbol, fullName, type Outline } from "../outline/outline.ts";
import { isSlipFor } from "./slips.ts";

export interface Excerpt {
  start: number;
  end: number;
  /** With its line ends as they are. */
  text: string;
  symbol?: string;
  /** What was asked for and did not fit. */
  rest?: { start: number; end: number };
  /** Not even its one line fitted. */
  isCut?: boolean;
}

export const linesOf = (text: string): string[] =>
  text.match(text.includes("\n") ? /[^\n]*\n|[^\n]+/g : /[^\r]*\r|[^\r]+/g) ?? [];

/** Whole lines, as many as fit in `room` characters. */
export function excerptOf(lines: string[], start: number, end: number, room: number): Excerpt {
  let [last, size] = [start, lines[start - 1]?.length ?? 0];
  while (last < end && size + (lines[last]?.length ?? 0) <= room) size += lines[last++]?.length ?? 0;
  const text = lines.slice(start - 1, last).join("");
  return {
    start,
    end: Math.min(last, end),
    text: text.slice(0, room),
    ...(last < end && { rest: { start: last + 1, end } }),
    ...(text.length > room && { isCut: true }),
  };
}

/** "12-40", "12" or "12-", which goes to the end. */
export function parseRange(given: string, path: string, count: number): { start: number; end: number } {
  const [, from, dash, to] = given.match(/^\s*L?(\d+)\s*(?:([-–:,]|\.\.)\s*L?(\d*)\s*)?$/) ?? [];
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

const normal = (name: string): string =>
  name
    .trim()
    .replace(/\(\)$|`|^#+ /g, "")
    .replace(/^\(\*?(\w+)\)(?=\.)/, "$1")
    .replace(/::|(?<=\w)#(?=\w)|->/g, ".");

/** Every symbol of that name, which may have its class in front. */
export function symbolsNamed({ symbols }: Pick<Outline, "symbols">, given: string): CodeSymbol[] {
  const wanted = normal(given);
  const ways: ((full: string, symbol: CodeSymbol) => boolean)[] = [
    (full, { name }) => full === wanted || (name === given && !/^[\w$]+$/.test(given)),
    (full) => full.endsWith(`.${wanted}`),
    (full) => `.${full.toLowerCase()}`.endsWith(`.${wanted.toLowerCase()}`),
  ];
  return (
    ways
      .map((fits) => symbols.filter((symbol) => fits(fullName(symbol), symbol)))
      .find((found) => found.length > 0) ?? []
  );
}

export function noSuchSymbol(
  path: string,
  { symbols }: Outline,
  given: string,
  otherwise = "Ask for lines instead.",
): LorepinError {
  const wanted = new Set(termsOf(given));
  const likeness = (name: string): number =>
    termsOf(name).filter((term) => wanted.has(term)).length +
    Number(name.slice(0, 3) === given.slice(0, 3)) +
    3 * Number(isSlipFor(given, name.slice(name.lastIndexOf(".") + 1)));
  const near = [...new Set(symbols.map(fullName))]
    .filter(likeness)
    .sort((a, b) => likeness(b) - likeness(a))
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
