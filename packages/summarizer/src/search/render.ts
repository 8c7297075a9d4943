// Writes a search's answer: the best matches under their files, then a line that counts what is not shown.
import { clip, oneLine, plural } from "@lorepin/core-store/internal";
import { estimateTokenCount } from "tokenx";
import type { CodeHit, LineMatch, SearchAnswer } from "./hits.ts";
import { sum } from "./scores.ts";

/** How many matches are shown when the caller gives no limit. */
const SHOWN = { words: 5, definitions: 6, occurrences: 6, text: 10 };

export interface RenderOptions {
  tokens: number;
  limit?: number;
  /** Turns `limit` into the name that the caller knows it by. */
  option(name: string): string;
}

type Found = Exclude<SearchAnswer, { kind: "missing" }>;

/** A match, or a file that was found by its path, its history or its summary, and so has none. */
interface Entry {
  hit: CodeHit;
  match?: LineMatch;
  rank: number;
}

const shortName = (name: string): string => clip(oneLine(name), 80);
const more = (count: number): string => (count > 0 ? ` (+${count})` : "");

/** A symbol's first line has its name, so only its range and its owner are added to that. */
function placeOf({ symbol, line, text }: LineMatch): string {
  if (!symbol) return `${line}`;
  const { name, start, end } = symbol;
  const dot = name.lastIndexOf(".");
  if (line !== start || !text.includes(name.slice(dot + 1)))
    return `${line} in ${shortName(name)} (${start}-${end})`;
  const range = start === end ? `${start}` : `${start}-${end}`;
  return dot < 0 || text.includes(name.slice(0, dot))
    ? range
    : `${range} in ${shortName(name.slice(0, dot))}`;
}

const matchLine = (match: LineMatch): string => `  ${placeOf(match)}: ${match.text}`;

const near = (names: string[] = []): string =>
  names.length > 0 ? ` Near: ${names.map(oneLine).join(", ")}.` : "";

const linesLeft = (hit: CodeHit, own: Entry[]): number =>
  hit.matchingLines - own.filter(({ match }) => match).length;

function fileLines(hit: CodeHit, own: Entry[], left: number): string[] {
  const purpose = hit.matches.length === 0 && hit.purpose ? `: ${clip(hit.purpose, 100)}` : "";
  return [
    oneLine(hit.path) + purpose + more(left),
    ...own.flatMap(({ match }) => (match ? matchLine(match) : [])),
  ];
}

/** The entries to show, the most important first. */
function entriesOf(answer: Found, limit?: number): Entry[] {
  const all = answer.hits
    .flatMap((hit, index): Entry[] =>
      hit.matches.length > 0
        ? hit.matches.map((match) => ({ hit, match, rank: match.rank }))
        : [{ hit, rank: index }],
    )
    .sort((a, b) => a.rank - b.rank);
  const isFirst = ({ hit, match }: Entry): boolean => match === hit.matches[0];
  if (limit) return answer.kind === "words" ? all.slice(0, limit) : all;
  if (answer.kind !== "words") return all.slice(0, SHOWN[answer.kind]);
  const last = Math.min(SHOWN.words, answer.strong || SHOWN.words);
  return all.filter((it) => it.rank <= last || (it.hit === answer.hits[0] && isFirst(it)));
}

/** Says what was found and is not among the entries. */
function leftOut(answer: Found, entries: Entry[], files: number): string | undefined {
  if (answer.kind === "definitions")
    return answer.total > entries.length
      ? plural(answer.total - entries.length, "more definition")
      : undefined;
  const known = (answer.kind === "words" ? answer.files : answer.hits.length) - files;
  if (answer.kind === "words") return known > 0 ? plural(known, "weaker file") : undefined;
  if (answer.unread > 0) return `up to ${plural(known + answer.unread, "more file")}`;
  return known > 0 ? plural(known, "more file") : undefined;
}

function textOf(answer: Found, entries: Entry[], isOverBudget: boolean, { option }: RenderOptions): string {
  const files = [...Map.groupBy(entries, ({ hit }) => hit)].sort(([a], [b]) => b.score - a.score);
  // Where a line needs only one word of the query to match, a count for each file would say little.
  const countsByFile = answer.kind === "occurrences" || answer.kind === "text";
  const lines = answer.kind === "definitions" ? 0 : sum(files.map(([hit, own]) => linesLeft(hit, own)));
  const cut = [
    lines > 0 && `${plural(lines, "more line")} of these files`,
    leftOut(answer, entries, files.length),
  ].filter(Boolean);
  return [
    answer.kind === "occurrences" &&
      `No symbol here is named ${answer.name}.${near(answer.similar)} It occurs in:`,
    answer.kind === "words" && answer.isInexact && "No code has exactly this text. By its words:",
    ...files.flatMap(([hit, own]) => fileLines(hit, own, countsByFile ? linesLeft(hit, own) : 0)),
    cut.length > 0 && `Not shown: ${cut.join(", ")}. Raise ${option(isOverBudget ? "tokens" : "limit")}.`,
    answer.kind === "definitions" && answer.uses,
  ]
    .filter(Boolean)
    .join("\n");
}

/** Renders an answer within a budget of tokens, though the best file and the counts are always shown. */
export function renderAnswer(answer: SearchAnswer, options: RenderOptions): string {
  if (answer.kind === "missing") {
    const skipped = `\nNot searched: ${plural(answer.skipped, "generated or very large file")}; refs reads those too.`;
    return `No such name in the files searched: ${answer.name}.${near(answer.similar)}${answer.skipped > 0 ? skipped : ""}`;
  }
  if (answer.hits.length === 0)
    return `No file matches.${near(answer.similar) || " Try other words, or fewer."}`;
  const entries = entriesOf(answer, options.limit);
  const textWith = (count: number): string =>
    textOf(answer, entries.slice(0, count), count < entries.length, options);
  let [fits, tooMany] = [1, entries.length + 1];
  for (let count = entries.length; count > fits; count = Math.floor((fits + tooMany) / 2)) {
    if (estimateTokenCount(textWith(count)) <= options.tokens) fits = count;
    else tooMany = count;
  }
  const text = textWith(fits);
  if (estimateTokenCount(text) <= options.tokens) return text;
  return textOf(answer, [{ hit: (entries[0] as Entry).hit, rank: 1 }], true, options);
}
