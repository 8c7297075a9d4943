// How much of a prompt each hand-off and note covers. Unlike a search's score, that share says whether anything matches.
import { rarity } from "@lorepin/core-store/internal";
import type { HandoffRow, RecallDatabase } from "../database.ts";
import { COUNTS, LENGTHS, lengthOf } from "../keys.ts";

/** Rarity is judged as if there were this many more texts, or a term of the only conversation would count as common. */
const UNSEEN_TEXTS = 20;
const K1 = 0.5;
const B = 0.5;
/** A text of up to this many terms is not penalised for its length. */
const SHORT_TEXT = 200;

export interface Match {
  /** The share of the prompt's topics that the text has, by weight, from 0 to 1. */
  coverage: number;
  shared: string[];
}

export type Work = HandoffRow & Match;

export interface Matches {
  /** All hand-offs, newest first. */
  works: Work[];
  /** The notes that share a topic, by key. */
  notes: Map<number, Match>;
  /** For each topic, the share of texts that have it. */
  spread: Map<string, number>;
}

export function matchTopics(db: RecallDatabase, topics: Map<string, number>): Matches {
  const works = db.handoffs().map((row): Work => ({ ...row, coverage: 0, shared: [] }));
  const byKey = new Map(works.map((work) => [work.key, work]));
  const [notes, spread] = [new Map<number, Match>(), new Map<string, number>()];
  const texts = db.itemCount() + UNSEEN_TEXTS;
  let total = 0;
  for (const [term, weight] of topics) {
    const levels = db.postings(term);
    const having = levels.flat().length;
    const worth = weight * rarity(having, texts);
    spread.set(term, having / texts);
    total += worth;
    for (const [level, keys] of levels.entries()) {
      const count = COUNTS[level] ?? 1;
      for (const key of keys) {
        const match = byKey.get(key) ?? notes.get(key) ?? { coverage: 0, shared: [] };
        if (!byKey.has(key)) notes.set(key, match);
        const length = Math.max(1, lengthOf(key % LENGTHS) / SHORT_TEXT);
        match.coverage += (worth * count) / (count + K1 * (1 - B + B * length));
        match.shared.push(term);
      }
    }
  }
  for (const match of [...works, ...notes.values()]) match.coverage /= total || 1;
  return { works, notes, spread };
}
