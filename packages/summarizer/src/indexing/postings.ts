// FTS5 stores the inverted index and keeps it merged, but ranking needs counts that it does not give out cheaply.
// So a file is one token for each distinct term: the term's key, a letter for the field, and the count.
import type { Store } from "@lorepin/core-store";
import { termKey } from "@lorepin/core-store/words";
import type { Counted } from "./counting.ts";

export type Field = "body" | "names" | "definitions";

/** For each field, the contents that have the term, grouped by how often. */
export type Postings = Record<Field, { count: number; contents: number[] }[]>;

const FIELDS: Record<string, Field> = { b: "body", n: "names", d: "definitions" };
const KEY_LENGTH = 7;

/** A whole name, which no word of a text can be mistaken for. */
export const definitionTerm = (name: string): string => `=${name}`;

export function encodePostings(fields: Record<Field, Counted[]>): string {
  return Object.entries(FIELDS)
    .map(([letter, field]) => fields[field].map(({ key, count }) => key + letter + count).join(" "))
    .join(" ");
}

export function readPostings(store: Store, term: string): Postings {
  const postings: Postings = { body: [], names: [], definitions: [] };
  const key = termKey(term);
  const sql =
    "SELECT term AS token, json_group_array(doc) AS ids FROM tokens WHERE term >= ? AND term <= ? GROUP BY term";
  for (const { token, ids } of store.all<{ token: string; ids: string }>(sql, key, `${key}z`)) {
    const field = FIELDS[token.charAt(KEY_LENGTH)] ?? "body";
    postings[field].push({ count: Number(token.slice(KEY_LENGTH + 1)), contents: JSON.parse(ids) });
  }
  return postings;
}
