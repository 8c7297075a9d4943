import { digest, rarity } from "@lorepin/core-store/internal";
import type { Corpus, Nearest } from "@lorepin/semantic-index";
import type { Filters, KeyedItem, RecallDatabase } from "./database.ts";
import { spanIn } from "./dates.ts";
import { Board, type Ranked, rank, scoreWords, WEIGHTS } from "./rank.ts";
import { distinctTerms, queryTerms, smallWords } from "./terms.ts";

const READ_CLOSELY = 80;
/** So many copies of each of the best still leave room for as many different ones. */
const MAX_COPIES = 10;
/** How many of the nearest in meaning are asked for. */
const NEAREST = 200;
/** Below this, two texts have about nothing to do with each other. */
const UNRELATED = 0.2;
/** With more that pass the filters, the nearest of all are asked for instead. */
const MAX_AMONG = 5000;

export interface SearchOptions extends Filters {
  limit: number;
  nearest?: Nearest;
}

export type Found = KeyedItem & { score: number };

export const corpusOf = (db: RecallDatabase): Corpus => ({
  stamp: digest(
    db
      .holding(() => db.shelves())
      .map(({ name, stamp }) => `${name} ${stamp}`)
      .join(),
  ),
  keys: () => db.holding(() => db.meanings()),
  textOf: (key) => db.holding(() => db.textOfMeaning(key)),
});

/** By an item's key, how near it is, from 0 to 1. */
function nearnessOf(db: RecallDatabase, cosines: Map<string, number>): [number, number][] {
  const best = Math.max(...cosines.values());
  // From the last that was asked for, so that those beyond it are no step down.
  const floor = Math.max(UNRELATED, cosines.size === NEAREST ? Math.min(...cosines.values()) : 0);
  const scale = Math.max(best - floor, 0.3);
  return db
    .withMeanings([...cosines.keys()])
    .map(({ key, meaning }): [number, number] => [key, ((cosines.get(meaning) ?? 0) - floor) / scale])
    .filter(([, near]) => near > 0);
}

/** Their lists of items are the longest by far, so they are looked for in the few texts that are left. */
function addSmallWords(db: RecallDatabase, found: Found[], words: [word: string, term: string][]): void {
  if (found.length < 2) return;
  for (const [word, term] of words) {
    const [pattern, worth] = [
      new RegExp(`\\b${word}\\b`, "i"),
      WEIGHTS.smallWord * rarity(...db.share(term)),
    ];
    for (const item of found) if (pattern.test(item.text)) item.score += worth;
  }
}

/** Each fork of a conversation repeats its messages, and a text that has been shown once is of no more use. */
function distinctItems(db: RecallDatabase, ranked: Ranked[], count: number): Found[] {
  const found = new Map<string | number, Found>();
  for (const { key, score } of ranked) {
    if (found.size === count) break;
    const item = db.itemAt(key);
    const name = item?.kind === "message" || item?.kind === "handoff" ? `${item.label} ${item.text}` : key;
    if (item && !found.has(name)) found.set(name, { ...item, score });
  }
  return [...found.values()];
}

function bestOf(
  db: RecallDatabase,
  query: string,
  count: number,
  cosines: Map<string, number>,
  passing?: number[],
): Found[] {
  const [terms, span, board] = [distinctTerms(queryTerms(query)), spanIn(query), new Board(db.shelves())];
  const ranking = {
    ...scoreWords(db, board, terms),
    nearness: new Map(nearnessOf(db, cosines).map(([key, value]) => [board.slotOf(key), value])),
    allowed: passing && board.marking(passing),
    timely: span && board.marking(db.passing({ since: span[0], until: span[1] })),
  };
  const wanted = Math.max(count, READ_CLOSELY);
  const found = distinctItems(db, rank(board, ranking, wanted * MAX_COPIES), wanted);
  addSmallWords(db, found, smallWords(query, terms));
  return found.sort((a, b) => b.score - a.score || b.at - a.at).slice(0, count);
}

/** Best first. Without a query, the newest that pass the filters. */
export async function search(
  db: RecallDatabase,
  query: string,
  { limit, nearest, ...filters }: SearchOptions,
): Promise<Found[]> {
  if (query === "")
    return db.holding(() =>
      db.items(db.passing(filters).slice(0, limit)).map((item) => ({ ...item, score: 0 })),
    );
  const isFiltered = Object.values(filters).some((value) => value !== undefined);
  const passing = (): number[] | undefined => (isFiltered ? db.passing(filters) : undefined);
  const among = (): string[] | undefined => {
    const keys = passing();
    return keys && keys.length <= MAX_AMONG ? db.meaningsOf(keys) : undefined;
  };
  const cosines = await nearest?.(query, corpusOf(db), { limit: NEAREST, among: db.holding(among) });
  return db.holding(() => bestOf(db, query, limit, cosines ?? new Map(), passing()));
}
