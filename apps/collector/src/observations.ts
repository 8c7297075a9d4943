import type { ObservationBatch } from "@lorepin/telemetry/wire";
import type { Bindings } from "./bindings.ts";

const DAY_MS = 86_400_000;
const KEPT_DAYS = 30;

const daysAgo = (days: number): string => new Date(Date.now() - days * DAY_MS).toISOString().slice(0, 10);

export const oldestKeptDay = (): string => daysAgo(KEPT_DAYS - 1);

/** Stores a whole batch, or nothing if it exceeds a daily limit. One statement decides, so batches cannot race. */
export async function storeBatch(
  env: Bindings,
  { installation, observations }: ObservationBatch,
): Promise<boolean> {
  const fresh = "SELECT value FROM json_each(?1) WHERE value ->> 'id' NOT IN (SELECT id FROM observations)";
  const insert = `WITH fresh AS MATERIALIZED (${fresh}), size AS (SELECT count(*) AS size FROM fresh)
    INSERT OR IGNORE INTO observations SELECT value ->> 'id', ?2, ?3, json_remove(value, '$.id') FROM fresh, size
    WHERE size + ifnull((SELECT count FROM days WHERE day = ?2), 0) <= ?4
      AND size + (SELECT count(*) FROM observations WHERE day = ?2 AND installation = ?3) <= ?5`;
  const limits = [env.MAX_PER_DAY, env.MAX_PER_INSTALLATION_AND_DAY].map(Number);
  const all = JSON.stringify(observations);
  const [, unstored] = await env.DB.batch([
    env.DB.prepare(insert).bind(all, daysAgo(0), installation, ...limits),
    env.DB.prepare(`${fresh} LIMIT 1`).bind(all),
  ]);
  return unstored?.results.length === 0;
}

export async function deleteExpired({ DB }: Bindings): Promise<void> {
  await DB.batch(
    ["observations", "days"].map((table) =>
      DB.prepare(`DELETE FROM ${table} WHERE day < ?`).bind(oldestKeptDay()),
    ),
  );
}

export async function countObservations({ DB }: Bindings): Promise<number> {
  return (
    (await DB.prepare("SELECT total(count) AS n FROM days WHERE day >= ?")
      .bind(oldestKeptDay())
      .first<number>("n")) ?? 0
  );
}
