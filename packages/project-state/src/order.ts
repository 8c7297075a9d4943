// The order of open todos. Each has a sort key of digits, which compares like a decimal fraction. The key comes from the
// todo's urgency and age, until a move stores one as its `position`. So a move changes one todo, and merges with others.

import { PRIORITIES } from "./todo.ts";

/** The digits for urgency and age. A move adds more. */
const WHOLE_DIGITS = 17;

/** SQL for a todo's sort key: suggestions last, and else by priority, those in progress first, and then by age. */
export const SORT_KEY = `ifnull(position, format('%d%d%d%014d', source = 'suggested', ${PRIORITIES.length - 1} - priority,
  (status != 'in_progress') + (status = 'blocked'), max(created_at, 1)))`;

/** SQL for the order. Two machines can give two todos the same key, and each machine numbers its rows in its own way. */
export const OPEN_ORDER = `${SORT_KEY}, created_at, seq`;

/** The shortest key near the middle of two others. */
function between(low: string, high: string): string {
  const width = Math.max(low.length, high.length) + 1;
  const [from, to] = [BigInt(low.padEnd(width, "0")), BigInt(high.padEnd(width, "0"))];
  const middle = String((from + to) / 2n).padStart(width, "0");
  let size = WHOLE_DIGITS;
  while (size < width && BigInt(middle.slice(0, size).padEnd(width, "0")) <= from) size++;
  return middle.slice(0, size);
}

/**
 * A key right before or after `key`, given all the keys in order. It stays within a millisecond of `key`, so that a todo
 * that is added later still sorts by its urgency.
 */
export function keyBeside(key: string, side: "before" | "after", keys: string[]): string {
  const step = side === "before" ? -1n : 1n;
  const limit = String(BigInt(key.slice(0, WHOLE_DIGITS)) + step).padStart(WHOLE_DIGITS, "0");
  return side === "before"
    ? between(keys.findLast((it) => it < key && it > limit) ?? limit, key)
    : between(key, keys.find((it) => it > key && it < limit) ?? limit);
}
