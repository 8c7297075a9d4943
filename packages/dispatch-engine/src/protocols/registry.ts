import { hash } from "node:crypto";
import { redact, refusal, type SqlValue, type Store } from "@lorepin/core-store";
import { onlyMatch } from "@lorepin/core-store/internal";
import { pairOf, type TaskSpec, type TaskType } from "../queue/task.ts";
import { dispatchSchema } from "../schema.ts";

/** More protocols than this would crowd out the task. */
const MAX_IN_PROMPT = 5;
const ANY = "";

/** Which tasks a protocol is for. A null field matches any task. */
export interface ProtocolScope {
  type: TaskType | null;
  pair: string | null;
}

/** A reusable instruction text, which joins the prompts of the tasks in its scopes. */
export interface Protocol {
  /** The SHA-256 of its text. */
  id: string;
  text: string;
  scopes: ProtocolScope[];
  uses: number;
  lastUsedAt: string | null;
  createdAt: string;
  deprecated: boolean;
  supersededBy: string | null;
}

type ProtocolRow = Pick<Protocol, "id" | "text" | "uses" | "supersededBy"> & {
  created: number;
  used: number | null;
  deprecated: number;
};

const IN_SCOPE = `id IN (SELECT protocol FROM protocol_scopes
  WHERE (?1 ISNULL OR task_type IN (?1, '')) AND (?2 ISNULL OR pair IN (?2, '')))`;

/** Stores protocols, which are reusable instructions for tasks. Equal texts are one protocol. */
export class Protocols {
  readonly #store: Store;

  constructor(store: Store) {
    store.use(dispatchSchema);
    this.#store = store;
  }

  /** A known text gains the scope. A deprecated one is restored, with this scope alone. */
  register(given: string, { type, pair }: ProtocolScope): Protocol & { isNew: boolean } {
    const text = redact(given).replace(/\r\n?/g, "\n").trim();
    const id = hash("sha256", text);
    return this.#store.transaction(() => {
      const sql = "INSERT OR IGNORE INTO protocols (id, text, created_at) VALUES (?, ?, ?)";
      const isNew = this.#store.run(sql, id, text, Date.now()) === 1;
      const revive =
        "UPDATE protocols SET deprecated_at = NULL, superseded_by = NULL WHERE id = ? AND deprecated_at NOTNULL";
      if (this.#store.run(revive, id) === 1)
        this.#store.run("DELETE FROM protocol_scopes WHERE protocol = ?", id);
      this.#store.run("INSERT OR IGNORE INTO protocol_scopes VALUES (?, ?, ?)", id, type ?? ANY, pair ?? ANY);
      return { ...this.find(id), isNew };
    });
  }

  /** Finds it by its id or by a unique prefix of that. Throws if there is no such match. */
  find(given: string): Protocol {
    const matches = this.#select("id >= ?1 AND id < ?1 || 'g' LIMIT 6", given.toLowerCase());
    return onlyMatch(matches, { given, noun: "protocol", list: "protocol" });
  }

  /** Returns the protocols that apply to such tasks, most used first. */
  search({ type, pair }: Partial<ProtocolScope>, withDeprecated = false): Protocol[] {
    const rest = `${IN_SCOPE} AND (?3 OR deprecated_at ISNULL) ORDER BY uses DESC, created_at DESC`;
    return this.#select(rest, type ?? null, pair ?? null, Number(withDeprecated));
  }

  /** Deprecates a protocol. Its successor, if it has one, takes over its scopes. */
  deprecate(given: string, successor?: string): Protocol {
    return this.#store.transaction(() => {
      const [{ id }, next] = [this.find(given), successor ? this.find(successor) : undefined];
      if (next && (next.deprecated || next.id === id))
        throw refusal(
          "A protocol can only be superseded by another that is in use.",
          "Register the new text first.",
        );
      const sql = "UPDATE protocols SET deprecated_at = ?, superseded_by = ? WHERE id = ?";
      this.#store.run(sql, Date.now(), next?.id ?? null, id);
      const inherit =
        "INSERT OR IGNORE INTO protocol_scopes SELECT ?, task_type, pair FROM protocol_scopes WHERE protocol = ?";
      if (next) this.#store.run(inherit, next.id, id);
      return this.find(id);
    });
  }

  /** Returns the protocol that the task names, or else the newest that match. The order is stable, for the prompt cache. */
  forTask(task: TaskSpec): Protocol[] {
    if (task.protocol) return this.#current(this.find(task.protocol));
    const rest = `${IN_SCOPE} AND deprecated_at ISNULL ORDER BY rowid DESC LIMIT ${MAX_IN_PROMPT}`;
    return this.#select(rest, task.type, pairOf(task)).reverse();
  }

  countUse(ids: string[], run: string): void {
    for (const id of ids)
      this.#store.run("INSERT OR IGNORE INTO protocol_uses VALUES (?, ?, ?)", id, run, Date.now());
  }

  #current(protocol: Protocol): Protocol[] {
    if (!protocol.deprecated) return [protocol];
    return protocol.supersededBy ? this.#current(this.find(protocol.supersededBy)) : [];
  }

  #select(rest: string, ...values: SqlValue[]): Protocol[] {
    const sql = `SELECT id, text, created_at AS created, deprecated_at NOTNULL AS deprecated, superseded_by AS supersededBy,
      (SELECT count(*) FROM protocol_uses WHERE protocol = id) AS uses,
      (SELECT max(at) FROM protocol_uses WHERE protocol = id) AS used FROM protocols WHERE ${rest}`;
    const scopes =
      "SELECT nullif(task_type, '') AS type, nullif(pair, '') AS pair FROM protocol_scopes WHERE protocol = ?";
    return this.#store.all<ProtocolRow>(sql, ...values).map(({ created, used, deprecated, ...row }) => ({
      ...row,
      scopes: this.#store.all<ProtocolScope>(scopes, row.id),
      createdAt: new Date(created).toISOString(),
      lastUsedAt: used === null ? null : new Date(used).toISOString(),
      deprecated: deprecated === 1,
    }));
  }
}
