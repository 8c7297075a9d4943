// Nothing that is stored can have happened in the future. Times that say so come from a clock that ran ahead, and are
// moved into the past for good, so that the code which orders or compares times need not know about clocks.
import type { Schema } from "../store/schema-types.ts";
import type { Store } from "../store/store.ts";
import { planCorrection } from "./plan.ts";
import { findCells, rewriteCells } from "./times.ts";

/** How far ahead a time may be without being wrong: a container's, a host's and a file server's clocks differ. */
export const CLOCK_SLACK_MS = 60_000;

/** A clock that shows a date before this code was written has been reset, so the stored times are right. */
const EARLIEST_POSSIBLE_NOW = Date.UTC(2026, 0);

/** `corrected_times` has what each wrong time became, for the rows that have to keep the wrong one. */
export const clockSchema: Schema = {
  owner: "clock",
  migrations: ["CREATE TABLE corrected_times (stamp INTEGER PRIMARY KEY, at INTEGER NOT NULL) STRICT;"],
};

/** What a time has been corrected to, or else that time. */
export function correctedTime(store: Store, stamp: number): number {
  store.use(clockSchema);
  return store.get<{ at: number }>("SELECT at FROM corrected_times WHERE stamp = ?", stamp)?.at ?? stamp;
}

/** Records what wrong times were corrected to. A time's first correction is never replaced. */
export function saveCorrections(store: Store, plan: Iterable<[stamp: number, at: number]>): void {
  store.use(clockSchema);
  for (const [stamp, at] of plan) store.run("INSERT OR IGNORE INTO corrected_times VALUES (?, ?)", stamp, at);
}

/**
 * Corrects the store's future times, if it has any; if not, this costs one query. They are placed after `after`, which
 * is by default the latest time that is right.
 */
export function correctFutureTimes(store: Store, allTimes: Schema["times"][], after?: number): void {
  const times = allTimes.filter((it) => it !== undefined);
  const probes = times.flatMap(({ probes }) => probes.map((sql) => `(${sql}) > ?1`));
  const isAheadOf = (time: number): boolean =>
    store.get(`SELECT 1 WHERE ${probes.join(" OR ")}`, time + CLOCK_SLACK_MS) !== undefined;
  if (Date.now() < EARLIEST_POSSIBLE_NOW || !isAheadOf(Date.now())) return;
  // Of two machines, either may have the wrong clock. A slow one must not change the other's times, and send them back.
  const others = times.flatMap(
    ({ othersNow }) => (othersNow && store.get<{ at: number }>(`SELECT (${othersNow}) AS at`)?.at) || [],
  );
  const latestNow = (): number => Math.max(Date.now(), ...others);
  if (!isAheadOf(latestNow())) return;
  store.use(clockSchema);
  using _writing = store.allowThrowawayWrites();
  store.transaction(() => {
    // Another process may have been quicker.
    const now = latestNow();
    if (!isAheadOf(now)) return;
    const future = new Set<number>();
    let latest = 0;
    const collect = (time: number): boolean => {
      if (time > now) future.add(time);
      else if (time > latest) latest = time;
      return time > now;
    };
    const cells = times.flatMap(({ columns }) => findCells(store, columns, collect));
    for (const { fixed } of times)
      findCells(store, fixed, (time) => time > now && correctedTime(store, time) === time && collect(time));
    const stamps = [...future].sort((a, b) => a - b);
    const plan = planCorrection(stamps, Math.min(after ?? latest, now), now);
    if (plan.size === 0) return;
    for (const sql of times.flatMap(({ before = [] }) => before)) store.run(sql, now);
    rewriteCells(store, cells, plan, now);
    saveCorrections(store, plan);
  });
}
