// The first stage of ranking: the index and git score every file.
import { covers } from "@lorepin/core-store";
import { readWorktreeFile } from "@lorepin/core-store/files";
import { termsOf } from "@lorepin/core-store/words";
import type { CodeMap } from "../code-map.ts";
import { MAX_INDEXED_BYTES } from "../indexing/sources.ts";
import { type Role, roleOf } from "../roles.ts";
import { historySignals } from "./history-signals.ts";
import { findLiteral, Scanner } from "./lines.ts";
import { type Mention, mentionedFiles } from "./mentions.ts";
import { pathSignal } from "./path-signal.ts";
import type { Query } from "./query.ts";
import { addTo, type Scores, sum } from "./scores.ts";
import { textSignals } from "./text-signals.ts";
import { bestFirst, type Candidate, type Signal, scoreOf, WEIGHTS } from "./weights.ts";
import { roleWeights } from "./wishes.ts";

/** Telling a file's kind takes time, so it is done for this many of the best. */
const LONG_LIST = 400;
/** These get in on their words alone, so that a file with no history and a dull name is still read. */
const ON_TEXT_ALONE = 5;
const SEARCHED_FOR_LITERALS = 60;

interface ShortlistOptions {
  summaries: Map<string, string>;
  nearness?: Map<string, number>;
  within: string;
  count: number;
}

export interface Shortlist {
  candidates: Candidate[];
  /** For each term that some file has, its weight in the query times its rarity. */
  worth: Map<string, number>;
  mentions: Map<number, Mention>;
}

/** Scaled to the best file, where a test that repeats a word a hundred times does not set the scale. */
function scaled(scores: Scores, role: (file: number) => number): Scores {
  let best = 0;
  scores.forEach((score, file) => {
    if (score > best) best = Math.max(best, score * Math.min(1, role(file) + 0.1));
  });
  return scores.map((score) => score && score / best);
}

/** Few files may have a summary, so this is the share of the query that one covers and not a rank among them. */
function summarySignal(paths: string[], summaries: Map<string, string>, query: Query): Scores {
  if (summaries.size === 0) return new Float64Array(paths.length);
  const scanner = new Scanner(query, query.terms);
  const whole = sum([...query.terms.values()].filter((weight) => weight >= 1)) || 1;
  return Float64Array.from(
    paths,
    (path) => Math.min(1, scanner.worthOf(scanner.termsIn(summaries.get(path) ?? "")) / whole) ** 2,
  );
}

function roleFinder(paths: string[], query: Query, mentions: Map<number, Mention>): (file: number) => number {
  const weights = roleWeights(query.head, query.isReport);
  const roles = new Map<number, Role>();
  return (file) => {
    const role = roles.get(file) ?? roleOf(paths[file] ?? "");
    roles.set(file, role);
    return !query.isReport && (mentions.get(file)?.weight ?? 0) >= 1
      ? Math.max(1, weights[role])
      : weights[role];
  };
}

function longList(signals: Partial<Record<Signal, Scores>>, paths: string[], within: string): number[] {
  const [totals, matches] = [new Float64Array(paths.length), new Set<number>()];
  for (const [name, scores] of Object.entries(signals)) {
    // History makes a match likelier. It only makes one where a subject is much like the query.
    const least =
      name === "churn" || name === "subjects" ? Number.POSITIVE_INFINITY : name === "similar" ? 0.3 : 0;
    const weight = WEIGHTS[name as Signal];
    scores.forEach((score, file) => {
      addTo(totals, file, weight * score);
      if (score > least) matches.add(file);
    });
  }
  return [...matches]
    .filter((file) => covers(within, paths[file] ?? ""))
    .sort((a, b) => (totals[b] ?? 0) - (totals[a] ?? 0))
    .slice(0, LONG_LIST);
}

/** An error message can stand once in a long file, which no count of words would favour. */
function holdingLiteral(
  root: string,
  candidates: Candidate[],
  query: Query,
  having: Map<string, number[]>,
): Candidate[] {
  const needs = query.literals.map((literal) =>
    termsOf(literal).flatMap((term) => (having.has(term) ? new Set(having.get(term)) : [])),
  );
  const possible = candidates.filter(({ file }) =>
    needs.some((all) => all.length > 0 && all.every((files) => files.has(file))),
  );
  const holds = ({ path }: Candidate): boolean => {
    const file = readWorktreeFile(root, path, MAX_INDEXED_BYTES);
    return "text" in file && findLiteral(file.text, query) !== undefined;
  };
  return possible.slice(0, SEARCHED_FOR_LITERALS).filter(holds).slice(0, ON_TEXT_ALONE);
}

export function shortlist(
  map: CodeMap,
  query: Query,
  { summaries, nearness, within, count }: ShortlistOptions,
): Shortlist {
  const paths = map.files.map(({ path }) => path);
  const mentions = mentionedFiles(paths, query);
  const role = roleFinder(paths, query, mentions);
  const { text, names, definition, worth, having } = textSignals(map, query);
  const { subjects, similar, churn } = historySignals(paths, map.commits, query);
  const signals = {
    text: scaled(text, role),
    names: scaled(names, role),
    path: scaled(pathSignal(paths, query, worth), role),
    definition: query.isName ? scaled(definition, role) : definition.map((it) => Math.min(1, it)),
    mention: new Float64Array(paths.length).map((_, file) => mentions.get(file)?.weight ?? 0),
    summary: summarySignal(paths, summaries, query),
    ...(nearness && { meaning: Float64Array.from(paths, (path) => nearness.get(path) ?? 0) }),
    similar: similar.map((it) => it / (it + 0.1)),
    subjects: scaled(subjects, role),
    churn: scaled(churn, role),
  };
  const all = longList(signals, paths, within).map(
    (file): Candidate => ({
      file,
      path: paths[file] ?? "",
      role: role(file),
      signals: Object.fromEntries(Object.entries(signals).map(([name, scores]) => [name, scores[file] ?? 0])),
    }),
  );
  const best = bestFirst(all, (candidate) => scoreOf(candidate, query)).slice(0, count);
  const wordiest = bestFirst(all, (candidate) => candidate.role * (candidate.signals.text ?? 0));
  const quoted = holdingLiteral(map.root, wordiest, query, having);
  return {
    candidates: [...new Set([...best, ...wordiest.slice(0, ON_TEXT_ALONE), ...quoted])],
    worth,
    mentions,
  };
}
