// The open work that the user has dropped. A drop covers what a conversation had done by then, and nothing later.
import type { Store } from "@lorepin/core-store";
import type { Handoff } from "../handoff/handoff.ts";

export type WorkTimes = Pick<Handoff, "sessionId" | "startedAt" | "workedAt" | "endedAt">;

/** A drop that is taken back keeps its row with a later time, so that importing an older export cannot repeat it. */
export function setDropped(store: Store, work: WorkTimes[], isDropped: boolean): void {
  const sql = `INSERT INTO dropped_work VALUES (?, ?, ?)
    ON CONFLICT DO UPDATE SET at = max(excluded.at, at + 1), is_dropped = excluded.is_dropped`;
  store.transaction(() => {
    for (const it of work) store.run(sql, it.sessionId, Math.max(Date.now(), it.endedAt), Number(isDropped));
  });
}

/** Returns a test of whether work is dropped. A fork starts when its parent did, and shares its drop. */
export function droppedTest(store: Store): (work: WorkTimes) => boolean {
  const drops = store.all<{ id: string; at: number; startedAt: number }>(
    `SELECT session_id AS id, at, started_at AS startedAt
     FROM dropped_work CROSS JOIN handoffs USING (session_id) WHERE is_dropped`,
  );
  return (work) =>
    drops.some(
      ({ id, at, startedAt }) =>
        at >= (work.workedAt ?? work.endedAt) &&
        (id === work.sessionId || (startedAt > 0 && startedAt === work.startedAt)),
    );
}
