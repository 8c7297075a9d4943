// The second stage of ranking: the shortlisted files are read, and scored on what stands together in them.
import type { CodeMap } from "../code-map.ts";
import { readSource } from "../indexing/sources.ts";
import { bareOutline, withLineFeeds } from "../outline/outline.ts";
import { Scanner } from "./lines.ts";
import { type Match, matchesOf, type Reading } from "./matches.ts";
import { type CloseLook, lookClosely } from "./passages.ts";
import { parseQuery, type Query } from "./query.ts";
import { heaviest, sum } from "./scores.ts";
import { shortlist } from "./shortlist.ts";
import { bestFirst, type Candidate, scoreOf } from "./weights.ts";

const READ_CLOSELY = 18;
const CLOSE_TERMS = 25;

export interface Hit {
  /** From the worktree's root. */
  path: string;
  /** Only compares the hits of one search. */
  score: number;
  purpose: string | null;
  matches: Match[];
}

export interface SearchOptions {
  limit: number;
  /** A folder or a file, from the root. */
  within?: string;
  /** By path, what a model or an agent has said of a file. */
  summaries?: Map<string, string>;
  /** By path, how near a file is to the query in meaning, from 0 to 1. */
  nearness?: Map<string, number>;
}

function addCloseSignals(read: (Candidate & Reading)[], query: Query, scanner: Scanner): void {
  const all = (name: keyof CloseLook["signals"]): number[] => read.map(({ look }) => look.signals[name]);
  const scales: CloseLook["signals"] = {
    window: Math.max(...all("window")),
    passage: Math.max(...all("passage")),
    symbol: Math.max(...all("symbol")),
    pairs: Math.max(...all("pairs")),
    purpose: sum(scanner.worth.values()),
    // A phrase that many files have says less, and so does a short one, or one that a report quotes in passing.
    literal:
      Math.sqrt(sum(all("literal"))) *
      (query.isReport ? 3 : query.literals.every((it) => it.split(" ").length > 3) ? 0.4 : 1),
  };
  for (const { signals, look } of read) {
    for (const name of Object.keys(scales) as (keyof typeof scales)[])
      signals[name] = look.signals[name] && look.signals[name] / scales[name];
  }
}

/** Takes a question, an identifier, a path, a stack trace or a whole report. Best first. */
export function searchCode(
  map: CodeMap,
  typed: string,
  { limit, within = "", summaries = new Map(), nearness }: SearchOptions,
): Hit[] {
  const query = parseQuery(typed);
  const { candidates, worth, mentions } = shortlist(map, query, {
    summaries,
    nearness,
    within,
    count: Math.max(READ_CLOSELY, limit),
  });
  const scanner = new Scanner(query, heaviest(worth, CLOSE_TERMS));
  const read = candidates.flatMap((candidate): (Candidate & Reading)[] => {
    const source = readSource(map.root, candidate.path);
    if (typeof source === "string") return [];
    const outline =
      map.db.outline(map.files[candidate.file]?.content ?? 0) ?? bareOutline("text", source.text);
    const text = withLineFeeds(source.text);
    const look = lookClosely(source.path, text, outline, query, scanner);
    return [{ ...candidate, text, outline, look, pointed: mentions.get(candidate.file)?.line }];
  });
  addCloseSignals(read, query, scanner);
  return bestFirst(read, (candidate) => scoreOf(candidate, query))
    .slice(0, limit)
    .map((found) => ({
      path: found.path,
      score: Number(scoreOf(found, query).toFixed(3)),
      purpose: found.outline.purpose,
      matches: matchesOf(found, query, scanner),
    }));
}
