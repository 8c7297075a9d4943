// What the index says: words in the text, words in defined names, and whole names that are defined.
import type { CodeMap } from "../code-map.ts";
import { definitionTerm } from "../indexing/postings.ts";
import type { Query } from "./query.ts";
import { addTo, rarity, type Scores, saturate, sum } from "./scores.ts";

/** A file that is about a word repeats it far more than prose does. */
const TEXT = { k1: 4, b: 0.6 };
const NAMES = { k1: 1.2, b: 0.4 };

export interface TextSignals {
  text: Scores;
  names: Scores;
  definition: Scores;
  /** For each term that some file has, its weight in the query times its rarity. */
  worth: Map<string, number>;
  /** By term, the files that have it. */
  having: Map<string, Scores>;
}

/** Postings are by content, which several files can share and other worktrees add to. */
function byFile({ files }: CodeMap): (counts: Map<number, number>) => Scores {
  const having = Map.groupBy(files.keys(), (file) => files[file]?.content);
  return (counts) => {
    const scores: Scores = new Map();
    for (const [content, count] of counts)
      for (const file of having.get(content) ?? []) scores.set(file, count);
    return scores;
  };
}

export function textSignals(map: CodeMap, query: Query): TextSignals {
  const { files, db } = map;
  const inFiles = byFile(map);
  const signals: TextSignals = {
    text: new Map(),
    names: new Map(),
    definition: new Map(),
    worth: new Map(),
    having: new Map(),
  };
  const average = {
    words: sum(files.map(({ words }) => words)) / files.length,
    names: sum(files.map(({ names }) => names)) / files.length,
  };
  const score = (scores: Scores, counts: Scores, weight: number, size: "words" | "names"): number => {
    const worth = weight * rarity(counts.size, files.length);
    for (const [file, count] of counts)
      addTo(
        scores,
        file,
        worth * saturate(count, (files[file]?.[size] ?? 0) / average[size], size === "words" ? TEXT : NAMES),
      );
    return worth;
  };
  for (const [term, weight] of query.terms) {
    const postings = db.postings(term);
    const counts = inFiles(postings.body);
    signals.having.set(term, counts);
    if (counts.size > 0) signals.worth.set(term, score(signals.text, counts, weight, "words"));
    score(signals.names, inFiles(postings.names), weight, "names");
  }
  for (const [name, weight] of query.names) {
    const [exact, anyCase] = [name, name.toLowerCase()].map((it) =>
      inFiles(db.postings(definitionTerm(it)).definitions),
    );
    const defining = new Map([...(anyCase ?? []), ...(exact ?? [])]);
    for (const [file, prominence] of defining)
      addTo(
        signals.definition,
        file,
        (weight * (exact?.has(file) ? 1 : 0.5) * prominence) / 4 / Math.sqrt(defining.size),
      );
  }
  return signals;
}
