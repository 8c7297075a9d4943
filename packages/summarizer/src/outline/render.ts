// An outline as text. It says as much as fits in a small part of the source's size, and never leaves out an export.
import { oneLine, plural } from "@lorepin/core-store";
import { type CodeSymbol, dependenciesOf, fullName, type Outline } from "./outline.ts";

/** In characters, of which an outline's are dearer than a source's: they are mostly numbers and names. */
const SHARE_OF_SOURCE = 0.07;
const ALWAYS_ROOM_FOR = 500;
const MAX_DEPENDENCIES = 12;
/** A class of fewer lines is as quick to read as to look through. */
const SHORT_LINES = 60;

interface Detail {
  signatures?: boolean;
  keeps(symbol: CodeSymbol, outer: CodeSymbol | undefined): boolean;
}

const isLong = (symbol: CodeSymbol | undefined): boolean =>
  symbol !== undefined && symbol.end - symbol.start >= SHORT_LINES;
const isTest = ({ kind }: CodeSymbol): boolean => kind === "test";

/** From most to least. */
const DETAILS: Detail[] = [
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

export const range = ({ start, end }: { start: number; end: number }): string =>
  start === end ? `${start}` : `${start}-${end}`;

function symbolLine(symbol: CodeSymbol, { signatures }: Detail): string {
  const { kind, depth, isPublic, signature } = symbol;
  const isCallable = signature !== undefined || kind === "function" || kind === "method";
  const name = oneLine(depth === 0 ? fullName(symbol) : symbol.name);
  const what = isCallable
    ? name + oneLine((signatures && signature) || "()")
    : kind === "heading"
      ? name
      : `${kind} ${name}`;
  return `${" ".repeat(depth)}${range(symbol)} ${isPublic || isTest(symbol) ? "" : "-"}${what}`;
}

function symbolLines(symbols: CodeSymbol[], detail: Detail): string[] {
  const outers: (CodeSymbol | undefined)[] = [];
  return symbols.flatMap((symbol) => {
    const outer = outers[symbol.depth - 1];
    const isKept = (symbol.depth === 0 || outer !== undefined) && detail.keeps(symbol, outer);
    outers[symbol.depth] = isKept ? symbol : undefined;
    return isKept ? symbolLine(symbol, detail) : [];
  });
}

/** The first few, and how many more there are. */
export function listed(label: string, items: string[], most: number): string[] {
  const more = items.length > most ? [`${items.length - most} more`] : [];
  return items.length > 0 ? [`${label}: ${[...items.slice(0, most).map(oneLine), ...more].join(", ")}`] : [];
}

export const headerLine = (path: string, { lines, hasErrors }: Outline): string =>
  `${oneLine(path)} (${plural(lines, "line")}${hasErrors ? ", not all of which parse" : ""})`;

/** `sourceSize` is in characters. Without it nothing is left out. */
export function contentLines(outline: Outline, sourceSize = Number.POSITIVE_INFINITY): string[] {
  const { symbols, reexports, language } = outline;
  const room = Math.max(ALWAYS_ROOM_FOR, sourceSize * SHARE_OF_SOURCE);
  let lines: string[] = [];
  for (const detail of DETAILS) {
    lines = symbolLines(symbols, detail);
    if (lines.join("\n").length <= room) break;
  }
  const omitted = symbols.length - lines.length;
  const hasInternal = lines.some((line) => /^ *[\d-]+ -/.test(line)) && language !== "markdown";
  const notes = [
    ...(hasInternal ? ["- is internal"] : []),
    ...(omitted > 0 ? [`${omitted} minor ones left out`] : []),
  ];
  const title = `${language === "markdown" ? "Headings" : "Symbols"}${notes.length > 0 ? ` (${notes.join("; ")})` : ""}:`;
  return [
    ...listed(
      language === "markdown" ? "Links" : "Dependencies",
      dependenciesOf(outline),
      sourceSize === Number.POSITIVE_INFINITY ? sourceSize : MAX_DEPENDENCIES,
    ),
    ...listed("Also exports", reexports, Number.POSITIVE_INFINITY),
    ...(symbols.length > 0 ? [title, ...lines] : []),
  ];
}
