// Which of the store's tables are the user's data, and how two versions of each row are settled.
import type { Store } from "@lorepin/core-store";
import { type Row, type Table, VERSIONS } from "@lorepin/core-store/exchange";
import { NoteStore } from "@lorepin/session-memory/notes";
import { FIELD_RULES } from "./field-rules.ts";

const latest = "changes";

/** Below all others, where no automation takes them for news. */
function eventPlaces(store: Store, count: number): () => Row {
  let seq =
    (store.get<{ seq: number }>("SELECT min(0, ifnull(min(seq), 0)) AS seq FROM events")?.seq ?? 0) - count;
  return () => ({ seq: seq++ });
}

/** So that recall reads it again. */
const touchSession = (store: Store, { session_id = null }: Row): void =>
  void store.run("UPDATE sessions SET revision = revision + 1 WHERE id = ?", session_id);

const ofSession = { column: "session_id", table: "sessions" };

export const FORGOTTEN: Table = { name: "forgotten", key: ["kind", "key"], latest };

const ROW_RULES: Table[] = [
  VERSIONS,
  FORGOTTEN,
  { name: "events", key: ["id"], latest, local: ["seq"], json: ["data"], arriving: eventPlaces },
  { name: "todos", key: ["id"], latest, local: ["seq"], json: ["tags"] },
  { name: "branch_texts", key: ["branch", "kind"], latest },
  { name: "profile", key: ["field"], latest, json: ["value"] },
  { name: "pauses", key: ["started_at"], latest, optional: ["reason"] },
  { name: "paused_times", key: ["at"] },
  { name: "corrected_times", key: ["stamp"] },
  { name: "git_origins", key: ["branch"], latest: { column: "at" } },
  { name: "source_todos", key: ["branch"], latest: { column: "at" }, json: ["todos"] },
  {
    name: "notes",
    key: ["id", "scope"],
    latest,
    local: ["seq"],
    json: ["data"],
    // The others are copies of the team's files, which git brings.
    where: "scope = '*'",
    after: (store, { data }) => void new NoteStore(store, "").saveOwn(JSON.parse(String(data))),
  },
  { name: "imported", key: ["id"] },
  { name: "wordings", key: ["note_id", "key"] },
  { name: "records", key: ["id"], latest, json: ["session", "data"] },
  { name: "sessions", key: ["id"], latest: { column: "seen_at" }, local: ["pid", "stale", "revision"] },
  {
    name: "entries",
    key: ["session_id", "at", "stream", "n"],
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
  { name: "summaries", key: ["hash"], latest, json: ["points"] },
  { name: "served_outlines", key: ["at", "reader", "path", "characters"], repeats: true },
  { name: "dispatches", key: ["id"], latest, local: ["seq"], json: ["details"] },
  {
    name: "dispatch_runs",
    key: ["id"],
    latest,
    local: ["runner"],
    json: ["report"],
    parent: { column: "dispatch", table: "dispatches" },
  },
  {
    name: "dispatch_steps",
    key: ["run", "at", "kind", "tool"],
    repeats: true,
    local: ["seq"],
    parent: { column: "run", table: "dispatch_runs" },
  },
  { name: "protocols", key: ["id"], latest },
  { name: "protocol_scopes", key: ["protocol", "task_type", "pair"], latest },
  { name: "protocol_uses", key: ["protocol", "run"] },
  { name: "ablations", key: ["id"], latest },
  { name: "ablation_trials", key: ["ablation", "key"], latest, json: ["data"] },
  {
    name: "automation_runs",
    key: ["action", "ended_at", "automation"],
    repeats: true,
    local: ["id"],
    json: ["event"],
    where: "ended_at NOTNULL",
  },
];

export const TABLES: Table[] = ROW_RULES.map((table) =>
  table.name in FIELD_RULES ? { ...table, byField: FIELD_RULES[table.name] } : table,
);
