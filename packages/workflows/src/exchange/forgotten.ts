// What one store has forgotten, another must not bring back, or keep. Hooks load this.
import { forgetInAutomations, forgetRunsOf } from "@lorepin/automations";
import type { Store } from "@lorepin/core-store";
import { mergeStores } from "@lorepin/core-store/exchange";
import { dropTasksAndProtocols, forgetInRuns } from "@lorepin/dispatch-engine";
import { forgetComparisons } from "@lorepin/git-tracker";
import { SessionRegistry } from "@lorepin/session-memory";
import { dropForgotten, isForgotten, scrubber } from "@lorepin/session-memory/forget";
import { forgetReader } from "@lorepin/summarizer/schema";
import { rebuildHandoffs } from "../rebuild.ts";
import { FORGOTTEN } from "./tables.ts";

/** Takes forgotten words out of the other features' rows. */
export function scrubRuns(store: Store): void {
  forgetComparisons(store);
  const scrub = scrubber(store);
  for (const forgetIn of [forgetInRuns, forgetInAutomations])
    forgetIn(store, (text) => scrub?.(text, "message") ?? text);
}

/** Deletes all that has a tombstone, and gives how many steps of conversations quoted it or `texts`. Its bytes are not purged. */
export function eraseForgotten(store: Store, texts: string[] = []): number {
  return store.transaction(() => {
    const dropped = dropTasksAndProtocols(store, (kind, id) => isForgotten(store, kind, id));
    const { sessions, copies } = dropForgotten(store, [...texts, ...dropped]);
    for (const id of sessions) {
      forgetReader(store, id);
      forgetRunsOf(store, id);
      const rest = new SessionRegistry(store).get(id);
      if (rest) rebuildHandoffs({ store }, rest);
    }
    scrubRuns(store);
    return copies;
  });
}

/** Has `into` forget all that `from` has forgotten, and gives whether any of it was new. */
export function passOnForgetting(from: Store, into: Store): boolean {
  return into.transaction(() => {
    if (!mergeStores(from, into, [FORGOTTEN]).forgotten?.added) return false;
    eraseForgotten(into);
    return true;
  });
}
