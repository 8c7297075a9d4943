// Adds items to recall's index, and removes them.

import type { Store } from "@lorepin/core-store";
import { digest, tally, termKey } from "@lorepin/core-store/internal";
import type { RecallDatabase, SegmentRow } from "./database.ts";
import type { IndexSegment, RecallItem } from "./item.ts";
import { COUNTS, keyOf, rangeOf, withLength } from "./keys.ts";
import { termsIn } from "./terms.ts";

/** A term's count is part of its token, so ranking gets the counts from the postings without reading any row. */
function tokensOf(terms: string[]): string {
  const levelOf = (count: number): number => COUNTS.findLastIndex((least) => count >= least);
  return Array.from(tally(terms), ([term, count]) => termKey(term) + levelOf(count)).join(" ");
}

function addItem(store: Store, item: RecallItem, sum: string, position: number): void {
  const { id, kind, label, at, branch, session, files, text, details } = item;
  const terms = termsIn(`${text}\n${details}`);
  const key = withLength(position, terms.length);
  const facts = [kind, label, Math.round(at), branch, session, `\n${files.join("\n")}\n`, text, details];
  const meaning = digest(`${text}\n${details}`);
  const sql = "INSERT INTO items VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
  store.run(sql, key, id, sum, meaning, terms.length, ...facts);
  store.run("INSERT INTO postings (rowid, text) VALUES (CAST(? AS INTEGER), ?)", key, tokensOf(terms));
}

function removeItem(store: Store, key: number): void {
  store.run("DELETE FROM items WHERE key = ?", key);
  store.run("DELETE FROM postings WHERE rowid = CAST(? AS INTEGER)", key);
}

type IndexedItem = { id: string; key: number; digest: string };

const itemsIn = (store: Store, { id }: SegmentRow): IndexedItem[] =>
  store.all("SELECT id, key, digest FROM items WHERE key BETWEEN ? AND ?", ...rangeOf(id));

export const itemsById = (store: Store, segment: SegmentRow): Map<string, IndexedItem> =>
  new Map(itemsIn(store, segment).map((row) => [row.id, row]));

/** Whether a new item comes before a known one, as when a transcript has been read again by better readers. */
function hasInsertion(items: (RecallItem | string)[], known: Map<string, IndexedItem>): boolean {
  const isKnown = items.map((item) => known.has(typeof item === "string" ? item : item.id));
  return isKnown.includes(false) && isKnown.lastIndexOf(true) > isKnown.indexOf(false);
}

/** Makes a segment hold exactly these items. An item that has changed keeps its position. */
export function writeSegment(
  store: Store,
  { name, stamp, isConversation }: IndexSegment,
  items: (RecallItem | string)[],
): void {
  store.transaction(() => {
    // With RETURNING, FTS5 would write out what it has gathered in this transaction.
    const add = "INSERT OR IGNORE INTO shelves (name, stamp, is_conversation) VALUES (?, '', ?)";
    store.run(add, name, Number(isConversation === true));
    const segment = store.get("SELECT id, places FROM shelves WHERE name = ?", name) as SegmentRow;
    const leftOver = itemsById(store, segment);
    // A message's neighbours are found by position, so a conversation's positions must stay in order.
    if (isConversation && hasInsertion(items, leftOver)) {
      for (const { key } of leftOver.values()) removeItem(store, key);
      leftOver.clear();
      segment.places = 0;
    }
    for (const item of items) {
      const old = leftOver.get(typeof item === "string" ? item : item.id);
      if (old) leftOver.delete(old.id);
      const sum = digest(JSON.stringify(item));
      if (typeof item === "string" || old?.digest === sum) continue;
      if (old) removeItem(store, old.key);
      addItem(store, item, sum, old?.key ?? keyOf(segment.id, segment.places++));
    }
    for (const { key } of leftOver.values()) removeItem(store, key);
    const count = `UPDATE shelves SET stamp = ?, places = ?, (items, terms) =
      (SELECT count(*), coalesce(sum(terms), 0) FROM items WHERE key BETWEEN ? AND ?) WHERE id = ?`;
    store.run(count, stamp, segment.places, ...rangeOf(segment.id), segment.id);
  });
}

function dropSegment(store: Store, segment: SegmentRow): void {
  store.transaction(() => {
    for (const { key } of itemsIn(store, segment)) removeItem(store, key);
    store.run("DELETE FROM shelves WHERE id = ?", segment.id);
  });
}

/** Drops the segments that are no longer among these, and returns those that must be read again, with their rows. */
export function outdatedSegments(
  db: RecallDatabase,
  segments: IndexSegment[],
): (IndexSegment & { row?: SegmentRow })[] {
  const rows = new Map(db.segments().map((row) => [row.name, row]));
  const names = new Set(segments.map(({ name }) => name));
  for (const row of rows.values()) if (!names.has(row.name)) dropSegment(db.store, row);
  return segments
    .filter(({ name, stamp }) => rows.get(name)?.stamp !== stamp)
    .map((segment) => ({ ...segment, row: rows.get(segment.name) }));
}

/** Rewrites the index, so that its file keeps no trace of removed items. */
export function purgeIndex(store: Store): void {
  store.run("INSERT INTO postings (postings) VALUES ('optimize')");
  store.purge();
}
