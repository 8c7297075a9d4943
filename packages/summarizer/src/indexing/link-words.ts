// Indexes the words in each file's imports and the names that it uses, so that only a few files can be another's importers.
import { unescape as decoded } from "node:querystring";
import type { FileLinks } from "./links.ts";

/** The word for an import such as `..` or `super::Item`, which does not name the file that it means. */
export const UNNAMED_IMPORT = "0unnamed";
const IS_UNNAMED = /[./]$|^(?:crate|self|super)\b/;

const wordsOf = (text: string): string[] => text.normalize().match(/[a-z\d\u0080-\uffff]+/gi) ?? [];

/** The text that the full-text index gets for a file. */
export function linkWords({ imports, uses = [] }: FileLinks): string {
  const imported = imports.flatMap(({ from, names = [] }) => [
    from,
    decoded(from),
    IS_UNNAMED.test(from) ? UNNAMED_IMPORT : "",
    ...names,
  ]);
  return wordsOf([...new Set(imported), ...uses].join(" ")).join(" ");
}

/** A query for the files that have all the words of any of these names. There is none if a name has no word. */
export function linkQuery(names: string[]): string | undefined {
  const groups = [...new Set(names)].map((name) => wordsOf(name).map((word) => `"${word}"`));
  return groups.some(({ length }) => length === 0)
    ? undefined
    : groups.map((it) => `(${it.join(" ")})`).join(" OR ");
}
