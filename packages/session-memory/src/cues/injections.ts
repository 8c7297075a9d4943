import type { Store } from "@lorepin/core-store";
import { DAY_MS } from "@lorepin/core-store/internal";
import { sessionsSchema } from "../sessions/schema.ts";
import type { Cue, CueReason, CueRecipient } from "./cue.ts";

/** Clients keep a conversation for this long. */
const KEPT_MS = 30 * DAY_MS;
/** Stands in the place of an agent for the user, who forgets nothing at a compaction. */
const USER = "user";

/** A brief or a cue that was put into an agent's context. */
export interface Injection {
  /** ISO 8601. */
  at: string;
  session: string;
  reason: CueReason;
  subject: string;
  characters: number;
}

/** Records what agents were told and why, so that nothing is told twice. */
export class InjectionLog {
  readonly #store: Store;

  constructor(store: Store) {
    store.use(sessionsSchema);
    this.#store = store;
  }

  /** Returns the keys that the recipient has not been told yet. */
  undeliveredKeys({ session, agent }: CueRecipient, keys: string[]): Set<string> {
    const sql = `SELECT value FROM json_each(?)
      WHERE NOT EXISTS (SELECT 1 FROM told WHERE session_id = ? AND agent = ? AND key = value)`;
    return new Set(
      this.#store.all<{ value: string }>(sql, JSON.stringify(keys), session, agent).map((row) => row.value),
    );
  }

  /**
   * Records and returns the cues that are new to the recipient. If two hooks run at once, only one gets each cue. A cue
   * for the user costs the agent nothing, so it is listed with no characters.
   */
  deliver({ session, agent }: CueRecipient, cues: Cue[]): Cue[] {
    const log = "INSERT INTO injections VALUES (?, ?, ?, ?, ?)";
    return this.#store.transaction(() =>
      cues.filter(({ reason, subject, keys, text, isForUser }) => {
        const reader = isForUser ? USER : agent;
        const isNew = keys.length === 0 || this.markDelivered({ session, agent: reader }, keys);
        if (isNew) this.#store.run(log, Date.now(), session, reason, subject, isForUser ? 0 : text.length);
        return isNew;
      }),
    );
  }

  /** Records that the recipient has been told these facts, and returns whether any was new. */
  markDelivered({ session, agent }: CueRecipient, keys: string[]): boolean {
    const sql = "INSERT OR IGNORE INTO told SELECT ?, ?, value FROM json_each(?)";
    return this.#store.run(sql, session, agent, JSON.stringify(keys)) > 0;
  }

  /** When a conversation was last given a brief, or 0. */
  briefedAt(session: string): number {
    const sql =
      "SELECT at FROM injections WHERE session_id = ? AND reason = 'brief' ORDER BY at DESC LIMIT 1";
    return this.#store.get<{ at: number }>(sql, session)?.at ?? 0;
  }

  /** Lets everything be told again, since compaction drops it from the conversation's context. */
  resetDelivered(session: string): void {
    this.#store.run("DELETE FROM told WHERE session_id = ? AND agent = ''", session);
  }

  /** Deletes the rows about conversations that are too old to be resumed. */
  prune(): void {
    const before = Date.now() - KEPT_MS;
    this.#store.run(
      "DELETE FROM told WHERE session_id IN (SELECT id FROM sessions WHERE seen_at < ?)",
      before,
    );
    this.#store.run("DELETE FROM file_edits WHERE at < ?", before);
  }

  eachSince(
    since: number,
    visit: (it: { at: number; reason: CueReason; subject: string; characters: number }) => void,
  ): void {
    this.#store.each("SELECT at, reason, subject, characters FROM injections WHERE at >= ?", [since], visit);
  }

  /** Newest first. */
  list({ limit, skip }: { limit: number; skip: number }): Injection[] {
    const sql = `SELECT at, session_id AS session, reason, subject, characters FROM injections
      ORDER BY at DESC, rowid DESC LIMIT ? OFFSET ?`;
    return this.#store
      .all<Omit<Injection, "at"> & { at: number }>(sql, limit, skip)
      .map((row) => ({ ...row, at: new Date(row.at).toISOString() }));
  }
}
