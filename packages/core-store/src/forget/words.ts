// Takes forgotten words out of the rows that quote them.

import type { Store } from "../store/store.ts";
import {
  FORGOTTEN_MARK,
  foldCase,
  forgetWords,
  isProse,
  isSentence,
  type Scrub,
  SENTENCE_CHARS,
  scrubber,
} from "../tombstones.ts";
import { hashText, positionsOf } from "../util/rolling-hash.ts";

/** Fields that hold nothing but someone's words, unlike a status or an outcome. */
const QUOTATIONS = /^(?:text|message|goal|report|subject)$/;

/**
 * Hand-offs and events quote parts of what was said. This removes each part that is as long as a sentence, and adds a
 * tombstone for it, since its transcript may be read again.
 */
function withoutPieces(store: Store, texts: string[]): (text: string) => string {
  const pieces = new Set(
    texts
      .map(foldCase)
      .flatMap((text) =>
        Array.from({ length: text.length - SENTENCE_CHARS + 1 }, (_, at) =>
          text.slice(at, at + SENTENCE_CHARS),
        ),
      )
      .filter(isSentence),
  );
  const hashes = new Set(Array.from(pieces, hashText));
  return (text) => {
    const plain = foldCase(text);
    const spans: [start: number, end: number][] = [];
    for (const [start] of positionsOf(plain, SENTENCE_CHARS, (hash) => hashes.has(hash))) {
      if (!pieces.has(plain.slice(start, start + SENTENCE_CHARS))) continue;
      const last = spans.at(-1);
      if (last && start <= last[1]) last[1] = start + SENTENCE_CHARS;
      else spans.push([start, start + SENTENCE_CHARS]);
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
