// What was put into agents' contexts, and why.

import type { Store } from "@lorepin/core-store";
import { DAY_MS } from "@lorepin/core-store/internal";
import { sessionsSchema } from "../sessions/schema.ts";
import type { Cue, CueRecipient, Reason } from "./cue.ts";

/** As long as a client keeps a conversation. */
const KEPT_MS = 30 * DAY_MS;

export interface Injection {
  /** ISO 8601. */
  at: string;
  session: string;
  reason: Reason;
  subject: string;
  characters: number;
}

export class Injections {
  readonly #store: Store;

  constructor(store: Store) {
    store.use(sessionsSchema);
    this.#store = store;
  }

  untold({ session, agent }: CueRecipient, keys: string[]): Set<string> {
    const sql = `SELECT value FROM json_each(?)
      WHERE NOT EXISTS (SELECT 1 FROM told WHERE session_id = ? AND agent = ? AND key = value)`;
    return new Set(
      this.#store.all<{ value: string }>(sql, JSON.stringify(keys), session, agent).map((row) => row.value),
    );
  }

  /** Records the cues that are news, and gives them. Of two hooks at once, only one gets each. */
  deliver({ session, agent }: CueRecipient, cues: Cue[]): Cue[] {
    const told = "INSERT OR IGNORE INTO told SELECT ?, ?, value FROM json_each(?)";
    return this.#store.transaction(() =>
      cues.filter(({ reason, subject, keys, text }) => {
        if (keys.length > 0 && this.#store.run(told, session, agent, JSON.stringify(keys)) === 0)
          return false;
        return this.#store.run(
          "INSERT INTO injections VALUES (?, ?, ?, ?, ?)",
          Date.now(),
          session,
          reason,
          subject,
          text.length,
        );
      }),
    );
  }

  /** Compaction drops what a conversation was told. */
  startOver(session: string): void {
    this.#store.run("DELETE FROM told WHERE session_id = ? AND agent = ''", session);
  }

  /** Drops what is only of use while a conversation can go on. */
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
    visit: (it: { at: number; reason: Reason; subject: string; characters: number }) => void,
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
