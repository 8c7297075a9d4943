// What waits to be shared, and what came back. Nothing here reaches a network.

import { randomBytes } from "node:crypto";
import type { Schema, Store } from "@lorepin/core-store";
import { DAY_MS } from "@lorepin/core-store/internal";
import type { Observation, ObservationBatch, Thresholds } from "./wire.ts";

/** After that a collector would have dropped it too. */
const KEPT_MS = 30 * DAY_MS;
const MAX_WAITING = 1000;
const RETRY_MS = 3_600_000;

const sharingSchema: Schema = {
  owner: "sharing",
  migrations: [
    `CREATE TABLE outbox (seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, at INTEGER NOT NULL, data TEXT NOT NULL) STRICT;
     CREATE TABLE sharing (name TEXT PRIMARY KEY, at INTEGER NOT NULL, value TEXT NOT NULL) STRICT;`,
  ],
};

interface Kept {
  installation: string;
  sent: ObservationBatch;
  endpoint: string;
  thresholds: Thresholds;
  /** Of the last exchange with the collector. */
  fault: string | null;
}

/** The clock may have been put back. */
const ageOf = ({ at }: { at: number }): number => Math.abs(Date.now() - at);

export const randomId = (): string => randomBytes(16).toString("hex");

export class Outbox {
  readonly #store: Store;

  constructor(store: Store) {
    store.use(sharingSchema);
    this.#store = store;
  }

  add(observations: Observation[]): void {
    this.#store.transaction(() => {
      for (const it of observations)
        this.#store.run(
          "INSERT INTO outbox (id, at, data) VALUES (?, ?, ?)",
          it.id,
          Date.now(),
          JSON.stringify(it),
        );
      const sql = "DELETE FROM outbox WHERE at < ? OR seq <= (SELECT max(seq) FROM outbox) - ?";
      this.#store.run(sql, Date.now() - KEPT_MS, MAX_WAITING);
    });
  }

  /** Oldest first. */
  waiting(): Observation[] {
    const sql = "SELECT data FROM outbox WHERE at >= ? ORDER BY seq";
    return this.#store.all<{ data: string }>(sql, Date.now() - KEPT_MS).map(({ data }) => JSON.parse(data));
  }

  remove(observations: Observation[]): void {
    const ids = JSON.stringify(observations.map(({ id }) => id));
    this.#store.run("DELETE FROM outbox WHERE id IN (SELECT value FROM json_each(?))", ids);
  }

  /** Made at its first use, from nothing that belongs to the user or the machine. */
  installation(): string {
    return this.#store.transaction(() => {
      const id = this.read("installation")?.value ?? randomId();
      if (!this.read("installation")) this.keep("installation", id);
      return id;
    });
  }

  /** What was kept for one collector, the installation's id too, is nothing for another. */
  address(endpoint: string): void {
    if (this.read("endpoint")?.value === endpoint) return;
    this.#store.transaction(() => {
      this.clear();
      this.keep("endpoint", endpoint);
    });
  }

  /** Unless they are too old to go by. */
  thresholds(): { at: number; value: Thresholds } | undefined {
    const kept = this.read("thresholds");
    return kept && ageOf(kept) < KEPT_MS ? kept : undefined;
  }

  areThresholdsDue(): boolean {
    return ageOf(this.thresholds() ?? { at: 0 }) >= DAY_MS;
  }

  /** Whether there is anything to send or fetch. After a failure the collector is left alone for a while. */
  isDue(): boolean {
    const fault = this.read("fault");
    if (fault?.value && ageOf(fault) < RETRY_MS) return false;
    return this.areThresholdsDue() || this.waiting().length > 0;
  }

  read<Name extends keyof Kept>(name: Name): { at: number; value: Kept[Name] } | undefined {
    const row = this.#store.get<{ at: number; value: string }>(
      "SELECT at, value FROM sharing WHERE name = ?",
      name,
    );
    return row && { at: row.at, value: JSON.parse(row.value) };
  }

  keep<Name extends keyof Kept>(name: Name, value: Kept[Name]): void {
    this.#store.run(
      "INSERT OR REPLACE INTO sharing VALUES (?, ?, ?)",
      name,
      Date.now(),
      JSON.stringify(value),
    );
  }

  /** The id goes too, so that what is shared later cannot be tied to what was shared before. */
  clear(): void {
    this.#store.transaction(() => {
      for (const table of ["outbox", "sharing"]) this.#store.run(`DELETE FROM ${table}`);
    });
  }
}
