import type { ExchangeTable, Store, TableRow } from "@lorepin/core-store";

/** Has the session's hand-offs made again, and raises its revision so that recall indexes it again. */
const touchSession = (store: Store, { session_id = null }: TableRow): void =>
  void store.run("UPDATE sessions SET stale = 1, revision = revision + 1 WHERE id = ?", session_id);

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
    after: touchSession,
  },
  {
    name: "handoffs",
    key: ["session_id", "branch"],
    latest: { column: "moment" },
    json: ["checkout", "data"],
    parent: ofSession,
    after: touchSession,
  },
  { name: "fixes", key: ["line", "session_id", "at"], json: ["data"] },
  { name: "narrations", key: ["subject"], json: ["data"] },
  { name: "token_uses", key: ["key"], latest: { column: "output" } },
  { name: "injections", key: ["at", "session_id", "reason", "subject", "characters"], repeats: true },
];
