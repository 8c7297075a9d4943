import { coreSchema } from "../schema.ts";
import { redact } from "../secrets/redact.ts";
import { conditions } from "../store/statement.ts";
import type { Store } from "../store/store.ts";
import { EFFECTIVE_TYPE, type EventSource, effectiveType, storedTypes } from "./event-types.ts";

/** One entry of the activity log. */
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

/** An event to append to the log. */
export interface NewEvent extends Pick<ProjectEvent, "type" | "message" | "branch" | "source"> {
  /** For an event that may be found twice, pass an id made from its content, so that it is stored once. */
  id?: string;
  at?: number;
  data?: Record<string, string>;
}

/** Which events to read. */
export interface EventQuery {
  types?: string[];
  branch?: string | null;
  source?: EventSource;
  notFrom?: EventSource[];
  since?: number;
  limit: number;
  skip?: number;
}

type EventRow = Omit<ProjectEvent, "at" | "data"> & { at: number; data: string };

const COLUMNS = "id, at, type, message, branch, source, data";
/** Imported events have positions below 1, so that nothing takes them for new ones. */
const POSITION = "SELECT max(0, ifnull(max(seq), 0)) AS seq FROM events";
/** SQLite makes the id, since loading `node:crypto` would slow the start of every hook. */
const NEW_ID = "SELECT lower(hex(randomblob(10))) AS id";
const wholeSeconds = (at: number): number => Math.floor(at / 1000) * 1000;
const fromRow = (row: EventRow): ProjectEvent => ({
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

  /** Adds an event, with its secrets redacted, and returns it as stored. A known id adds nothing. */
  append(event: NewEvent): ProjectEvent {
    const known = event.id === undefined ? undefined : this.#find(event.id);
    if (known) return known;
    // Git's events are recorded by whichever process looks first, so they are not part of its chain.
    const chain = this.#chain && event.source !== "git" && { chain: this.#chain };
    const data = Object.entries({ ...event.data, ...chain }).map(([name, value]) => [name, redact(value)]);
    const id = event.id ?? (this.#store.get(NEW_ID) as { id: string }).id;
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

  /** Returns the events that are not in the log yet. */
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
    return this.#store.all<EventRow>(query, ...values, limit, skip).map(fromRow);
  }

  /** The position of the event that was written last. */
  position(): number {
    return this.#store.get<{ seq: number | null }>(POSITION)?.seq ?? 0;
  }

  /** The events written after a position, oldest first, each with its own position. */
  after(position: number, { types = [], since = 0, limit }: EventQuery): (ProjectEvent & { seq: number })[] {
    const sql = `SELECT seq, ${COLUMNS} FROM events WHERE seq > ?1 AND +at >= ?2
      AND (?3 = '[]' OR ${EFFECTIVE_TYPE} IN (SELECT value FROM json_each(?3))) ORDER BY seq LIMIT ?4`;
    const values = [position, wholeSeconds(since), JSON.stringify(types), limit];
    return this.#store
      .all<EventRow & { seq: number }>(sql, ...values)
      .map((row) => ({ ...fromRow(row), seq: row.seq }));
  }

  /** Deletes a source's events whose data has that value. Only forgetting may delete events. */
  erase(source: EventSource, field: string, value: string): void {
    this.#store.run("DELETE FROM events WHERE source = ? AND data ->> ? = ?", source, field, value);
  }

  /** Takes forgotten words out of messages and of `data.result`. Git's own words are left alone. */
  scrub(without: (text: string) => string): void {
    type EventText = { seq: number; message: string; result: string | null };
    const changed: EventText[] = [];
    const select = "SELECT seq, message, data ->> 'result' AS result FROM events WHERE source != 'git'";
    this.#store.each<EventText>(select, [], (was) => {
      const now = { seq: was.seq, message: without(was.message), result: was.result && without(was.result) };
      if (now.message !== was.message || now.result !== was.result) changed.push(now);
    });
    const update = "UPDATE events SET message = ?, data = json_replace(data, '$.result', ?) WHERE seq = ?";
    for (const { seq, message, result } of changed) this.#store.run(update, message, result, seq);
  }

  #find(id: string): ProjectEvent | undefined {
    const row = this.#store.get<EventRow>(`SELECT ${COLUMNS} FROM events WHERE id = ?`, id);
    return row && fromRow(row);
  }
}
