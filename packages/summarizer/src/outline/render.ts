// Renders an outline with as much detail as fits in a small share of the source's size. Exports are always listed.
import { oneLine, plural } from "@lorepin/core-store/internal";
import { type CodeSymbol, dependenciesOf, fullName, type Outline } from "./outline.ts";

/** The outline's budget in characters. It is low because numbers and names cost more tokens per character. */
const SHARE_OF_SOURCE = 0.07;
const MIN_BUDGET = 500;
const MAX_DEPENDENCIES = 12;
/** The members of a shorter class are dropped first, since the class is quick to read whole. */
const SHORT_LINES = 60;

interface DetailLevel {
  signatures?: boolean;
  /** Whether short symbols inside functions are listed. */
  nested?: boolean;
  keeps(symbol: CodeSymbol, outer: CodeSymbol | undefined): boolean;
}

const isLong = (symbol: CodeSymbol | undefined): boolean =>
  symbol !== undefined && symbol.end - symbol.start >= SHORT_LINES;
const isMinorNested = (symbol: CodeSymbol): boolean =>
  symbol.isNested === true &&
  (symbol.kind === "setter" || (symbol.depth > 0 && !symbol.isPublic && !isLong(symbol)));
const isTest = ({ kind }: CodeSymbol): boolean => kind === "test";

/** Ordered from most to least detailed. */
const DETAIL_LEVELS: DetailLevel[] = [
  { signatures: true, nested: true, keeps: () => true },
  { signatures: true, keeps: () => true },
  { keeps: () => true },
  { keeps: (symbol, outer) => !outer || isLong(outer) || symbol.kind === "heading" },
  {
    keeps: (symbol, outer) =>
      outer ? isLong(outer) && (symbol.isPublic || isTest(symbol) || isLong(symbol)) : true,
  },
  {
    keeps: (symbol, outer) =>
      isLong(symbol) ||
      (outer
        ? isLong(outer) && symbol.isPublic && symbol.kind !== "heading"
        : symbol.isPublic || symbol.end > symbol.start + 10),
  },
];

export const formatRange = ({ start, end }: { start: number; end: number }): string =>
  start === end ? `${start}` : `${start}-${end}`;

function symbolLine(symbol: CodeSymbol, { signatures }: DetailLevel): string {
  const { kind, depth, isPublic, signature } = symbol;
  const isCallable = signature !== undefined || kind === "function" || kind === "method";
  const name = oneLine(depth === 0 ? fullName(symbol) : symbol.name);
  const what = isCallable
    ? name + oneLine((signatures && signature) || "()")
    : kind === "heading" || kind === "setter"
      ? name
      : `${kind} ${name}`;
  return `${" ".repeat(depth)}${formatRange(symbol)} ${isPublic || isTest(symbol) ? "" : "-"}${what}`;
}

function symbolLines(symbols: CodeSymbol[], detail: DetailLevel): string[] {
  const outers: (CodeSymbol | undefined)[] = [];
  return symbols.flatMap((symbol) => {
    const outer = outers[symbol.depth - 1];
    const isKept =
      (symbol.depth === 0 || outer !== undefined) &&
      (detail.nested || !isMinorNested(symbol)) &&
      detail.keeps(symbol, outer);
    outers[symbol.depth] = isKept ? symbol : undefined;
    return isKept ? symbolLine(symbol, detail) : [];
  });
}

/** Renders "label: a, b, 3 more" as a list of one line, or of none if there are no items. */
export function listLine(label: string, items: string[], limit: number): string[] {
  const more = items.length > limit ? [`${items.length - limit} more`] : [];
  return items.length > 0 ? [`${label}: ${[...items.slice(0, limit).map(oneLine), ...more].join(", ")}`] : [];
}

export const headerLine = (path: string, { lines, hasErrors }: Outline): string =>
  `${oneLine(path)} (${plural(lines, "line")}${hasErrors ? ", not all of which parse" : ""})`;

/** `sourceSize` is in characters. Without it nothing is left out. */
export function outlineLines(outline: Outline, sourceSize = Number.POSITIVE_INFINITY): string[] {
  const { symbols, reexports, language } = outline;
  const budget = Math.max(MIN_BUDGET, sourceSize * SHARE_OF_SOURCE);
  let lines: string[] = [];
  for (const detail of DETAIL_LEVELS) {
    lines = symbolLines(symbols, detail);
    if (lines.join("\n").length <= budget) break;
  }
  const omitted = symbols.length - lines.length;
  const hasInternal = lines.some((line) => /^ *[\d-]+ -/.test(line)) && language !== "markdown";
  const notes = [
    ...(hasInternal ? ["- is internal"] : []),
    ...(omitted > 0 ? [`${omitted} minor ones left out`] : []),
  ];
  const title = `${language === "markdown" ? "Headings" : "Symbols"}${notes.length > 0 ? ` (${notes.join("; ")})` : ""}:`;
  return [
    ...listLine(
      language === "markdown" ? "Links" : "Dependencies",
      dependenciesOf(outline),
      sourceSize === Number.POSITIVE_INFINITY ? sourceSize : MAX_DEPENDENCIES,
    ),
    ...listLine("Also exports", reexports, Number.POSITIVE_INFINITY),
    ...(symbols.length > 0 ? [title, ...lines] : []),
  ];
}
