// BM25, with context: an answer seldom repeats the words of its question, and a conversation has a subject.
import { rarity } from "@lorepin/core-store/internal";
import type { RecallDatabase, ShelfRow } from "./database.ts";
import { COUNTS, keyOf, LENGTHS, lengthOf, placeOf, shelfOf } from "./keys.ts";

/** docs/benchmarks.md says how these were chosen. */
export const WEIGHTS = {
  k1: 1.2,
  b: 0.5,
  /** Of the message before, the one after, and the conversation as one text. */
  before: 0.5,
  after: 0.2,
  conversation: 0.5,
  /** For being from the time that the query speaks of. */
  timely: 0.5,
  /** Words such as "my" or "why" find nothing, and only order what others have found. */
  smallWord: 0.3,
  /** What stands alone has no context to add to it, and says all it has to say itself. */
  alone: 1.7,
  meaning: 1,
};

/** Keeps the best of one shelf from reaching into the next. */
const MARGIN = 1;

/** A number for every item, in one array in which those of a shelf lie side by side. */
export class Board {
  readonly shelves: ShelfRow[];
  readonly size: number;
  /** By a shelf's id, where it starts. */
  readonly #starts: number[] = [];

  constructor(shelves: ShelfRow[]) {
    this.shelves = shelves;
    let size = MARGIN;
    for (const { id, places } of shelves) {
      this.#starts[id] = size;
      size += places + MARGIN;
    }
    this.size = size;
  }

  startOf(shelf: number): number {
    return this.#starts[shelf] ?? 0;
  }

  /** By slot, 1 for the items with these keys. */
  marking(keys: number[]): Uint8Array {
    const marks = new Uint8Array(this.size);
    for (const key of keys) marks[this.slotOf(key)] = 1;
    return marks;
  }

  slotOf(key: number): number {
    return this.startOf(shelfOf(key)) + placeOf(key);
  }
}

export interface WordScores {
  /** By slot. */
  own: Float32Array;
  /** By a shelf's id, its score as one text. */
  wholes: Float32Array;
}

export function scoreWords(db: RecallDatabase, board: Board, terms: string[]): WordScores {
  const { shelves } = board;
  const { k1, b } = WEIGHTS;
  const total = (field: "items" | "terms", of: ShelfRow[]): number =>
    of.reduce((sum, shelf) => sum + shelf[field], 0);
  const conversations = shelves.filter(({ isConversation }) => isConversation);
  const [items, usualWhole] = [total("items", shelves), total("terms", conversations) / conversations.length];
  const usual = total("terms", shelves) / items;
  const saturate = (count: number, length: number): number => count / (count + k1 * (1 - b + b * length));
  const shelfCount = (shelves.at(-1)?.id ?? 0) + 1;
  const [own, wholes] = [new Float32Array(board.size), new Float32Array(shelfCount)];
  for (const term of terms) {
    const levels = db.postings(term);
    const worth = rarity(
      levels.reduce((sum, keys) => sum + keys.length, 0),
      items,
    );
    const counts = new Float32Array(shelfCount);
    levels.forEach((keys, level) => {
      const count = COUNTS[level] ?? 1;
      const gains = Float32Array.from(
        { length: LENGTHS },
        (_, step) => worth * saturate(count, lengthOf(step) / usual),
      );
      addPostings(board, keys, { own, gains, counts, count });
    });
    const having = conversations.filter(({ id }) => counts[id]);
    for (const { id, terms } of having)
      wholes[id] =
        (wholes[id] ?? 0) +
        rarity(having.length, conversations.length) * saturate(counts[id] ?? 0, terms / usualWhole);
  }
  return { own, wholes };
}

/** Keys come in order, so a shelf is worked out once for each run of them. */
function addPostings(
  board: Board,
  keys: number[],
  {
    own,
    gains,
    counts,
    count,
  }: { own: Float32Array; gains: Float32Array; counts: Float32Array; count: number },
): void {
  let [shelf, first, next, start] = [0, 0, 0, 0];
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index] as number;
    if (key >= next) {
      shelf = shelfOf(key);
      first = keyOf(shelf, 0);
      next = keyOf(shelf + 1, 0);
      start = board.startOf(shelf);
    }
    // Cut to 32 bits, which it fits: the remainder of a larger number takes ten times as long.
    const within = (key - first) | 0;
    (own[start + ((within / LENGTHS) | 0)] as number) += gains[within % LENGTHS] as number;
    (counts[shelf] as number) += count;
  }
}

function highest(scores: Float32Array): number {
  let best = 0;
  for (let index = 0; index < scores.length; index++)
    if ((scores[index] as number) > best) best = scores[index] as number;
  return best || 1;
}

export interface Ranked {
  /** Without its length. */
  key: number;
  score: number;
}

export interface Ranking extends WordScores {
  /** By slot, how near each is in meaning, from 0 to 1. */
  nearness: Map<number, number>;
  /** By slot, 1 for those that may be given, and for those from the time that is asked about. */
  allowed?: Uint8Array;
  timely?: Uint8Array;
}

/** The best `count`, best first. Of equals, the later. Context only adds to an item that matches by itself. */
export function rank(
  board: Board,
  { own, wholes, nearness, allowed, timely }: Ranking,
  count: number,
): Ranked[] {
  const { before, after, conversation, alone, meaning } = WEIGHTS;
  const [top, topWhole] = [highest(own), highest(wholes)];
  for (const [slot, near] of nearness) (own[slot] as number) += meaning * near * top;
  let [best, floor]: [Ranked[], number] = [[], 0];
  const trim = (): Ranked[] => best.sort((a, b) => b.score - a.score || b.key - a.key).slice(0, count);
  for (const { id, places, isConversation } of board.shelves.toReversed()) {
    const [start, context] = [board.startOf(id), (conversation * top * (wholes[id] ?? 0)) / topWhole];
    for (let slot = start + places - 1; slot >= start; slot--) {
      let score = own[slot] as number;
      if (score === 0 || allowed?.[slot] === 0) continue;
      if (isConversation)
        score += before * (own[slot - 1] as number) + after * (own[slot + 1] as number) + context;
      else score *= alone;
      if (timely?.[slot]) score += WEIGHTS.timely * top;
      if (score <= floor || best.push({ key: keyOf(id, slot - start), score }) < count * 4) continue;
      best = trim();
      floor = best.at(-1)?.score ?? 0;
    }
  }
  return trim();
}
