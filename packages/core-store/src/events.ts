import { redact } from "./redact.ts";
import type { Schema, SqlValue, Store } from "./store.ts";

export const eventsSchema: Schema = {
  owner: "core-store",
  migrations: [
    `CREATE TABLE events (
       seq INTEGER PRIMARY KEY,
       id TEXT NOT NULL UNIQUE,
       at INTEGER NOT NULL,
       type TEXT NOT NULL,
       message TEXT NOT NULL,
       branch TEXT,
       source TEXT NOT NULL,
       data TEXT NOT NULL
     ) STRICT;
     CREATE INDEX events_by_time ON events (at);
     CREATE INDEX events_by_type ON events (type, at);
     CREATE INDEX events_by_branch ON events (branch, source, at);`,
  ],
};

/** Who wrote an event: the `log` operation, the reflog, or a client's hook. */
export type EventSource = "log" | "git" | "hook";

export interface ProjectEvent {
  id: string;
  /** ISO 8601, in whole seconds as git has them; events of one second keep the order they were written in. */
  at: string;
  type: string;
  message: string;
  branch: string | null;
  source: EventSource;
  data: Record<string, string>;
}

export interface NewEvent extends Pick<ProjectEvent, "type" | "message" | "branch" | "source"> {
  /** Give an event that may be found twice an id made from its content, and it is kept once. */
  id?: string;
  at?: number;
  data?: Record<string, string>;
}

export interface EventQuery {
  type?: string;
  branch?: string | null;
  source?: EventSource;
  since?: number;
  limit: number;
  skip?: number;
}

type Row = Omit<ProjectEvent, "at" | "data"> & { at: number; data: string };

const COLUMNS = "id, at, type, message, branch, source, data";
const wholeSeconds = (at: number): number => Math.floor(at / 1000) * 1000;
const fromRow = (row: Row): ProjectEvent => ({
  ...row,
  at: new Date(row.at).toISOString(),
  data: JSON.parse(row.data),
});

/** The project's append-only activity log. */
export class EventLog {
  readonly #store: Store;

  constructor(store: Store) {
    store.use(eventsSchema);
    this.#store = store;
  }

  /** Adds an event, with its secrets redacted, and gives it as stored. A known id adds nothing. */
  append(event: NewEvent): ProjectEvent {
    const known = event.id === undefined ? undefined : this.#find(event.id);
    if (known) return known;
    const data = Object.entries(event.data ?? {}).map(([name, value]) => [name, redact(value)]);
    const id = event.id ?? this.#newId();
    this.#store.run(
      `INSERT INTO events (${COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING`,
      id,
      wholeSeconds(event.at ?? Date.now()),
      redact(event.type),
      redact(event.message),
      event.branch,
      event.source,
      JSON.stringify(Object.fromEntries(data)),
    );
    return this.#find(id) as ProjectEvent;
  }

  /** Newest first. */
  list({ type, branch, source, since, limit, skip = 0 }: EventQuery): ProjectEvent[] {
    const filters = Object.entries({
      "type = ?": type,
      "branch IS ?": branch,
      "source = ?": source,
      "at >= ?": since && wholeSeconds(since),
    }).filter((filter): filter is [string, SqlValue] => filter[1] !== undefined);
    const where = filters.map(([condition]) => condition).join(" AND ") || "true";
    const sql = `SELECT ${COLUMNS} FROM events WHERE ${where} ORDER BY at DESC, seq DESC LIMIT ? OFFSET ?`;
    return this.#store.all<Row>(sql, ...filters.map(([, value]) => value), limit, skip).map(fromRow);
  }

  /** From SQLite, which is loaded already; `node:crypto` would add to every hook's start. */
  #newId(): string {
    return (this.#store.get("SELECT lower(hex(randomblob(10))) AS id") as { id: string }).id;
  }

  #find(id: string): ProjectEvent | undefined {
    const row = this.#store.get<Row>(`SELECT ${COLUMNS} FROM events WHERE id = ?`, id);
    return row && fromRow(row);
  }
}
