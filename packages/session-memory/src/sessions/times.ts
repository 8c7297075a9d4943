// Corrects the times of a conversation that was recorded while the clock ran ahead.
import type { Store } from "@lorepin/core-store";
import { CLOCK_SLACK_MS, saveCorrections } from "@lorepin/core-store/internal";
import { type TranscriptRow, writeTimes } from "./registry.ts";

/**
 * No record can be later than the last write to its transcript. If some are, the clock was put back during the
 * conversation, which still shows when those times are no longer in the future. They are moved to just before the
 * first record that the right clock dated.
 */
export function correctByFileTime(store: Store, sessionId: string, files: TranscriptRow[]): void {
  const main = files.filter(({ stream }) => stream === "");
  const writtenAt = Math.floor(Math.max(0, ...writeTimes(main)));
  const now = Date.now();
  if (writtenAt === 0 || writtenAt > now + CLOCK_SLACK_MS) return;
  const last = store.get<{ at: number; resumedAt: number | null }>(
    `SELECT at, min(data ->> 'stampedAt') AS resumedAt FROM entries WHERE session_id = ?1 AND stream = ''
     AND at = (SELECT max(at) FROM entries WHERE session_id = ?1 AND stream = '' AND at > ?2)`,
    sessionId,
    writtenAt + CLOCK_SLACK_MS,
  );
  // A file's time alone proves nothing, since a program that copies it can set any.
  if (!last?.at || (last.resumedAt === null && last.at <= now + CLOCK_SLACK_MS)) return;
  const shift = last.at - Math.min(writtenAt, last.resumedAt ?? writtenAt) + 1;
  const sql = "SELECT DISTINCT at FROM entries WHERE session_id = ? AND at > ? AND at <= ?";
  const wrong = store.all<{ at: number }>(sql, sessionId, writtenAt + CLOCK_SLACK_MS, last.at);
  const corrections = wrong.map(({ at }): [number, number] => [at, at - shift]);
  saveCorrections(store, corrections);
}
