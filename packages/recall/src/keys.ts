// An item's key encodes its segment, its position there and its rough length. Ranking therefore reads only the lists
// of keys by term, however many items match.
export const LENGTHS = 32;
const POSITIONS = 2 ** 24;
/** A term's count in an item is rounded down to one of these levels. */
export const COUNTS = [1, 2, 3, 6];

export const keyOf = (segment: number, position: number): number =>
  (segment * POSITIONS + position) * LENGTHS;
export const segmentOf = (key: number): number => Math.floor(key / LENGTHS / POSITIONS);
export const positionOf = (key: number): number => Math.floor(key / LENGTHS) % POSITIONS;
export const rangeOf = (segment: number): [number, number] => [keyOf(segment, 0), keyOf(segment + 1, 0) - 1];

/** Stores a length in a key. Each step is about 25% longer than the last, up to about 1,300 terms. */
export const withLength = (key: number, terms: number): number =>
  key - (key % LENGTHS) + Math.min(LENGTHS - 1, Math.round(3 * Math.log2(Math.max(1, terms))));
export const lengthOf = (step: number): number => 2 ** (step / 3);
