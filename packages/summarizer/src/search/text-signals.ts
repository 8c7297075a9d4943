// What the index says: words in the text, words in defined names, and whole names that are defined.
import { rarity } from "@lorepin/core-store/words";
import type { CodeMap } from "../code-map.ts";
import { definitionTerm, type Field, type Postings } from "../indexing/postings.ts";
import type { Query } from "./query.ts";
import { addTo, type Scores, saturate, sum } from "./scores.ts";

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
  having: Map<string, number[]>;
}

/** Two lists of the same length. */
interface Occurrences {
  files: number[];
  counts: number[];
}

/** Postings are by content, which several files can share and other worktrees add to. */
function byFile(map: CodeMap): (groups: Postings[Field]) => Occurrences {
  // By content its last file, and by file the one before it with the same content.
  const last = new Map<number, number>();
  const earlier = map.files.map(({ content }, file) => {
    const before = last.get(content) ?? -1;
    last.set(content, file);
    return before;
  });
  return (groups) => {
    const found: Occurrences = { files: [], counts: [] };
    for (const { count, contents } of groups) {
      contents.forEach((content) => {
        for (let file = last.get(content) ?? -1; file >= 0; file = earlier[file] ?? -1) {
          found.files.push(file);
          found.counts.push(count);
        }
      });
    }
    return found;
  };
}

/** Gives what adds one term to `scores`, and says what the term is worth. */
function bm25(
  scores: Scores,
  lengths: number[],
  curve: typeof TEXT,
): (found: Occurrences, weight: number) => number {
  const average = sum(lengths) / lengths.length;
  return ({ files, counts }, weight) => {
    const worth = weight * rarity(files.length, lengths.length);
    files.forEach((file, at) => {
      addTo(scores, file, worth * saturate(counts[at] ?? 0, (lengths[file] ?? 0) / average, curve));
    });
    return worth;
  };
}

function definitionSignal({ db, files }: CodeMap, query: Query, inFiles: ReturnType<typeof byFile>): Scores {
  const scores = new Float64Array(files.length);
  for (const [name, weight] of query.names) {
    const prominences = new Map<number, number>();
    for (const [form, share] of [
      [name.toLowerCase(), 0.5],
      [name, 1],
    ] as const) {
      const found = inFiles(db.postings(definitionTerm(form)).definitions);
      for (const [at, file] of found.files.entries())
        prominences.set(file, (share * (found.counts[at] ?? 0)) / 4);
    }
    for (const [file, prominence] of prominences)
      addTo(scores, file, (weight * prominence) / Math.sqrt(prominences.size));
  }
  return scores;
}

export function textSignals(map: CodeMap, query: Query): TextSignals {
  const inFiles = byFile(map);
  const [text, names] = [new Float64Array(map.files.length), new Float64Array(map.files.length)];
  const addText = bm25(
    text,
    map.files.map((file) => file.words),
    TEXT,
  );
  const addNames = bm25(
    names,
    map.files.map((file) => file.names),
    NAMES,
  );
  const [worth, having] = [new Map<string, number>(), new Map<string, number[]>()];
  for (const [term, weight] of query.terms) {
    const postings = map.db.postings(term);
    const found = inFiles(postings.body);
    having.set(term, found.files);
    if (found.files.length > 0) worth.set(term, addText(found, weight));
    addNames(inFiles(postings.names), weight);
  }
  return { text, names, definition: definitionSignal(map, query, inFiles), worth, having };
}
