import type { Store } from "@lorepin/core-store";
import { sessionsSchema } from "./schema.ts";

/** Copies of a hook run at once or in turn, and each ends within five seconds. */
const SAME_WITHIN_MS = 10_000;

/** False if that very thing was the last to happen in the session, a moment ago. Of several at once, one gets true. */
export function claimEvent(store: Store, sessionId: string, what: string): boolean {
  store.use(sessionsSchema);
  return store.transaction(() => {
    store.run("DELETE FROM hook_claims WHERE abs(? - at) > ?", Date.now(), SAME_WITHIN_MS);
    const sql = `INSERT INTO hook_claims VALUES (?, ?, ?)
      ON CONFLICT DO UPDATE SET what = excluded.what, at = excluded.at WHERE what != excluded.what`;
    return store.run(sql, sessionId, what, Date.now()) === 1;
  });
}
