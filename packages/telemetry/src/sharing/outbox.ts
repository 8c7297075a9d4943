// Stores the observations that wait to be sent, and the collector's answers. Nothing here uses the network.

import { randomBytes } from "node:crypto";
import type { Schema, Store } from "@lorepin/core-store";
import { DAY_MS } from "@lorepin/core-store/internal";
import type { Observation, ObservationBatch, Thresholds } from "./wire.ts";

/** A collector keeps observations no longer than this either. */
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

interface StoredValues {
  installation: string;
  sent: ObservationBatch;
  endpoint: string;
  thresholds: Thresholds;
  /** The error of the last exchange with the collector. */
  fault: string | null;
}

/** The difference is absolute, since the clock may have been put back. */
const ageOf = ({ at }: { at: number }): number => Math.abs(Date.now() - at);

/** 128 random bits in hex, as the id of an observation or an installation. */
export const randomSharingId = (): string => randomBytes(16).toString("hex");

export class Outbox {
  readonly #store: Store;

  constructor(store: Store) {
    store.use(sharingSchema);
    this.#store = store;
  }

  add(observations: Observation[]): void {
    this.#store.transaction(() => {
      const insert = "INSERT INTO outbox (id, at, data) VALUES (?, ?, ?)";
      for (const it of observations) this.#store.run(insert, it.id, Date.now(), JSON.stringify(it));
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

  /** The installation's id. It is random, and is created at its first use. */
  installation(): string {
    return this.#store.transaction(() => {
      const id = this.read("installation")?.value ?? randomSharingId();
      if (!this.read("installation")) this.write("installation", id);
      return id;
    });
  }

  /** Clears the outbox if the collector has changed, so that no data or id meant for one reaches another. */
  useEndpoint(endpoint: string): void {
    if (this.read("endpoint")?.value === endpoint) return;
    this.#store.transaction(() => {
      this.clear();
      this.write("endpoint", endpoint);
    });
  }

  /** The thresholds that were last fetched, unless they have expired. */
  thresholds(): { at: number; value: Thresholds } | undefined {
    const stored = this.read("thresholds");
    return stored && ageOf(stored) < KEPT_MS ? stored : undefined;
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

  read<Name extends keyof StoredValues>(name: Name): { at: number; value: StoredValues[Name] } | undefined {
    const sql = "SELECT at, value FROM sharing WHERE name = ?";
    const row = this.#store.get<{ at: number; value: string }>(sql, name);
    return row && { at: row.at, value: JSON.parse(row.value) };
  }

  write<Name extends keyof StoredValues>(name: Name, value: StoredValues[Name]): void {
    const sql = "INSERT OR REPLACE INTO sharing VALUES (?, ?, ?)";
    this.#store.run(sql, name, Date.now(), JSON.stringify(value));
  }

  /** Also deletes the installation's id, so that later data cannot be linked to earlier data. */
  clear(): void {
    this.#store.transaction(() => {
      for (const table of ["outbox", "sharing"]) this.#store.run(`DELETE FROM ${table}`);
    });
  }
}
