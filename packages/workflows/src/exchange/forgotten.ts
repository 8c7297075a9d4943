// What one store has forgotten, another must not bring back, or keep.
import { forgetInAutomations, forgetRunsOf } from "@lorepin/automations";
import type { Store } from "@lorepin/core-store";
import { mergeStores } from "@lorepin/core-store/exchange";
import { forgetInRuns } from "@lorepin/dispatch-engine";
import { forgetComparisons } from "@lorepin/git-tracker";
import { dropForgottenNotes, forgetSession, scrubber } from "@lorepin/session-memory/forget";
import { forgetReader } from "@lorepin/summarizer/schema";
import { FORGOTTEN } from "./tables.ts";

/** Gives how many messages it had. */
export function eraseSession(store: Store, id: string): number {
  forgetReader(store, id);
  return store.transaction(() => {
    const messages = forgetSession(store, id);
    forgetRunsOf(store, id);
    return messages;
  });
}

/** Takes forgotten words out of the other features' rows. */
export function scrubRuns(store: Store): void {
  forgetComparisons(store);
  const scrub = scrubber(store);
  for (const forgetIn of [forgetInRuns, forgetInAutomations])
    forgetIn(store, (text) => scrub?.(text, "message") ?? text);
}

/** Has `into` forget all that `from` has forgotten, and gives whether any of it was new. Its bytes are not purged. */
export function passOnForgetting(from: Store, into: Store): boolean {
  return into.transaction(() => {
    if (!mergeStores(from, into, [FORGOTTEN]).forgotten?.added) return false;
    const sql = "SELECT id FROM sessions WHERE id IN (SELECT key FROM forgotten WHERE kind = 'session')";
    for (const { id } of into.all<{ id: string }>(sql)) eraseSession(into, id);
    dropForgottenNotes(into);
    scrubRuns(into);
    return true;
  });
}
