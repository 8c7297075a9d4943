// The second stage of ranking: the shortlisted files are read, and scored by where the terms occur in them.
import type { CodeMap } from "../code-map.ts";
import { readSource } from "../indexing/sources.ts";
import { emptyOutline, withLineFeeds } from "../outline/outline.ts";
import { type LineMatch, matchesOf, type ScannedFile } from "./matches.ts";
import { analysePassages, type PassageReport } from "./passages.ts";
import { type CodeQuery, parseCodeQuery } from "./query.ts";
import { sum, topWeights } from "./scores.ts";
import { shortlist } from "./shortlist.ts";
import { TermScanner } from "./term-scanner.ts";
import { bestFirst, type RankedFile, totalScore } from "./weights.ts";

const SHORTLIST_SIZE = 18;
const MAX_SCANNED_TERMS = 25;

/** A file that a search found, with its best lines. */
export interface CodeHit {
  /** From the worktree's root. */
  path: string;
  /** Scores are only comparable within one search. */
  score: number;
  purpose: string | null;
  matches: LineMatch[];
}

/** Options for `searchCode`. */
export interface CodeSearchOptions {
  limit: number;
  /** Limits the search to this folder or file, relative to the root. */
  within?: string;
  /** The stored summary of each file, by path. */
  summaries?: Map<string, string>;
  /** By path, how near a file is to the query in meaning, from 0 to 1. */
  nearness?: Map<string, number>;
}

function addPassageSignals(read: (RankedFile & ScannedFile)[], query: CodeQuery, scanner: TermScanner): void {
  const all = (name: keyof PassageReport["signals"]): number[] =>
    read.map(({ analysis }) => analysis.signals[name]);
  const scales: PassageReport["signals"] = {
    window: Math.max(...all("window")),
    passage: Math.max(...all("passage")),
    symbol: Math.max(...all("symbol")),
    pairs: Math.max(...all("pairs")),
    purpose: sum(scanner.weights.values()),
    // A literal counts for less if many files have it, if it is short, or if it is part of a long report.
    literal:
      Math.sqrt(sum(all("literal"))) *
      (query.isReport ? 3 : query.literals.every((it) => it.split(" ").length > 3) ? 0.4 : 1),
  };
  for (const { signals, analysis } of read) {
    for (const name of Object.keys(scales) as (keyof typeof scales)[])
      signals[name] = analysis.signals[name] && analysis.signals[name] / scales[name];
  }
}

/** Finds the files for a question, an identifier, a path, a stack trace or a bug report, best first. */
export function searchCode(
  map: CodeMap,
  typed: string,
  { limit, within = "", summaries = new Map(), nearness }: CodeSearchOptions,
): CodeHit[] {
  const query = parseCodeQuery(typed);
  const { candidates, termWeights, mentions } = shortlist(map, query, {
    summaries,
    nearness,
    within,
    count: Math.max(SHORTLIST_SIZE, limit),
  });
  const scanner = new TermScanner(query, topWeights(termWeights, MAX_SCANNED_TERMS));
  const read = candidates.flatMap((candidate): (RankedFile & ScannedFile)[] => {
    const source = readSource(map.root, candidate.path);
    if (typeof source === "string") return [];
    const outline =
      map.db.outline(map.files[candidate.file]?.content ?? 0) ?? emptyOutline("text", source.text);
    const text = withLineFeeds(source.text);
    const analysis = analysePassages(source.path, text, outline, query, scanner);
    return [{ ...candidate, text, outline, analysis, traceLine: mentions.get(candidate.file)?.line }];
  });
  addPassageSignals(read, query, scanner);
  return bestFirst(read, (candidate) => totalScore(candidate, query))
    .slice(0, limit)
    .map((found) => ({
      path: found.path,
      score: Number(totalScore(found, query).toFixed(3)),
      purpose: found.outline.purpose,
      matches: matchesOf(found, query, scanner),
    }));
}
