// The tokens of the coding agents' replies: one row for each, however often transcripts repeat it.

import type { TokenUse } from "@lorepin/clients/internal";
import type { Store } from "@lorepin/core-store";
import { sessionsSchema } from "./schema.ts";

export type StoredTokenUse = TokenUse & { at: number; client: string };

/**
 * Keeps the highest counts and the earliest time: a reply's first blocks lack the count, and a fork's copy is later.
 */
export function saveTokenUse(store: Store, sessionId: string, use: TokenUse & { at: number }): void {
  const { key, at, model, input, output, cacheRead, cacheWrite, hourWrite } = use;
  if (use.formerKey) store.run("DELETE FROM token_uses WHERE key = ?", use.formerKey);
  const sql = `INSERT INTO token_uses VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
    session_id = iif(excluded.at < at, excluded.session_id, session_id), at = min(at, excluded.at),
    model = iif(excluded.at < at OR excluded.output > output, excluded.model, model),
    input = max(input, excluded.input), output = max(output, excluded.output),
    cache_read = max(cache_read, excluded.cache_read), cache_write = max(cache_write, excluded.cache_write),
    hour_write = max(hour_write, excluded.hour_write)`;
  store.run(sql, key, sessionId, at, model, input, output, cacheRead, cacheWrite, hourWrite);
}

/** Visits the token counts of each reply since a time. */
export function eachTokenUse(store: Store, since: number, visit: (use: StoredTokenUse) => void): void {
  store.use(sessionsSchema);
  const sql = `SELECT key, at, client, model, input, output, cache_read AS cacheRead, cache_write AS cacheWrite,
    hour_write AS hourWrite FROM token_uses JOIN sessions ON sessions.id = session_id WHERE at >= ?`;
  store.each(sql, [since], visit);
}
