import { termsOf } from "../words.ts";
import type { Query } from "./query.ts";
import { addTo, rarity, type Scores } from "./scores.ts";

const FOLDER = 0.5;
/** "recover" and `recovery.go`, "configuration" and `config.py`. */
const PREFIX = 0.7;
const MIN_PREFIX = 4;

/** The folders and the name, without extension. A folder's entry file goes by the folder's name. */
export function nameParts(path: string): string[] {
  const parts = path.replace(/(?<=[^/])\.[^./]*$/, "").split("/");
  if (parts.length > 1 && /^(?:index|mod|__init__)$/.test(parts.at(-1) ?? "")) parts.pop();
  return parts;
}

/** For a part of a path, the query's terms that it has, and how well. */
function partMatcher(query: Query): (part: string) => [term: string, fit: number][] {
  const byStart = Map.groupBy(query.terms.keys(), (term) => term.slice(0, MIN_PREFIX));
  const known = new Map<string, [string, number][]>();
  return (part) => {
    const matches =
      known.get(part) ??
      termsOf(part).flatMap((own) =>
        (byStart.get(own.slice(0, MIN_PREFIX)) ?? [])
          .filter((term) => term.startsWith(own) || own.startsWith(term))
          .map((term): [string, number] => [term, term === own ? 1 : PREFIX]),
      );
    known.set(part, matches);
    return matches;
  };
}

export function pathSignal(paths: string[], query: Query, worth: Map<string, number>): Scores {
  const match = partMatcher(query);
  const fits = new Map([...query.terms.keys()].map((term): [string, Scores] => [term, new Map()]));
  for (const [file, path] of paths.entries()) {
    const parts = nameParts(path);
    for (const [index, part] of parts.entries()) {
      for (const [term, fit] of match(part)) {
        const files = fits.get(term);
        files?.set(file, Math.max(files.get(file) ?? 0, index < parts.length - 1 ? fit * FOLDER : fit));
      }
    }
  }
  const scores: Scores = new Map();
  for (const [term, files] of fits) {
    const inPaths = (query.terms.get(term) ?? 0) * rarity(files.size, paths.length);
    for (const [file, fit] of files)
      addTo(scores, file, (fit * (inPaths + (worth.get(term) ?? inPaths))) / 2);
  }
  return scores;
}
