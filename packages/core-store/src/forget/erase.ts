// Forgetting has two steps: a tombstone is added, and then all that has one is deleted. The second step is the same for
// tombstones that come from another store. Hooks load this.

import type { Erasure, Feature } from "../contracts.ts";
import { EventLog } from "../events/events.ts";
import { mergeStores } from "../exchange/merge.ts";
import type { ExchangeTable } from "../exchange/table.ts";
import { requireAllFeatures } from "../feature-schemas.ts";
import { loadParts } from "../features.ts";
import type { Location } from "../git/locate.ts";
import type { Store } from "../store/store.ts";
import { dropForgottenRows, FORGOTTEN_MARK, type Scrub } from "../tombstones.ts";
import { rewriteColumn, withoutWords } from "./words.ts";

/** Deletes all that has a tombstone, and returns how many steps of conversations quoted it or `words`. It purges no bytes. */
export type EraseForgotten = (store: Store, words?: { texts: string[]; fileNames: string[] }) => number;

/** The tombstones' part in an export. */
export const TOMBSTONES: ExchangeTable = { name: "forgotten", key: ["kind", "key"], latest: "changes" };

/** Loads the features' erasers ahead, since a transaction cannot wait for them. */
export async function loadErase(features: readonly Feature[]): Promise<EraseForgotten> {
  const erasers = await loadParts(features, (it) => it.erase);
  return (store, { texts, fileNames } = { texts: [], fileNames: [] }) =>
    store.transaction(() => {
      requireAllFeatures(store, features);
      const events = dropForgottenRows<{ message: string }>(store, "events", "event", "message");
      const eventMessages = events.map(({ message }) => message);
      const erasure: Erasure = { texts: [...texts, ...eventMessages], eventMessages, sessions: [] };
      for (const eraser of erasers) eraser.drop?.(store, erasure);
      const withoutTexts = withoutWords(store, erasure.texts);
      const scrub: Scrub = (text, field) =>
        fileNames.reduce((rest, name) => rest.replaceAll(name, FORGOTTEN_MARK), withoutTexts(text, field));
      const inMessage = (text: string): string => scrub(text, "message");
      rewriteColumn(store, { table: "pauses", column: "reason" }, inMessage);
      new EventLog(store).scrub(inMessage);
      return erasers.reduce((sum, eraser) => sum + (eraser.scrub?.(store, scrub, erasure) ?? 0), 0);
    });
}

/** Copies the tombstones of `from`, and erases what they name in `into`. Returns whether any was new. */
export function applyTombstones(from: Store, into: Store, erase: EraseForgotten): boolean {
  return into.transaction(() => {
    if (!mergeStores(from, into, [TOMBSTONES]).forgotten?.added) return false;
    erase(into);
    return true;
  });
}

/** Deletes the files that features have derived from the store. They are made again when they are next needed. */
export async function removeCaches(location: Location, features: readonly Feature[]): Promise<void> {
  for (const eraser of await loadParts(features, (it) => it.erase)) eraser.removeCaches?.(location);
}
