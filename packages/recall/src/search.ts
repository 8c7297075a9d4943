import { digest, rarity } from "@lorepin/core-store/internal";
import type { Corpus, NearestSearch } from "@lorepin/semantic-index";
import type { KeyedItem, RecallDatabase, RecallFilters } from "./database.ts";
import { spanIn } from "./dates.ts";
import { type RankedKey, RECALL_WEIGHTS, type RecallWeights, rank, ScoreTable, scoreWords } from "./rank.ts";
import { distinctTerms, queryTerms, stopWordsIn } from "./terms.ts";

const MIN_RERANKED = 80;
/** How many times more items are ranked than needed, to leave enough once duplicates are dropped. */
const MAX_COPIES = 10;
/** How many items the embedding index is asked for. */
const NEAREST = 200;
/** Two texts with a lower cosine are unrelated. */
const UNRELATED = 0.2;
/** If more items than this match the filters, the embedding index is searched without the filters. */
const MAX_AMONG = 5000;

export type ScoredItem = KeyedItem & { score: number };

export const corpusOf = (db: RecallDatabase): Corpus => ({
  stamp: digest(
    db
      .withOwnNotes(() => db.segments())
      .map(({ name, stamp }) => `${name} ${stamp}`)
      .join(),
  ),
  keys: () => db.withOwnNotes(() => db.textDigests()),
  textOf: (key) => db.withOwnNotes(() => db.textOfDigest(key)),
});

/** Returns each item's key with its similarity to the query, scaled from 0 to 1. */
function nearnessOf(db: RecallDatabase, cosines: Map<string, number>): [number, number][] {
  const best = Math.max(...cosines.values());
  // Scale from the last result, so that the score does not jump between it and the items that were not returned.
  const floor = Math.max(UNRELATED, cosines.size === NEAREST ? Math.min(...cosines.values()) : 0);
  const scale = Math.max(best - floor, 0.3);
  return db
    .itemsWithDigests([...cosines.keys()])
    .map(({ key, meaning }): [number, number] => [key, ((cosines.get(meaning) ?? 0) - floor) / scale])
    .filter(([, near]) => near > 0);
}

/** Adds scores for stop words. Their postings are very long, so this scans the few remaining texts instead. */
function scoreStopWords(
  db: RecallDatabase,
  found: ScoredItem[],
  words: [word: string, term: string][],
  { stopWord }: RecallWeights,
): void {
  if (found.length < 2) return;
  for (const [word, term] of words) {
    const pattern = new RegExp(`\\b${word}\\b`, "i");
    const weight = stopWord * rarity(...db.termFrequency(term));
    for (const item of found) if (pattern.test(item.text)) item.score += weight;
  }
}

/** What a message or a hand-off has in common with its copies in the forks of its conversation. */
const copyName = ({ kind, label, text, key }: KeyedItem): string | number =>
  kind === "message" || kind === "handoff" ? `${label} ${text}` : key;

/** The newest items that match, without those that another conversation has repeated. */
function newestItems(db: RecallDatabase, filters: RecallFilters, count: number): ScoredItem[] {
  const sessions = new Map<string | number, string | null>();
  const found: ScoredItem[] = [];
  for (const key of db.keysMatching(filters)) {
    if (found.length === count) break;
    const [item] = db.items([key]) as [KeyedItem];
    const name = copyName(item);
    if (!sessions.has(name)) sessions.set(name, item.session);
    if (sessions.get(name) === item.session) found.push({ ...item, score: 0 });
  }
  return found;
}

/** Drops repeated texts, since each fork of a conversation repeats its messages. */
function distinctItems(db: RecallDatabase, ranked: RankedKey[], count: number): ScoredItem[] {
  const found = new Map<string | number, ScoredItem>();
  for (const { key, score } of ranked) {
    if (found.size === count) break;
    const item = db.itemAt(key);
    if (item && !found.has(copyName(item))) found.set(copyName(item), { ...item, score });
  }
  return [...found.values()];
}

function bestOf(
  db: RecallDatabase,
  query: string,
  count: number,
  cosines: Map<string, number>,
  weights: RecallWeights,
  keysMatching?: number[],
): ScoredItem[] {
  const [terms, span, table] = [
    distinctTerms(queryTerms(query)),
    spanIn(query),
    new ScoreTable(db.segments()),
  ];
  const ranking = {
    ...scoreWords(db, table, terms, weights),
    nearness: new Map(nearnessOf(db, cosines).map(([key, value]) => [table.slotOf(key), value])),
    allowed: keysMatching && table.maskOf(keysMatching),
    inPeriod: span && table.maskOf(db.keysMatching({ since: span[0], until: span[1] })),
  };
  const wanted = Math.max(count, MIN_RERANKED);
  const found = distinctItems(db, rank(table, ranking, wanted * MAX_COPIES, weights), wanted);
  scoreStopWords(db, found, stopWordsIn(query, terms), weights);
  return found.sort((a, b) => b.score - a.score || b.at - a.at).slice(0, count);
}

/** Returns the best items first. Without a query, it returns the newest that match the filters. */
export async function search(
  db: RecallDatabase,
  query: string,
  filters: RecallFilters,
  limit: number,
  nearest?: NearestSearch,
  weights = RECALL_WEIGHTS,
): Promise<ScoredItem[]> {
  if (query === "") return db.withOwnNotes(() => newestItems(db, filters, limit));
  const isFiltered = Object.values(filters).some((value) => value !== undefined);
  const keysMatching = (): number[] | undefined => (isFiltered ? db.keysMatching(filters) : undefined);
  const among = (): string[] | undefined => {
    const keys = keysMatching();
    return keys && keys.length <= MAX_AMONG ? db.textDigestsOf(keys) : undefined;
  };
  const cosines = await nearest?.(query, corpusOf(db), { limit: NEAREST, among: db.withOwnNotes(among) });
  return db.withOwnNotes(() => bestOf(db, query, limit, cosines ?? new Map(), weights, keysMatching()));
}
