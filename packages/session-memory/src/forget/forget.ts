// Forgetting has two steps: a tombstone is added, and then all that has one is deleted. The second is the same for
// tombstones that come from another store. Once it is out of the rows, `Store.purge` takes it out of the bytes.
import type { Store } from "@lorepin/core-store";
import { dropForgottenNotes } from "./note.ts";
import { dropForgottenRows } from "./rows.ts";
import { dropForgottenSessions } from "./session.ts";
import { scrubCopies, withoutWords } from "./words.ts";

export { forgetNote } from "./note.ts";
export { addTombstones, findTargets, isQuotable, type Target } from "./targets.ts";
export { isForgotten, scrubber } from "./tombstones.ts";

/**
 * `texts` are forgotten words that no row of this package holds. Gives the sessions that lost entries, and the number
 * of entries that quoted forgotten words.
 */
export function dropForgotten(store: Store, texts: string[] = []): { sessions: string[]; copies: number } {
  const { sessions, texts: messages } = dropForgottenSessions(store);
  const words = [...texts, ...messages, ...dropForgottenNotes(store), ...dropForgottenRows(store)];
  return { sessions, copies: scrubCopies(store, withoutWords(store, words)) };
}
