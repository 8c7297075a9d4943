import { EFFECTIVE_TYPE, type EventSource, effectiveType, storedTypes } from "./event-types.ts";
import { redact } from "./redact.ts";
import { coreSchema } from "./schema.ts";
import { conditions, type Store } from "./store.ts";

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
  types?: string[];
  branch?: string | null;
  source?: EventSource;
  notFrom?: EventSource[];
  since?: number;
  limit: number;
  skip?: number;
}

type Row = Omit<ProjectEvent, "at" | "data"> & { at: number; data: string };

const COLUMNS = "id, at, type, message, branch, source, data";
/** Imported events have places below 1, so that nothing takes them for news. */
const POSITION = "SELECT max(0, ifnull(max(seq), 0)) AS seq FROM events";
const wholeSeconds = (at: number): number => Math.floor(at / 1000) * 1000;
const fromRow = (row: Row): ProjectEvent => ({
  ...row,
  type: effectiveType(row.type, row.source),
  at: new Date(row.at).toISOString(),
  data: JSON.parse(row.data),
});

/** The project's append-only activity log. */
export class EventLog {
  readonly #store: Store;

  readonly #chain: string | undefined;

  /** `chain` says how many automations in a row led to this process. Its events carry that, so that a loop can be ended. */
  constructor(store: Store, chain?: string) {
    store.use(coreSchema);
    this.#store = store;
    this.#chain = chain;
  }

  /** Adds an event, with its secrets redacted, and gives it as stored. A known id adds nothing. */
  append(event: NewEvent): ProjectEvent {
    const known = event.id === undefined ? undefined : this.#find(event.id);
    if (known) return known;
    // Git's are found by whoever looks first, and are not that process's doing.
    const chain = this.#chain && event.source !== "git" && { chain: this.#chain };
    const data = Object.entries({ ...event.data, ...chain }).map(([name, value]) => [name, redact(value)]);
    const id = event.id ?? this.#newId();
    this.#store.run(
      `INSERT INTO events (seq, ${COLUMNS}) VALUES ((${POSITION}) + 1, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING`,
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

  /** Those of many events that are not in the log yet. */
  unknown<Event extends { id: string }>(events: Event[]): Event[] {
    const sql = "SELECT id FROM events WHERE id IN (SELECT value FROM json_each(?))";
    const rows = this.#store.all<{ id: string }>(sql, JSON.stringify(events.map(({ id }) => id)));
    const known = new Set(rows.map(({ id }) => id));
    return events.filter(({ id }) => !known.has(id));
  }

  /** Newest first. */
  list({ types = [], branch, source, notFrom, since, limit, skip = 0 }: EventQuery): ProjectEvent[] {
    const stored = storedTypes(types);
    const { sql, values } = conditions({
      "type = ?": stored.length === 1 ? stored[0] : undefined,
      // The plus keeps SQLite on an index that is in order of time.
      "+type IN (SELECT value FROM json_each(?))": stored.length > 1 ? JSON.stringify(stored) : undefined,
      [`${EFFECTIVE_TYPE} IN (SELECT value FROM json_each(?))`]: types[0] && JSON.stringify(types),
      "branch IS ?": branch,
      "source = ?": source,
      "source NOT IN (SELECT value FROM json_each(?))": notFrom && JSON.stringify(notFrom),
      "at >= ?": since && wholeSeconds(since),
    });
    const query = `SELECT ${COLUMNS} FROM events WHERE ${sql} ORDER BY at DESC, seq DESC LIMIT ? OFFSET ?`;
    return this.#store.all<Row>(query, ...values, limit, skip).map(fromRow);
  }

  /** The place of the newest event, in the order that they were written in. */
  position(): number {
    return this.#store.get<{ seq: number | null }>(POSITION)?.seq ?? 0;
  }

  /** Those written after a place, each with its own, oldest first. */
  after(position: number, { types = [], since = 0, limit }: EventQuery): (ProjectEvent & { seq: number })[] {
    const sql = `SELECT seq, ${COLUMNS} FROM events WHERE seq > ?1 AND +at >= ?2
      AND (?3 = '[]' OR ${EFFECTIVE_TYPE} IN (SELECT value FROM json_each(?3))) ORDER BY seq LIMIT ?4`;
    const rows = this.#store.all<Row & { seq: number }>(
      sql,
      position,
      wholeSeconds(since),
      JSON.stringify(types),
      limit,
    );
    return rows.map((row) => ({ ...fromRow(row), seq: row.seq }));
  }

  /** For forgetting, the one exception to appending: removes those of a source whose data has that value. */
  erase(source: EventSource, field: string, value: string): void {
    this.#store.run("DELETE FROM events WHERE source = ? AND data ->> ? = ?", source, field, value);
  }

  /** Takes forgotten words out of messages and of `data.result`. Git's own words are left alone. */
  scrub(without: (text: string) => string): void {
    type Said = { seq: number; message: string; result: string | null };
    const changed: Said[] = [];
    const select = "SELECT seq, message, data ->> 'result' AS result FROM events WHERE source != 'git'";
    this.#store.each<Said>(select, [], (was) => {
      const now = { seq: was.seq, message: without(was.message), result: was.result && without(was.result) };
      if (now.message !== was.message || now.result !== was.result) changed.push(now);
    });
    const update = "UPDATE events SET message = ?, data = json_replace(data, '$.result', ?) WHERE seq = ?";
    for (const { seq, message, result } of changed) this.#store.run(update, message, result, seq);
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
