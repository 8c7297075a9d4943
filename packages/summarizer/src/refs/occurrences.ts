// Finds every file that has a name as a whole word.
import { termsOf } from "@lorepin/core-store/internal";
import type { CodeMap } from "../code-map.ts";
import { readSource } from "../indexing/sources.ts";
import { type CodeFile, occurrencesOf } from "./code-file.ts";
import type { CachingResolver } from "./resolve/resolver.ts";

export interface FileWithName {
  path: string;
  /** How often the name occurs, in comments and strings too. */
  count: number;
  /** Not set for a document, a data file, or code in a language that Lorepin does not know. */
  file: CodeFile | undefined;
}

export function filesWithName(map: CodeMap, resolver: CachingResolver, name: string): FileWithName[] {
  // The index leaves out words of one letter, so for those every file is read.
  const [term] = termsOf(name);
  const rows = term
    ? map.filesWith(map.db.postings(term).body.flatMap(({ contents }) => contents))
    : map.files;
  return rows.flatMap(({ path }) => {
    const source = readSource(map.root, path);
    if (typeof source === "string") return [];
    const count = occurrencesOf(name, source.text).length;
    return count > 0 ? { path, count, file: resolver.open(path, source.text) } : [];
  });
}
