// FTS5 stores the inverted index, but cannot return term counts cheaply. So each distinct term of a file is stored as one
// token that joins the term's key, a letter for the field, and the count.
import type { Store } from "@lorepin/core-store";
import { termKey } from "@lorepin/core-store/internal";
import type { CodeSymbol } from "../outline/outline.ts";
import type { TermCount } from "./counting.ts";

export type PostingField = "body" | "names" | "definitions";

/** For each field, the contents that have the term, grouped by how often. */
export type Postings = Record<PostingField, { count: number; contents: number[] }[]>;

const FIELDS: Record<string, PostingField> = { b: "body", n: "names", d: "definitions" };
const KEY_LENGTH = 7;

/** The term under which a definition is indexed. The "=" keeps it distinct from ordinary words. */
export const definitionTerm = (name: string): string => `=${name}`;

/** Ranks a definition: a search for a name usually means a public type or function, not a private method. */
export function prominence({ kind, owner, isPublic }: CodeSymbol): number {
  if (kind === "impl" || kind === "module") return 1;
  const isType = /^(?:class|struct|interface|trait|enum|record|type)$/.test(kind);
  return 1 + Number(isPublic) + Number(!owner) + Number(isType || (kind === "function" && isPublic));
}

export function encodePostings(fields: Record<PostingField, TermCount[]>): string {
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

/** The contents that define any of these names. One query is much faster than one for each. */
export function contentsDefining(store: Store, names: string[]): number[] {
  const keys = JSON.stringify([...new Set(names)].map((name) => termKey(definitionTerm(name))));
  const sql =
    "SELECT DISTINCT doc FROM json_each(?) CROSS JOIN tokens ON term >= value || 'd' AND term <= value || 'e'";
  return store.all<{ doc: number }>(sql, keys).map(({ doc }) => doc);
}
