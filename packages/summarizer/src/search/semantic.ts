// Builds the text that is embedded for each file, and turns the model's similarities into scores.

import { digest } from "@lorepin/core-store/internal";
import type { Corpus, NearestSearch } from "@lorepin/semantic-index";
import type { CodeMap, IndexedFile } from "../code-map.ts";
import { isDefinition } from "../outline/outline.ts";
import { roleOf } from "../roles.ts";

const MAX_NEAREST = 50;
const MAX_NAMES = 60;
/** Texts with a lower cosine are unrelated. */
const MIN_COSINE = 0.15;

const toWords = (name: string): string => name.replace(/([a-z\d])([A-Z])/g, "$1 $2").replace(/[_/.-]+/g, " ");

/** The model was trained on prose, so a file is described by its path, purpose and names, split into words. */
function embeddingText({ db }: CodeMap, { path, content }: IndexedFile): string {
  const outline = db.outline(content);
  const symbols = (outline?.symbols ?? []).toSorted(
    (a, b) => Number(b.isPublic) - Number(a.isPublic) || a.depth - b.depth,
  );
  const names = [...new Set(symbols.map((it) => (isDefinition(it) ? toWords(it.name) : it.name)))].slice(
    0,
    MAX_NAMES,
  );
  return [toWords(path.replace(/\.\w+$/, "")), outline?.purpose, names.join(", ")].filter(Boolean).join(". ");
}

/** The texts to embed for a repository's files, source files first. */
export function codeCorpus(map: CodeMap): Corpus & { files: Map<string, IndexedFile> } {
  const hashes = map.db.hashes();
  const files = new Map(map.allFiles.map((file) => [digest(`${hashes.get(file.path)} ${file.path}`), file]));
  const isSource = (key: string): number => Number(roleOf(files.get(key)?.path ?? "") === "source");
  return {
    files,
    stamp: digest([...files.keys()].join()),
    keys: () =>
      [...Map.groupBy(files.keys(), isSource)].sort(([a], [b]) => b - a).flatMap(([, keys]) => keys),
    textOf: (key) => embeddingText(map, files.get(key) as IndexedFile),
  };
}

/** Scores the files that are nearest to the query in meaning, from 0 to 1, by path. */
export async function scoreMeaning(
  map: CodeMap,
  query: string,
  nearest: NearestSearch,
): Promise<Map<string, number>> {
  const corpus = codeCorpus(map);
  // The table may also hold other branches' files.
  const found = await nearest(query, corpus, { limit: 4 * MAX_NEAREST });
  const cosines = [...found].filter(([key]) => corpus.files.has(key)).slice(0, MAX_NEAREST);
  const floor = Math.max(MIN_COSINE, cosines[MAX_NEAREST - 1]?.[1] ?? 0);
  const scale = Math.max((cosines[0]?.[1] ?? 0) - floor, 0.15);
  return new Map(
    cosines.map(([key, cosine]) => [corpus.files.get(key)?.path ?? "", Math.max(0, cosine - floor) / scale]),
  );
}
