// Pauses are kept after they end: transcripts and the reflog still hold that time, and are read again later.
import { LorepinError } from "../errors.ts";
import { redact } from "../redact.ts";
import { coreSchema } from "../schema.ts";
import type { Store } from "../store.ts";
import { localTime, oneLine } from "../text.ts";

export interface Pause {
  from: number;
  /** Null while it lasts. */
  to: number | null;
  reason: string | null;
}

/** Oldest first. */
export function pausesOf(store: Store): Pause[] {
  store.use(coreSchema);
  return store.all(`SELECT started_at AS "from", ended_at AS "to", reason FROM pauses ORDER BY started_at`);
}

export const currentPause = (store: Store): Pause | undefined =>
  pausesOf(store).find(({ to }) => to === null);

/** Whether a moment may lie in a pause. `precision` is how much later than `at` it could have been. */
export const isPausedAt = (pauses: Pause[], at: number, precision = 0): boolean =>
  pauses.some(({ from, to }) => at + precision >= from && (to === null || at < to));

/** False if the project is paused already. */
export function startPause(store: Store, reason?: string): boolean {
  return store.transaction(() => {
    if (currentPause(store)) return false;
    store.run("INSERT INTO pauses VALUES (?, NULL, ?)", Date.now(), reason ? redact(reason) : null);
    return true;
  });
}

/**
 * Git dates its work in whole seconds, so a pause lasts until the next one begins. Then what git did just before
 * and just after can be told apart. False if the project was not paused.
 */
export async function endPause(store: Store): Promise<boolean> {
  if (!currentPause(store)) return false;
  const to = Math.floor(Date.now() / 1000) * 1000 + 1000;
  while (Date.now() < to) await new Promise((resolve) => setTimeout(resolve, to - Date.now()));
  return store.run("UPDATE pauses SET ended_at = ? WHERE ended_at IS NULL", to) > 0;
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
