import { rarity, searchWords, termsOf, termsOfWord } from "@lorepin/core-store/internal";
import { modulePath } from "../roles.ts";
import type { CodeQuery } from "./query.ts";
import { addTo, type Scores, topWeights } from "./scores.ts";
import { prefilterFor } from "./term-scanner.ts";

const FOLDER_WEIGHT = 0.5;
/** The weight of a prefix match, such as "recover" for `recovery.go` or "configuration" for `config.py`. */
const PREFIX_WEIGHT = 0.7;
const MIN_PREFIX = 4;
const MAX_TERMS = 15;

type TermMatches = Map<string, number>;

/** Builds a cached function that finds the query's terms in a part of a path, with each match's strength. */
function partMatcher(terms: string[]): (part: string) => TermMatches | undefined {
  const byStart = Map.groupBy(terms, (term) => term.slice(0, MIN_PREFIX));
  const prefilter = prefilterFor(terms, { letters: MIN_PREFIX });
  const known = new Map<string, TermMatches>();
  return (part) => {
    if (!prefilter.test(part)) return undefined;
    const matches: TermMatches = known.get(part) ?? new Map();
    if (known.has(part)) return matches;
    for (const word of searchWords(part))
      for (const own of termsOfWord(word))
        for (const term of byStart.get(own.slice(0, MIN_PREFIX)) ?? [])
          if (term.startsWith(own) || own.startsWith(term))
            matches.set(term, Math.max(matches.get(term) ?? 0, term === own ? 1 : PREFIX_WEIGHT));
    known.set(part, matches);
    return matches;
  };
}

export function pathSignal(paths: string[], query: CodeQuery, termWeights: Map<string, number>): Scores {
  const terms = [...topWeights(query.terms, MAX_TERMS).keys()];
  const match = partMatcher(terms);
  const found = new Map(terms.map((term) => [term, new Map<number, number>()]));
  let [folder, inFolder] = ["", match("")];
  paths.forEach((path, file) => {
    const whole = modulePath(path);
    const start = whole.lastIndexOf("/") + 1;
    // Neighbours in the list mostly share their folder.
    if (start !== folder.length || !whole.startsWith(folder)) {
      folder = whole.slice(0, start);
      inFolder = match(folder);
    }
    inFolder?.forEach((strength, term) => {
      found.get(term)?.set(file, strength * FOLDER_WEIGHT);
    });
    match(whole.slice(start))?.forEach((strength, term) => {
      found.get(term)?.set(file, strength);
    });
  });
  const scores = new Float64Array(paths.length);
  for (const [term, files] of found) {
    const inPaths = (query.terms.get(term) ?? 0) * rarity(files.size, paths.length);
    for (const [file, strength] of files)
      addTo(scores, file, (strength * (inPaths + (termWeights.get(term) ?? inPaths))) / 2);
  }
  return scores;
}

/** How much of the query's scope is in the path, from 0 to 1. */
export function scopeShare(path: string, { scope }: CodeQuery): number {
  const terms = scope.length > 0 ? termsOf(path) : [];
  return scope.filter((term) => terms.includes(term)).length / (scope.length || 1);
}
