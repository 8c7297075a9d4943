// Renders uses with as much detail as fits: each line's text, then only its number and symbol, then counts by file.
import { clip, oneLine, plural } from "@lorepin/core-store/internal";
import { listLine } from "../outline/render.ts";
import { roleOf } from "../roles.ts";
import type { Use, UseSummary } from "./uses.ts";

const MAX_TEXT = 100;
const MAX_SYMBOL = 50;
const MAX_DEFINITIONS = 6;
const MAX_COUNTED_FILES = 15;
/** A request for one folder or file gets this many times the room. */
const NARROWED_ROOM = 4;

type Detail = (files: Map<string, Use[]>) => string[];

const mark = ({ line, certain, viaInterface }: Use): string =>
  `${line}${viaInterface ? "~" : certain ? "" : "?"}`;

/** A long name loses its outer parts first. */
function symbolOf({ symbol }: Use): string {
  const name = oneLine(symbol ?? "");
  return name.length > MAX_SYMBOL ? clip(name.replace(/^(?:\w+\.)+/, ""), MAX_SYMBOL) : name;
}

/** Rust keeps tests beside the code, in a module of this name. */
const isInTest = ({ path, symbol }: Use): boolean =>
  roleOf(path) === "test" || (path.endsWith(".rs") && /^tests?(?:\.|$)/.test(symbol ?? ""));

const withText: Detail = (files) =>
  [...files].flatMap(([path, uses]) => [
    oneLine(path),
    ...uses.map(
      (use) => ` ${mark(use)}${use.symbol ? ` ${symbolOf(use)}` : ""}: ${clip(oneLine(use.text), MAX_TEXT)}`,
    ),
  ]);

const withLines: Detail = (files) =>
  Array.from(files, ([path, uses]) => {
    const groups = Array.from(Map.groupBy(uses, symbolOf), ([symbol, own]) =>
      `${own.map(mark).join(" ")} ${symbol}`.trim(),
    );
    return `${oneLine(path)}: ${groups.join("; ")}`;
  });

const countCertain = (uses: Use[]): number => uses.filter(({ certain }) => certain).length;

const withCounts: Detail = (files) => {
  const most = [...files].sort(([, a], [, b]) => countCertain(b) - countCertain(a) || b.length - a.length);
  const rest = most.slice(MAX_COUNTED_FILES).flatMap(([, uses]) => uses);
  return [
    ...most.slice(0, MAX_COUNTED_FILES).map(([path, uses]) => {
      const possible = uses.length - countCertain(uses);
      return `${oneLine(path)} (${plural(uses.length, "use")}${possible > 0 ? `, ${possible}?` : ""})`;
    }),
    ...(rest.length > 0
      ? [`and ${plural(rest.length, "use")} in ${plural(most.length - MAX_COUNTED_FILES, "more file")}`]
      : []),
  ];
};

/** The first that fits in its number of characters is used. */
const LAYOUTS: { source: Detail; tests: Detail; room: number }[] = [
  { source: withText, tests: withText, room: 500 },
  { source: withText, tests: withLines, room: 1600 },
  { source: withLines, tests: withLines, room: 2000 },
  { source: withText, tests: withCounts, room: 2400 },
  { source: withLines, tests: withCounts, room: 3000 },
  { source: withCounts, tests: withCounts, room: Number.POSITIVE_INFINITY },
];

/** Such as "7 uses, 2 only possible (?)". */
function countUses(uses: Use[]): string {
  const [possible, indirect] = [
    uses.length - countCertain(uses),
    uses.filter((it) => it.viaInterface).length,
  ];
  if (possible === uses.length)
    return possible > 0 ? `${plural(possible, "possible use")} (?)` : "no uses found";
  return [
    plural(uses.length, "use"),
    ...(indirect > 0 ? [`${indirect} by way of an interface (~)`] : []),
    ...(possible > 0 ? [`${possible} only possible (?)`] : []),
  ].join(", ");
}

function headerLines(name: string, { definitions }: UseSummary, uses: Use[]): string[] {
  const [only, another] = definitions;
  if (!only) return [`${oneLine(name)}, of which no definition was found: ${countUses(uses)}`];
  if (!another) {
    const overloads = only.overloads > 0 ? `, with ${plural(only.overloads, "overload")}` : "";
    return [`${oneLine(only.symbol)} (${oneLine(only.path)}:${only.line}${overloads}): ${countUses(uses)}`];
  }
  const places = definitions.map(({ path, symbol }) => `${path}#${symbol}`);
  return [
    `${oneLine(name)} has ${definitions.length} definitions, which together have ${countUses(uses)}`,
    ...listLine("For those of one, name it", places, MAX_DEFINITIONS),
  ];
}

function footerLines({
  ruledOut: { text, definitions, others },
  otherFiles,
  skipped,
  isRushed,
}: UseSummary): string[] {
  const reasons = [
    ...(text > 0 ? [`${text} in comments, strings or docs`] : []),
    ...(definitions > 0 ? [plural(definitions, "other definition")] : []),
    ...(others > 0 ? [`${others} of another symbol`] : []),
  ];
  return [
    ...listLine("Ruled out", reasons, reasons.length),
    ...listLine("Not checked, but they have the word", otherFiles, 2),
    ...(skipped > 0 ? [`Not searched: ${plural(skipped, "generated or very large file")}.`] : []),
    ...(isRushed
      ? ["The time ran out, so more uses are only possible, and those under another name may be missing."]
      : []),
  ];
}

export interface UseRenderOptions {
  name: string;
  /** Set if the uses are those of one folder or file. */
  isNarrowed: boolean;
  /** Shows every line, however many there are. */
  isFull: boolean;
  /** Says how to get what is only counted. */
  howToNarrow: string;
}

export function renderUses(uses: Use[], summary: UseSummary, options: UseRenderOptions): string {
  const { source = [], tests = [] } = Object.groupBy(uses, (use) => (isInTest(use) ? "tests" : "source"));
  const byFile = (some: Use[]): Map<string, Use[]> => Map.groupBy(some, ({ path }) => path);
  const scale = options.isFull ? Number.POSITIVE_INFINITY : options.isNarrowed ? NARROWED_ROOM : 1;
  // Counting the uses in a single file would leave no way to see them.
  const layouts = options.isNarrowed && byFile(uses).size === 1 ? LAYOUTS.slice(0, 3) : LAYOUTS;
  let lines: string[] = [];
  for (const layout of layouts) {
    const isCounted =
      (source.length > 0 && layout.source === withCounts) ||
      (tests.length > 0 && layout.tests === withCounts);
    lines = [
      ...layout.source(byFile(source)),
      ...(tests.length > 0 ? ["In tests:", ...layout.tests(byFile(tests))] : []),
      ...(isCounted ? [options.howToNarrow] : []),
    ];
    if (lines.join("\n").length <= layout.room * scale) break;
  }
  return [...headerLines(options.name, summary, uses), ...lines, ...footerLines(summary)].join("\n");
}
