// Scores files from the index: by words in the text, words in symbol names, and whole names that are defined.
import { rarity } from "@lorepin/core-store/internal";
import type { CodeMap } from "../code-map.ts";
import { definitionTerm, type PostingField, type Postings } from "../indexing/postings.ts";
import type { CodeQuery } from "./query.ts";
import { addTo, type Scores, saturate, sum } from "./scores.ts";

/** BM25 parameters. `k1` is high because code repeats its key words far more than prose does. */
const TEXT = { k1: 4, b: 0.6 };
const NAMES = { k1: 1.2, b: 0.4 };

export interface TextSignals {
  text: Scores;
  names: Scores;
  definition: Scores;
  /** For each term that some file has, its weight in the query times its rarity. */
  termWeights: Map<string, number>;
  filesByTerm: Map<string, number[]>;
}

/** Two lists of the same length. */
interface Occurrences {
  files: number[];
  counts: number[];
}

type IndexedFiles = Pick<CodeMap, "db" | "files">;

type FileLookup = (groups: Postings[PostingField]) => Occurrences;

/** Maps postings from contents to files. Files can share a content, and some contents belong to other worktrees. */
function byFile(map: IndexedFiles): FileLookup {
  // The files of each content form a linked list: `last` holds its head, and `earlier` the next links.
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

/** Returns a function that adds one term's BM25 scores to `scores`, and returns that term's weight. */
function bm25(
  scores: Scores,
  lengths: number[],
  curve: typeof TEXT,
): (found: Occurrences, weight: number) => number {
  const average = sum(lengths) / lengths.length;
  return ({ files, counts }, weight) => {
    const termWeight = weight * rarity(files.length, lengths.length);
    files.forEach((file, at) => {
      addTo(scores, file, termWeight * saturate(counts[at] ?? 0, (lengths[file] ?? 0) / average, curve));
    });
    return termWeight;
  };
}

function definitionSignal({ db, files }: IndexedFiles, query: CodeQuery, inFiles: FileLookup): Scores {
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

export function textSignals(map: IndexedFiles, query: CodeQuery): TextSignals {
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
  const [termWeights, filesByTerm] = [new Map<string, number>(), new Map<string, number[]>()];
  for (const [term, weight] of query.terms) {
    const postings = map.db.postings(term);
    const found = inFiles(postings.body);
    filesByTerm.set(term, found.files);
    if (found.files.length > 0) termWeights.set(term, addText(found, weight));
    addNames(inFiles(postings.names), weight);
  }
  return { text, names, definition: definitionSignal(map, query, inFiles), termWeights, filesByTerm };
}
