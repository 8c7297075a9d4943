// Finds every file that has a name as a whole word.
import { termsOf } from "@lorepin/core-store/internal";
import type { CodeMap } from "../code-map.ts";
import type { FileRow } from "../indexing/database.ts";
import { readSource } from "../indexing/sources.ts";
import { type CodeFile, occurrencesOf } from "./code-file.ts";
import { dialectOf } from "./dialects/registry.ts";
import type { CachingResolver } from "./resolve/resolver.ts";

/** Generated code is not in the index, so each search has to read it. It reads this many bytes of it at most. */
const MAX_UNINDEXED_BYTES = 2_000_000;

export interface FileWithName {
  path: string;
  /** How often the name occurs, in comments and strings too. */
  count: number;
  /** Not set for a document, a data file, or code in a language that Lorepin does not know. */
  file: CodeFile | undefined;
}

export interface Occurrences {
  found: FileWithName[];
  /** The files of code that were neither indexed nor read. */
  unread: string[];
}

export function filesWithName(map: CodeMap, resolver: CachingResolver, name: string): Occurrences {
  const result: Occurrences = { found: [], unread: [] };
  /** Returns the file's length, or `undefined` if it has more than `maxBytes`. */
  const look = ({ path, content }: FileRow, maxBytes?: number): number | undefined => {
    const source = readSource(map.root, path, maxBytes);
    if (typeof source === "string") return source === "large" ? undefined : 0;
    const count = occurrencesOf(name, source.text, dialectOf(path)?.affixes).length;
    if (count > 0) result.found.push({ path, count, file: resolver.add(source, content) });
    return source.text.length;
  };
  // The index leaves out words of one letter, so for those every file is read.
  const [term] = termsOf(name);
  for (const row of term
    ? map.filesWith(map.db.postings(term).body.flatMap(({ contents }) => contents))
    : map.files)
    look(row);
  let room = MAX_UNINDEXED_BYTES;
  for (const row of map.unindexedCode()) {
    const length = room > 0 ? look(row, room) : undefined;
    if (length === undefined) result.unread.push(row.path);
    room -= length ?? 0;
  }
  return result;
}

export const codeFilesOf = ({ found }: Occurrences): CodeFile[] => found.flatMap(({ file }) => file ?? []);
