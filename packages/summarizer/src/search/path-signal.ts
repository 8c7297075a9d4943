import { rarity, termsOf } from "@lorepin/core-store/words";
import { sieveFor } from "./lines.ts";
import type { Query } from "./query.ts";
import { addTo, heaviest, type Scores } from "./scores.ts";

const FOLDER = 0.5;
/** "recover" and `recovery.go`, "configuration" and `config.py`. */
const PREFIX = 0.7;
const MIN_PREFIX = 4;
const MAX_TERMS = 15;

/** Without its extension. A folder's entry file goes by the folder's name. */
export const withoutEnding = (path: string): string =>
  path.replace(/(?:\/(?:index|mod|__init__)|(?<=[^/]))\.[^./]*$/, "");

type Fits = Map<string, number>;

/** For some parts of a path, the query's terms that they have, and how well. */
function partMatcher(terms: string[]): (part: string) => Fits {
  const byStart = Map.groupBy(terms, (term) => term.slice(0, MIN_PREFIX));
  const sieve = sieveFor(terms, { letters: MIN_PREFIX });
  const known = new Map<string, Fits>();
  return (part) => {
    const fits: Fits = known.get(part) ?? new Map();
    if (known.has(part)) return fits;
    for (const own of sieve.test(part) ? termsOf(part) : []) {
      const alike = byStart
        .get(own.slice(0, MIN_PREFIX))
        ?.filter((term) => term.startsWith(own) || own.startsWith(term));
      for (const term of alike ?? [])
        fits.set(term, Math.max(fits.get(term) ?? 0, term === own ? 1 : PREFIX));
    }
    known.set(part, fits);
    return fits;
  };
}

export function pathSignal(paths: string[], query: Query, worth: Map<string, number>): Scores {
  const terms = [...heaviest(query.terms, MAX_TERMS).keys()];
  const match = partMatcher(terms);
  const found = new Map(terms.map((term) => [term, new Map<number, number>()]));
  paths.forEach((path, file) => {
    const whole = withoutEnding(path);
    const slash = whole.lastIndexOf("/");
    for (const [term, fit] of match(whole.slice(0, slash + 1))) found.get(term)?.set(file, fit * FOLDER);
    for (const [term, fit] of match(whole.slice(slash + 1))) found.get(term)?.set(file, fit);
  });
  const scores = new Float64Array(paths.length);
  for (const [term, files] of found) {
    const inPaths = (query.terms.get(term) ?? 0) * rarity(files.size, paths.length);
    for (const [file, fit] of files)
      addTo(scores, file, (fit * (inPaths + (worth.get(term) ?? inPaths))) / 2);
  }
  return scores;
}
