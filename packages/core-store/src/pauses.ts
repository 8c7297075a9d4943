// Pauses are kept after they end: transcripts and the reflog still hold that time, and are read again later.
//
// A pause is an interval on the clock, and the clock may have been wrong. So the exact times of all that was written
// during it are kept too, in `paused_times`, and those still hold when the interval turns out to be wrong.
import { CLOCK_SLACK_MS } from "./clock/correct.ts";
import { earliestTrueTime } from "./clock/plan.ts";
import { LorepinError } from "./errors.ts";
import { coreSchema } from "./schema.ts";
import { redact } from "./secrets/redact.ts";
import type { Store } from "./store/store.ts";
import { localTime, oneLine } from "./text.ts";

const COLUMNS = `started_at AS "from", ended_at AS "to", reason`;
const ADD_TIMES = "INSERT OR IGNORE INTO paused_times SELECT value FROM json_each(?)";

/** A period in which Lorepin records nothing. */
export interface Pause {
  from: number;
  /** Null while it lasts. */
  to: number | null;
  reason: string | null;
}

/**
 * An ended pause only reaches into the future if the clock was put back, and it would then hide new work. So its
 * interval is dropped, and its `paused_times` apply. A pause without those is kept, since the clock may be behind now.
 */
function correctPauses(store: Store, now: number): void {
  const sql = `UPDATE pauses SET ended_at = started_at
    WHERE ended_at > max(started_at, ?) AND started_at IN (SELECT at FROM paused_times)`;
  using _writing = store.allowThrowawayWrites();
  store.run(sql, now + CLOCK_SLACK_MS);
}

/** All pauses, oldest first. A pause whose interval was wrong is left out. */
export function pausesOf(store: Store): Pause[] {
  store.use(coreSchema);
  const sql = `SELECT ${COLUMNS} FROM pauses WHERE ended_at ISNULL OR ended_at > started_at ORDER BY 1`;
  const [pauses, now] = [store.all<Pause>(sql), Date.now()];
  if (!pauses.some(({ to }) => to !== null && to > now + CLOCK_SLACK_MS)) return pauses;
  correctPauses(store, now);
  return store.all(sql);
}

/** The pause that has not ended, if there is one. */
export const currentPause = (store: Store): Pause | undefined =>
  pausesOf(store).find(({ to }) => to === null);

/** Whether a moment may lie in a pause. `precision` is how much later than `at` it could have been. */
export const isPausedAt = (pauses: Pause[], at: number, precision = 0): boolean =>
  pauses.some(({ from, to }) => at + precision >= from && (to === null || at < to));

/**
 * Returns a function that tells whether a record or a commit with that time was made during a pause. If times are
 * rounded down by up to `roundingMs`, one that near to a pause's end may be from after it, so only `paused_times` decide.
 */
export function madeWhilePaused(store: Store, roundingMs = 0): (at: number, precision?: number) => boolean {
  const now = Date.now();
  // An open pause that starts in the future was dated by a fast clock.
  const pauses = pausesOf(store).map((it) =>
    it.to === null && it.from > now
      ? { ...it, from: earliestTrueTime(it.from, now) }
      : { ...it, to: it.to && it.to - roundingMs },
  );
  const hasTimes = store.get("SELECT 1 FROM paused_times") !== undefined;
  return (at, precision) =>
    isPausedAt(pauses, at, precision) ||
    (hasTimes && store.get("SELECT 1 FROM paused_times WHERE at = ?", at) !== undefined);
}

/** Has the records with these times count as made during a pause. */
export const addPausedTimes = (store: Store, times: Iterable<number>): void =>
  void store.run(ADD_TIMES, JSON.stringify([...times]));

/** Starts a pause. Returns false if the project is paused already. */
export function startPause(store: Store, reason?: string): boolean {
  return store.transaction(() => {
    if (currentPause(store)) return false;
    store.run("INSERT INTO pauses VALUES (?, NULL, ?)", Date.now(), reason ? redact(reason) : null);
    return true;
  });
}

/**
 * Ends the pause. `times` are the timestamps of all that was written during it. Git dates its work in whole seconds, so
 * this waits for the next second; git's work just before and just after the end can then be told apart.
 */
export async function endPause(store: Store, times: Iterable<number>): Promise<void> {
  const to = Math.floor(Date.now() / 1000) * 1000 + 1000;
  while (Date.now() < to) await new Promise((resolve) => setTimeout(resolve, to - Date.now()));
  store.transaction(() => {
    // The pause's own start is added as a sign that its times were collected.
    store.run("INSERT OR IGNORE INTO paused_times SELECT started_at FROM pauses WHERE ended_at ISNULL");
    addPausedTimes(store, times);
    store.run("UPDATE pauses SET ended_at = max(started_at, ?) WHERE ended_at ISNULL", to);
  });
}

/** Copies pauses without their reasons. If both stores have an end for a pause, the earlier one wins. */
export function copyPauses(from: Store, into: Store): void {
  const upsert = `INSERT INTO pauses VALUES (?, ?, NULL) ON CONFLICT DO UPDATE SET ended_at = excluded.ended_at
    WHERE excluded.ended_at < ifnull(ended_at, excluded.ended_at + 1)`;
  into.transaction(() => {
    for (const pause of from.all<Pause>(`SELECT ${COLUMNS} FROM pauses`))
      into.run(upsert, pause.from, pause.to);
    const { times } = from.get("SELECT json_group_array(at) AS times FROM paused_times") as { times: string };
    into.run(ADD_TIMES, times);
  });
}

/** Such as "paused since 2026-12-28 17:02 (client work)". */
export const describePause = ({ from, reason }: Pause): string =>
  `paused since ${localTime(from)}${reason ? ` (${oneLine(reason)})` : ""}`;

export function refuseIfPaused(store: Store): void {
  const pause = currentPause(store);
  if (!pause) return;
  throw new LorepinError("PAUSED", `Lorepin has been ${describePause(pause)}, so nothing was changed.`, {
    hint: "Run `lorepin resume` to record again.",
  });
}
