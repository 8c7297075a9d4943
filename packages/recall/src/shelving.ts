// Puts items into the index of recall, and takes them out.

import type { Store } from "@lorepin/core-store";
import { digest, tally, termKey } from "@lorepin/core-store/internal";
import type { ShelfRow } from "./database.ts";
import type { Item, Shelf } from "./item.ts";
import { COUNTS, keyOf, rangeOf, withLength } from "./keys.ts";
import { termsIn } from "./terms.ts";

/** A term's count is part of its token, so counts come with the lists and need no look at each row. */
function tokensOf(terms: string[]): string {
  return Array.from(
    tally(terms),
    ([term, count]) => termKey(term) + COUNTS.findLastIndex((least) => count >= least),
  ).join(" ");
}

function addItem(
  store: Store,
  { id, kind, label, at, branch, session, files, text, details }: Item,
  sum: string,
  place: number,
): void {
  const terms = termsIn(`${text}\n${details}`);
  const key = withLength(place, terms.length);
  const facts = [kind, label, Math.round(at), branch, session, `\n${files.join("\n")}\n`, text, details];
  const meaning = digest(`${text}\n${details}`);
  store.run(
    "INSERT INTO items VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
    key,
    id,
    sum,
    meaning,
    terms.length,
    ...facts,
  );
  store.run("INSERT INTO postings (rowid, text) VALUES (CAST(? AS INTEGER), ?)", key, tokensOf(terms));
}

function removeItem(store: Store, key: number): void {
  store.run("DELETE FROM items WHERE key = ?", key);
  store.run("DELETE FROM postings WHERE rowid = CAST(? AS INTEGER)", key);
}

export function idsOn(store: Store, { id }: ShelfRow): Set<string> {
  const rows = store.all<{ id: string }>("SELECT id FROM items WHERE key BETWEEN ? AND ?", ...rangeOf(id));
  return new Set(rows.map((row) => row.id));
}

/** Makes a shelf hold exactly these items. One that has changed keeps its place. */
export function fill(store: Store, { name, stamp, isConversation }: Shelf, items: (Item | string)[]): void {
  store.transaction(() => {
    const upsert = `INSERT INTO shelves (name, stamp, is_conversation) VALUES (?, ?, ?)
      ON CONFLICT DO UPDATE SET stamp = excluded.stamp RETURNING id, places`;
    const [shelf] = store.all<ShelfRow>(upsert, name, stamp, Number(isConversation === true)) as [ShelfRow];
    const sql = "SELECT id, key, digest FROM items WHERE key BETWEEN ? AND ?";
    const rows = store.all<{ id: string; key: number; digest: string }>(sql, ...rangeOf(shelf.id));
    const spare = new Map(rows.map((row) => [row.id, row]));
    for (const item of items) {
      const old = spare.get(typeof item === "string" ? item : item.id);
      if (old) spare.delete(old.id);
      const sum = digest(JSON.stringify(item));
      if (typeof item === "string" || old?.digest === sum) continue;
      if (old) removeItem(store, old.key);
      addItem(store, item, sum, old?.key ?? keyOf(shelf.id, shelf.places++));
    }
    for (const { key } of spare.values()) removeItem(store, key);
    const count = `UPDATE shelves SET places = ?, (items, terms) =
      (SELECT count(*), coalesce(sum(terms), 0) FROM items WHERE key BETWEEN ? AND ?) WHERE id = ?`;
    store.run(count, shelf.places, ...rangeOf(shelf.id), shelf.id);
  });
}

export function drop(store: Store, { id }: ShelfRow): void {
  store.transaction(() => {
    for (const { key } of store.all<{ key: number }>(
      "SELECT key FROM items WHERE key BETWEEN ? AND ?",
      ...rangeOf(id),
    ))
      removeItem(store, key);
    store.run("DELETE FROM shelves WHERE id = ?", id);
  });
}

/** Leaves no byte of what was removed. */
export function purgeIndex(store: Store): void {
  store.run("INSERT INTO postings (postings) VALUES ('optimize')");
  store.purge();
}
