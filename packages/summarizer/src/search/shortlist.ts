// The first stage of ranking: the index and git score every file.
import { coversPath, termsOf } from "@lorepin/core-store/internal";
import type { CodeMap } from "../code-map.ts";
import { readSource } from "../indexing/sources.ts";
import { type FileRole, roleOf } from "../roles.ts";
import { type FileMention, mentionedFiles } from "./file-mentions.ts";
import { historySignals } from "./history-signals.ts";
import { pathSignal, scopeShare } from "./path-signal.ts";
import type { CodeQuery } from "./query.ts";
import { roleWeights } from "./role-weights.ts";
import { addTo, placesOf, type Scores, sum } from "./scores.ts";
import { findLiteral, TermScanner } from "./term-scanner.ts";
import { textSignals } from "./text-signals.ts";
import { bestFirst, fileScorer, type RankedFile, type SearchWeights, type Signal } from "./weights.ts";

/** Finding a file's role is slow, so only this many of the best files become candidates. */
const MAX_CANDIDATES = 400;
/** This many files are shortlisted by text score alone, so that one with no history and a generic name is read. */
const TEXT_ONLY_SLOTS = 5;
const SEARCHED_FOR_LITERALS = 60;

interface ShortlistOptions {
  summaries: Map<string, string>;
  nearness?: Map<string, number>;
  within: string;
  count: number;
  weights: SearchWeights;
}

export interface Shortlist {
  candidates: RankedFile[];
  /** For each term that some file has, its weight in the query times its rarity. */
  termWeights: Map<string, number>;
  mentions: Map<number, FileMention>;
  /** The tests among the best candidates, whether or not they are shortlisted. */
  tests: RankedFile[];
  /** How many files match at all. */
  total: number;
}

/** Scales scores so that the best is about 1. Roles are weighted, so that a repetitive test cannot set the scale. */
function scaled(scores: Scores, role: (file: number) => number): Scores {
  let best = 0;
  scores.forEach((score, file) => {
    if (score > best) best = Math.max(best, score * Math.min(1, role(file) + 0.1));
  });
  return scores.map((score) => score && score / best);
}

/** Scores the share of the query that a summary covers. It is not scaled, since few files may have a summary. */
function summarySignal(paths: string[], summaries: Map<string, string>, query: CodeQuery): Scores {
  if (summaries.size === 0) return new Float64Array(paths.length);
  const scanner = new TermScanner(query, query.terms);
  const whole = sum([...query.terms.values()].filter((weight) => weight >= 1)) || 1;
  return Float64Array.from(
    paths,
    (path) => Math.min(1, scanner.weightOf(scanner.termsIn(summaries.get(path) ?? "")) / whole) ** 2,
  );
}

function roleWeigher(
  paths: string[],
  query: CodeQuery,
  mentions: Map<number, FileMention>,
): (file: number) => number {
  const weights = roleWeights(query.head, query.isReport);
  const roles = new Map<number, FileRole>();
  return (file) => {
    const role = roles.get(file) ?? roleOf(paths[file] ?? "");
    roles.set(file, role);
    return !query.isReport && (mentions.get(file)?.weight ?? 0) >= 1
      ? Math.max(1, weights[role])
      : weights[role];
  };
}

function matchingFiles(
  signals: Partial<Record<Signal, Scores>>,
  paths: string[],
  within: string,
  { isName, text }: CodeQuery,
  weights: SearchWeights,
): number[] {
  const [totals, matches] = [new Float64Array(paths.length), new Set<number>()];
  for (const [name, scores] of Object.entries(signals)) {
    // History boosts files that already match. Alone, it only admits a file whose commits closely match the query.
    const onlyBoosts =
      ["churn", "subjects", "closest"].includes(name) || (isName && ["similar", "path"].includes(name));
    const threshold = onlyBoosts ? Number.POSITIVE_INFINITY : name === "similar" ? 0.3 : 0;
    const weight = weights.files[name as Signal];
    scores.forEach((score, file) => {
      addTo(totals, file, weight * score);
      if (score > threshold) matches.add(file);
    });
  }
  // One word must be in the file or in its path. A similar commit, or a path that only starts like it, is too little.
  for (const [file, path] of isName ? paths.entries() : [])
    if (path.toLowerCase().includes(text.toLowerCase())) matches.add(file);
  return [...matches]
    .filter((file) => coversPath(within, paths[file] ?? ""))
    .sort((a, b) => (totals[b] ?? 0) - (totals[a] ?? 0));
}

/** Finds files that hold a literal, since term counts would miss an error message that occurs once in a long file. */
function filesWithLiteral(
  root: string,
  candidates: RankedFile[],
  query: CodeQuery,
  filesByTerm: Map<string, number[]>,
): RankedFile[] {
  const needs = query.literals.map((literal) =>
    termsOf(literal).flatMap((term) => (filesByTerm.has(term) ? new Set(filesByTerm.get(term)) : [])),
  );
  const possible = candidates.filter(({ file }) =>
    needs.some((all) => all.length > 0 && all.every((files) => files.has(file))),
  );
  const holds = ({ path }: RankedFile): boolean => {
    const file = readSource(root, path);
    return typeof file !== "string" && findLiteral(file.text, query) !== undefined;
  };
  return possible.slice(0, SEARCHED_FOR_LITERALS).filter(holds).slice(0, TEXT_ONLY_SLOTS);
}

export function shortlist(
  map: CodeMap,
  query: CodeQuery,
  { summaries, nearness, within, count, weights }: ShortlistOptions,
): Shortlist {
  const paths = map.files.map(({ path }) => path);
  const mentions = mentionedFiles(paths, query);
  const role = roleWeigher(paths, query, mentions);
  const { text, names, definition, termWeights, filesByTerm } = textSignals(map, query);
  const { subjects, similar, churn, bestSimilarity } = historySignals(placesOf(paths), map.commits, query);
  const signals = {
    text: scaled(text, role),
    names: scaled(names, role),
    path: scaled(pathSignal(paths, query, termWeights), role),
    definition: definition.map((it) => Math.min(1, it)),
    mention: new Float64Array(paths.length).map((_, file) => mentions.get(file)?.weight ?? 0),
    summary: summarySignal(paths, summaries, query),
    ...(nearness && { meaning: Float64Array.from(paths, (path) => nearness.get(path) ?? 0) }),
    similar: similar.map((it) => it / (it + 0.1)),
    closest: scaled(
      similar.map((it) => Math.log1p(it / (bestSimilarity / 2)) || 0),
      role,
    ),
    subjects: scaled(subjects, role),
    churn: scaled(churn, role),
  };
  const matching = matchingFiles(signals, paths, within, query, weights);
  const all = matching.slice(0, MAX_CANDIDATES).map(
    (file): RankedFile => ({
      file,
      path: paths[file] ?? "",
      role: role(file),
      signals: {
        ...Object.fromEntries(Object.entries(signals).map(([name, scores]) => [name, scores[file] ?? 0])),
        scope: scopeShare(paths[file] ?? "", query),
      },
    }),
  );
  const best = bestFirst(all, fileScorer(weights)).slice(0, count);
  const byText = bestFirst(all, (candidate) => candidate.role * (candidate.signals.text ?? 0));
  const quoted = filesWithLiteral(map.root, byText, query, filesByTerm);
  return {
    candidates: [...new Set([...best, ...byText.slice(0, TEXT_ONLY_SLOTS), ...quoted])],
    termWeights,
    mentions,
    tests: all.filter(({ path }) => roleOf(path) === "test"),
    total: matching.length,
  };
}
