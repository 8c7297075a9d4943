// What an embedding model is shown of each file, and what its answer counts for.
import { type Corpus, digest, type Nearest } from "@lorepin/core-store";
import type { CodeMap, IndexedFile } from "../code-map.ts";
import { definitionTerm } from "../indexing/postings.ts";
import { isDefinition } from "../outline/outline.ts";
import { roleOf } from "../roles.ts";

const NEAREST = 50;
const MAX_NAMES = 60;
/** Below this, two texts have about nothing to do with each other. */
const UNRELATED = 0.15;

const spaced = (name: string): string => name.replace(/([a-z\d])([A-Z])/g, "$1 $2").replace(/[_/.-]+/g, " ");

/** The model knows prose, so a file is its path, its purpose and its names, as words. */
function describe({ db }: CodeMap, { path, content }: IndexedFile): string {
  const outline = db.outline(content);
  const symbols = (outline?.symbols ?? []).toSorted(
    (a, b) => Number(b.isPublic) - Number(a.isPublic) || a.depth - b.depth,
  );
  const names = [...new Set(symbols.map((it) => (isDefinition(it) ? spaced(it.name) : it.name)))].slice(
    0,
    MAX_NAMES,
  );
  return [spaced(path.replace(/\.\w+$/, "")), outline?.purpose, names.join(", ")].filter(Boolean).join(". ");
}

export function codeCorpus(map: CodeMap): Corpus & { files: Map<string, IndexedFile> } {
  const hashes = map.db.hashes();
  const files = new Map(map.allFiles.map((file) => [digest(`${hashes.get(file.path)} ${file.path}`), file]));
  const isSource = (key: string): number => Number(roleOf(files.get(key)?.path ?? "") === "source");
  return {
    files,
    stamp: digest([...files.keys()].join()),
    keys: () =>
      [...Map.groupBy(files.keys(), isSource)].sort(([a], [b]) => b - a).flatMap(([, keys]) => keys),
    textOf: (key) => describe(map, files.get(key) as IndexedFile),
  };
}

/** By path, how near each of the nearest files is, from 0 to 1. */
export async function nearFiles(map: CodeMap, query: string, nearest: Nearest): Promise<Map<string, number>> {
  // A name that is defined is found by its spelling, and meaning only blurs that.
  if (map.db.postings(definitionTerm(query.trim())).definitions.length > 0) return new Map();
  const corpus = codeCorpus(map);
  // The table may also hold other branches' files.
  const found = await nearest(query, corpus, { limit: 4 * NEAREST });
  const cosines = [...found].filter(([key]) => corpus.files.has(key)).slice(0, NEAREST);
  const floor = Math.max(UNRELATED, cosines[NEAREST - 1]?.[1] ?? 0);
  const scale = Math.max((cosines[0]?.[1] ?? 0) - floor, 0.15);
  return new Map(
    cosines.map(([key, cosine]) => [corpus.files.get(key)?.path ?? "", Math.max(0, cosine - floor) / scale]),
  );
}
