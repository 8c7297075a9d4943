// Searches by words: shortlists files from the index, reads them, and ranks first the files and then their functions.
import type { CodeMap } from "../code-map.ts";
import { readSource } from "../indexing/sources.ts";
import { emptyOutline, withLineFeeds } from "../outline/outline.ts";
import { addReadSignals, type ReadFile } from "./file-signals.ts";
import { type CodeHit, type CodeSearchOptions, DEFAULT_LIMIT, type SearchAnswer } from "./hits.ts";
import { addImportSignals } from "./import-signals.ts";
import { matchOf, type RankedPassage, rankPassages, type ScoredFile } from "./matches.ts";
import { passagesOf } from "./passages.ts";
import type { CodeQuery } from "./query.ts";
import { topWeights } from "./scores.ts";
import { type Shortlist, shortlist } from "./shortlist.ts";
import { findLiteral, TermScanner } from "./term-scanner.ts";
import { exactTextOf } from "./text-search.ts";
import { bestFirst, fileScorer, SEARCH_WEIGHTS, type SearchWeights } from "./weights.ts";

const SHORTLIST_SIZE = 18;
const MAX_SCANNED_TERMS = 25;
/** Without a limit, a file is dropped if it has less than this share of the best file's score. */
const WEAK_FILE_SHARE = 0.35;
/** A match is strong if its score is within this distance of the best. */
const STRONG_MARGIN = 4;
const MIN_MATCHES = 5;

function readFiles(
  map: CodeMap,
  { candidates, mentions }: Shortlist,
  query: CodeQuery,
  scanner: TermScanner,
): ReadFile[] {
  return candidates.flatMap((candidate) => {
    const source = readSource(map.root, candidate.path);
    if (typeof source === "string") return [];
    const text = withLineFeeds(source.text);
    const outline = map.db.outline(map.files[candidate.file]?.content ?? 0) ?? emptyOutline("text", text);
    const traceLine = mentions.get(candidate.file)?.line ?? 0;
    const file = {
      ...candidate,
      text,
      outline,
      lines: scanner.scan(text),
      literalLine: findLiteral(text, query),
      traceLine: traceLine <= outline.lines ? traceLine : undefined,
    };
    return { ...file, passages: passagesOf(file, query, scanner) };
  });
}

/** Keeps the `count` best passages, and the best one of each other file. */
function chosenPassages(ranked: RankedPassage[], count: number): RankedPassage[] {
  const firsts = new Set(Array.from(Map.groupBy(ranked, ({ file }) => file).values(), ([first]) => first));
  return ranked.filter((it, index) => index < count || firsts.has(it));
}

function hitOf(file: ScoredFile, chosen: RankedPassage[], scanner: TermScanner): CodeHit {
  const text = file.text.split("\n");
  return {
    path: file.path,
    score: Number(file.score.toFixed(3)),
    purpose: file.outline.purpose,
    matches: chosen.flatMap((it, index) =>
      it.file === file ? matchOf(it.passage, index + 1, text, scanner) : [],
    ),
    matchingLines: file.lines.length,
  };
}

/** Returns the best files with their signals and passages, and how many files match at all. */
export function rankFiles(
  map: CodeMap,
  query: CodeQuery,
  { limit, within = "", summaries = new Map(), nearness }: CodeSearchOptions,
  weights: SearchWeights,
): { files: ScoredFile[]; scanner: TermScanner; total: number } {
  const count = limit ?? DEFAULT_LIMIT;
  const listed = shortlist(map, query, {
    summaries,
    nearness,
    within,
    count: Math.max(SHORTLIST_SIZE, count),
    weights,
  });
  const scanner = new TermScanner(query, topWeights(listed.termWeights, MAX_SCANNED_TERMS));
  const read = readFiles(map, listed, query, scanner);
  const totalScore = fileScorer(weights);
  addReadSignals(read, query, scanner, weights);
  addImportSignals(map, read, listed.tests, totalScore);
  const scored = bestFirst(read, totalScore).map((file) => ({ ...file, score: totalScore(file) }));
  const floor = limit ? 0 : WEAK_FILE_SHARE * (scored[0]?.score ?? 0);
  const files = scored.slice(0, count).filter(({ score }) => score >= floor);
  return { files, scanner, total: listed.total };
}

export function searchByWords(map: CodeMap, query: CodeQuery, options: CodeSearchOptions): SearchAnswer {
  const { files, scanner, total } = rankFiles(map, query, options, SEARCH_WEIGHTS);
  const count = Math.max(MIN_MATCHES, options.limit ?? DEFAULT_LIMIT);
  const chosen = chosenPassages(rankPassages(files, query, SEARCH_WEIGHTS), count);
  return {
    kind: "words",
    hits: files.map((file) => hitOf(file, chosen, scanner)),
    strong: chosen.filter(({ score }) => score >= (chosen[0]?.score ?? 0) - STRONG_MARGIN).length,
    isInexact: !query.isName && exactTextOf(query) !== undefined,
    files: total,
  };
}
