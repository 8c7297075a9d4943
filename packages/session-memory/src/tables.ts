import { READER_VERSION } from "@lorepin/clients/internal";
import type { ExchangeTable, Store, TableRow } from "@lorepin/core-store";

/** Has the session's hand-offs made again, and raises its revision so that recall indexes it again. */
const touchSession = (store: Store, { session_id = null }: TableRow): void =>
  void store.run("UPDATE sessions SET stale = 1, revision = revision + 1 WHERE id = ?", session_id);

/** Has the session's transcripts read from their start, which replaces what an earlier version made of them. */
function readAgain(store: Store, { session_id = null }: TableRow): void {
  const sql = `UPDATE transcripts SET stamp = NULL, cursor = json_remove(cursor, '$.version')
    WHERE session_id = ? AND cursor ->> 'version' NOTNULL`;
  if (store.run(sql, session_id) > 0) store.run("UPDATE sessions SET reader = 0 WHERE id = ?", session_id);
}

const ofSession = { column: "session_id", table: "sessions" };

export const tables: ExchangeTable[] = [
  { name: "records", label: "Session records", key: ["id"], latest: "changes", json: ["session", "data"] },
  {
    name: "sessions",
    label: "Conversations",
    key: ["id"],
    latest: { column: "seen_at" },
    local: ["pid", "stale", "revision", "reader"],
  },
  {
    name: "entries",
    label: "Steps of conversations",
    key: ["session_id", "at", "stream", "n"],
    latest: { column: "reader" },
    local: ["id"],
    json: ["data"],
    parent: ofSession,
    // Some clients write a transcript anew, and the store that reads it then changes or deletes entries.
    remote: { hasOneWriter: true },
    after(store, row) {
      touchSession(store, row);
      if (Number(row.reader ?? 0) < READER_VERSION) readAgain(store, row);
    },
  },
  {
    name: "handoffs",
    key: ["session_id", "branch"],
    latest: { column: "moment" },
    derived: ["data"],
    optional: ["checkout"],
    local: ["is_finished"],
    json: ["checkout", "data"],
    parent: ofSession,
    after: touchSession,
  },
  {
    name: "uncommitted_work",
    key: ["session_id", "branch"],
    latest: { column: "at" },
    parent: ofSession,
    after: touchSession,
  },
  { name: "dropped_work", key: ["session_id"], latest: { column: "at" }, parent: ofSession },
  { name: "fixes", key: ["line", "session_id", "at"], json: ["data"], parent: ofSession },
  { name: "narrations", key: ["subject"], json: ["data"] },
  // A row does not say which version gave it its key, and the same reply may be stored under another.
  {
    name: "token_uses",
    key: ["key"],
    latest: { column: "output" },
    parent: ofSession,
    after: readAgain,
    remote: { hasOneWriter: true },
  },
  { name: "injections", key: ["at", "session_id", "reason", "subject", "characters"], repeats: true },
];
