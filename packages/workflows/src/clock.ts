import { coreTimes, correctFutureTimes, DAY_MS, type Store } from "@lorepin/core-store";
import { HandoffStore } from "@lorepin/session-memory";
import { SCHEMAS } from "./schemas.ts";

/**
 * Corrects the future times that are read in until the result is disposed. Such a transcript is taken to be newer than
 * the work that was stored before, and older than recent work that is read along with it.
 */
export function correctingNewTimes(store: Store): Disposable {
  const after = new HandoffStore(store).latestMoment() || Date.now() - DAY_MS;
  const times = [coreTimes, ...SCHEMAS.map((it) => it.times)];
  return { [Symbol.dispose]: () => correctFutureTimes(store, times, after) };
}
