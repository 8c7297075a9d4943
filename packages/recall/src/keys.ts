// An item's key holds its shelf, its place there and about how long it is. So the lists of keys by term are all that
// ranking reads, however many items match.
export const LENGTHS = 32;
const PLACES = 2 ** 24;
/** The counts of a term in an item that are told apart. */
export const COUNTS = [1, 2, 3, 6];

export const keyOf = (shelf: number, place: number): number => (shelf * PLACES + place) * LENGTHS;
export const shelfOf = (key: number): number => Math.floor(key / LENGTHS / PLACES);
export const placeOf = (key: number): number => Math.floor(key / LENGTHS) % PLACES;
export const rangeOf = (shelf: number): [number, number] => [keyOf(shelf, 0), keyOf(shelf + 1, 0) - 1];

/** Lengths go in steps of a quarter or so, up to about 1,300 terms. */
export const withLength = (key: number, terms: number): number =>
  key - (key % LENGTHS) + Math.min(LENGTHS - 1, Math.round(3 * Math.log2(Math.max(1, terms))));
export const lengthOf = (step: number): number => 2 ** (step / 3);
