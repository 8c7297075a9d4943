// BM25, plus the scores of neighbouring messages and of the conversation: an answer seldom repeats its question's
// words.
import { rarity } from "@lorepin/core-store/internal";
import type { RecallDatabase, SegmentRow } from "./database.ts";
import { COUNTS, keyOf, LENGTHS, lengthOf, positionOf, segmentOf } from "./keys.ts";

/** The weights that recall ranks with. docs/benchmarks.md says how they were chosen. */
export const RECALL_WEIGHTS = {
  k1: 1.2,
  b: 0.5,
  /** Weights of the previous message, the next message, and the conversation as one text. */
  before: 0.5,
  after: 0.2,
  conversation: 0.5,
  /** Bonus for an item from the period that the query mentions. */
  inPeriod: 0.5,
  /** Stop words such as "my" or "why" find no items. They only reorder what other words have found. */
  stopWord: 0.3,
  /** Factor for an item outside a conversation, which gets no score from neighbours. */
  alone: 1.7,
  meaning: 1,
};

export type RecallWeights = typeof RECALL_WEIGHTS;

/** Empty slots between segments, so that no item counts as a neighbour of another segment's item. */
const MARGIN = 1;

/** Assigns every item a slot in a flat array of scores, in which a segment's items are adjacent. */
export class ScoreTable {
  readonly segments: SegmentRow[];
  readonly size: number;
  /** The first slot of each segment, by its id. */
  readonly #starts: number[] = [];

  constructor(segments: SegmentRow[]) {
    this.segments = segments;
    let size = MARGIN;
    for (const { id, places } of segments) {
      this.#starts[id] = size;
      size += places + MARGIN;
    }
    this.size = size;
  }

  startOf(segment: number): number {
    return this.#starts[segment] ?? 0;
  }

  /** Returns an array that has 1 in the slots of these keys. */
  maskOf(keys: number[]): Uint8Array {
    const marks = new Uint8Array(this.size);
    for (const key of keys) marks[this.slotOf(key)] = 1;
    return marks;
  }

  slotOf(key: number): number {
    return this.startOf(segmentOf(key)) + positionOf(key);
  }
}

export interface WordScores {
  /** Each item's own score, by slot. */
  own: Float32Array;
  /** The score of each conversation as one text, by its segment's id. */
  conversationScores: Float32Array;
}

export function scoreWords(
  db: RecallDatabase,
  table: ScoreTable,
  terms: string[],
  { k1, b }: RecallWeights,
): WordScores {
  const { segments } = table;
  const total = (field: "items" | "terms", of: SegmentRow[]): number =>
    of.reduce((sum, segment) => sum + segment[field], 0);
  const conversations = segments.filter(({ isConversation }) => isConversation);
  const [items, averageConversation] = [
    total("items", segments),
    total("terms", conversations) / conversations.length,
  ];
  const averageLength = total("terms", segments) / items;
  const saturate = (count: number, length: number): number => count / (count + k1 * (1 - b + b * length));
  const segmentCount = (segments.at(-1)?.id ?? 0) + 1;
  const [own, conversationScores] = [new Float32Array(table.size), new Float32Array(segmentCount)];
  for (const term of terms) {
    const levels = db.postings(term);
    const weight = rarity(
      levels.reduce((sum, keys) => sum + keys.length, 0),
      items,
    );
    const counts = new Float32Array(segmentCount);
    levels.forEach((keys, level) => {
      const count = COUNTS[level] ?? 1;
      const gains = Float32Array.from(
        { length: LENGTHS },
        (_, step) => weight * saturate(count, lengthOf(step) / averageLength),
      );
      addPostings(table, keys, { own, counts }, gains, count);
    });
    const having = conversations.filter(({ id }) => counts[id]);
    for (const { id, terms } of having)
      conversationScores[id] =
        (conversationScores[id] ?? 0) +
        rarity(having.length, conversations.length) * saturate(counts[id] ?? 0, terms / averageConversation);
  }
  return { own, conversationScores };
}

/** Adds one list of postings to the scores. The keys are sorted, so the segment is only looked up when it changes. */
function addPostings(
  table: ScoreTable,
  keys: number[],
  { own, counts }: { own: Float32Array; counts: Float32Array },
  gains: Float32Array,
  count: number,
): void {
  let [segment, first, next, start] = [0, 0, 0, 0];
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index] as number;
    if (key >= next) {
      segment = segmentOf(key);
      first = keyOf(segment, 0);
      next = keyOf(segment + 1, 0);
      start = table.startOf(segment);
    }
    // The offset fits in 32 bits, where taking a remainder is ten times as fast.
    const within = (key - first) | 0;
    (own[start + ((within / LENGTHS) | 0)] as number) += gains[within % LENGTHS] as number;
    (counts[segment] as number) += count;
  }
}

function highest(scores: Float32Array): number {
  let best = 0;
  for (let index = 0; index < scores.length; index++)
    if ((scores[index] as number) > best) best = scores[index] as number;
  return best || 1;
}

export interface RankedKey {
  /** The item's key, with its length bits zero. */
  key: number;
  score: number;
}

export interface RankingSignals extends WordScores {
  /** By slot, how near each is in meaning, from 0 to 1. */
  nearness: Map<number, number>;
  /** By slot, 1 for the items that match the filters, and for those from the period that the query mentions. */
  allowed?: Uint8Array;
  inPeriod?: Uint8Array;
}

/** Returns the best `count` items; of equals, the later first. Context only adds to an item that matches by itself. */
export function rank(
  table: ScoreTable,
  { own, conversationScores, nearness, allowed, inPeriod }: RankingSignals,
  count: number,
  weights: RecallWeights,
): RankedKey[] {
  const { before, after, conversation, alone, meaning } = weights;
  const [top, topConversation] = [highest(own), highest(conversationScores)];
  for (const [slot, near] of nearness) (own[slot] as number) += meaning * near * top;
  let [best, floor]: [RankedKey[], number] = [[], 0];
  const trim = (): RankedKey[] => best.sort((a, b) => b.score - a.score || b.key - a.key).slice(0, count);
  for (const { id, places, isConversation } of table.segments.toReversed()) {
    const [start, context] = [
      table.startOf(id),
      (conversation * top * (conversationScores[id] ?? 0)) / topConversation,
    ];
    for (let slot = start + places - 1; slot >= start; slot--) {
      let score = own[slot] as number;
      if (score === 0 || allowed?.[slot] === 0) continue;
      if (isConversation)
        score += before * (own[slot - 1] as number) + after * (own[slot + 1] as number) + context;
      else score *= alone;
      if (inPeriod?.[slot]) score += weights.inPeriod * top;
      if (score <= floor || best.push({ key: keyOf(id, slot - start), score }) < count * 4) continue;
      best = trim();
      floor = best.at(-1)?.score ?? 0;
    }
  }
  return trim();
}
