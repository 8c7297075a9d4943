// Takes forgotten words out of the rows that quote them.

import { hashText, positionsOf } from "../rolling-hash.ts";
import type { Store } from "../store.ts";
import {
  FORGOTTEN_MARK,
  folded,
  forgetWords,
  isProse,
  isSentence,
  type Scrub,
  SENTENCE,
  scrubber,
} from "../tombstones.ts";

/** Fields that hold nothing but someone's words, unlike a status or an outcome. */
const QUOTATIONS = /^(?:text|message|goal|report|subject)$/;

/**
 * Hand-offs and events quote parts of what was said. This removes each part that is as long as a sentence, and adds a
 * tombstone for it, since its transcript may be read again.
 */
function withoutPieces(store: Store, texts: string[]): (text: string) => string {
  const pieces = new Set(
    texts
      .map(folded)
      .flatMap((text) =>
        Array.from({ length: text.length - SENTENCE + 1 }, (_, at) => text.slice(at, at + SENTENCE)),
      )
      .filter(isSentence),
  );
  const hashes = new Set(Array.from(pieces, hashText));
  return (text) => {
    const plain = folded(text);
    const spans: [start: number, end: number][] = [];
    for (const [start] of positionsOf(plain, SENTENCE, (hash) => hashes.has(hash))) {
      if (!pieces.has(plain.slice(start, start + SENTENCE))) continue;
      const last = spans.at(-1);
      if (last && start <= last[1]) last[1] = start + SENTENCE;
      else spans.push([start, start + SENTENCE]);
    }
    for (const span of spans) forgetWords(store, text.slice(...span));
    return spans.reduceRight(
      (rest, [start, end]) => rest.slice(0, start) + FORGOTTEN_MARK + rest.slice(end),
      text,
    );
  };
}

/** Passes each value of a column through `change`, and returns how many rows that changed. */
export function rewriteColumn(
  store: Store,
  { table, column }: { table: string; column: string },
  change: (value: string) => string,
): number {
  const changed: [string, number][] = [];
  const sql = `SELECT rowid AS row, ${column} AS value FROM ${table} WHERE ${column} NOTNULL`;
  store.each<{ row: number; value: string }>(sql, [], ({ row, value }) => {
    const now = change(value);
    if (now !== value) changed.push([now, row]);
  });
  for (const values of changed) store.run(`UPDATE ${table} SET ${column} = ? WHERE rowid = ?`, ...values);
  return changed.length;
}

/** Takes out all that has a tombstone, any piece of `texts`, and a field that holds nothing but one of them. */
export function withoutWords(store: Store, texts: string[]): Scrub {
  const [scrub, cut, whole] = [scrubber(store), withoutPieces(store, texts), new Set(texts)];
  return (text, field) => {
    if (text && QUOTATIONS.test(field) && whole.has(text)) return FORGOTTEN_MARK;
    const scrubbed = scrub?.(text, field) ?? text;
    return isProse(text, field) ? cut(scrubbed) : scrubbed;
  };
}
