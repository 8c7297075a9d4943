import type { CodeMap } from "../code-map.ts";
import type { CodeHit, CodeSearchOptions } from "./hits.ts";
import { lookUpName } from "./name-search.ts";
import { parseCodeQuery } from "./query.ts";
import { searchByWords } from "./word-search.ts";

/** Finds the files and functions for a question, an identifier, a path, a stack trace or a bug report, best first. */
export function searchCode(map: CodeMap, typed: string, options: CodeSearchOptions = {}): CodeHit[] {
  const query = parseCodeQuery(typed);
  return (lookUpName(map, query, options) ?? searchByWords(map, query, options)).hits;
}
