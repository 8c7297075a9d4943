// Takes forgotten words out of the rows that quote them.
import { EventLog, type Store } from "@lorepin/core-store";
import { hashText, positionsOf } from "../marks.ts";
import {
  folded,
  forgetWords,
  isProse,
  isSentence,
  MARK,
  type Scrub,
  SENTENCE,
  scrubbedJson,
  scrubber,
} from "./tombstones.ts";

/** Fields that hold nothing but someone's words, unlike a status or an outcome. */
const QUOTATIONS = /^(?:text|message|goal|report|subject)$/;

/**
 * Hand-offs and events hold pieces of what was said. This takes out any of a sentence's length, and gives each a
 * tombstone, since its transcript may be read again.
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
    return spans.reduceRight((rest, [start, end]) => rest.slice(0, start) + MARK + rest.slice(end), text);
  };
}

/** Gives how many rows it changed. */
function rewrite(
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

/** Wherever a conversation's words end up; other notes, todos and git's own words are left alone. Gives how many entries had them. */
export function scrubCopies(store: Store, scrub: Scrub): number {
  const inJson = (value: string): string => scrubbedJson(JSON.parse(value), scrub);
  const inText = (value: string): string => scrub(value, "message");
  for (const table of ["handoffs", "fixes", "records", "narrations"])
    rewrite(store, { table, column: "data" }, inJson);
  rewrite(store, { table: "transcripts", column: "cursor" }, inJson);
  rewrite(store, { table: "records", column: "message" }, inText);
  rewrite(store, { table: "pauses", column: "reason" }, inText);
  new EventLog(store).scrub(inText);
  // A model may have put it into other words, and is asked again when a summary is next wanted.
  store.run("DELETE FROM narrations WHERE subject NOT LIKE 'handoff %'");
  store.run("UPDATE sessions SET revision = revision + 1");
  return rewrite(store, { table: "entries", column: "data" }, inJson);
}

/** Takes out all that has a tombstone, any piece of `texts`, and a field that holds nothing but one of them. */
export function withoutWords(store: Store, texts: string[]): Scrub {
  const [scrub, cut, whole] = [scrubber(store), withoutPieces(store, texts), new Set(texts)];
  return (text, field) => {
    if (text && QUOTATIONS.test(field) && whole.has(text)) return MARK;
    const scrubbed = scrub?.(text, field) ?? text;
    return isProse(text, field) ? cut(scrubbed) : scrubbed;
  };
}
