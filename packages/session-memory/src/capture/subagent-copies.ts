// A subagent's actions may be read twice: from its own transcript, and from copies in its parent's. Both are stored in
// the subagent's stream, mostly at the same positions. A copy stays only until the subagent's own record is read.

import type { TranscriptBatch, TranscriptEntry } from "@lorepin/clients";
import { READER_VERSION } from "@lorepin/clients/internal";
import type { Store } from "@lorepin/core-store";

export const IS_SUBAGENT_COPY = "data ->> 'subagentFile' NOTNULL";

/** Leaves out the copies up to the last entry that their subagent's own transcript has given. */
export function withoutKnownCopies(
  store: Store,
  sessionId: string,
  entries: TranscriptEntry[],
): TranscriptEntry[] {
  const times = entries.flatMap((it) => (it.subagentFile ? it.at : []));
  if (times.length === 0) return entries;
  const sql = `SELECT stream, max(at) AS at FROM entries
    WHERE session_id = ? AND at >= ? AND stream != '' AND NOT ${IS_SUBAGENT_COPY} GROUP BY stream`;
  const known = store.all<{ stream: string; at: number }>(sql, sessionId, Math.min(...times));
  return entries.filter(
    (entry) => !known.some(({ stream, at }) => stream === entry.subagentFile && entry.at <= at),
  );
}

/** Call it after a batch's entries are saved, so that a copy which one of them has overwritten keeps its id. */
export function removeReplacedCopies(
  store: Store,
  sessionId: string,
  stream: string,
  { times, copyTimes }: TranscriptBatch,
): void {
  const remove = `DELETE FROM entries WHERE session_id = ? AND ${IS_SUBAGENT_COPY}`;
  if (stream !== "" && times.length > 0) {
    const sorted = times.toSorted((a, b) => a - b);
    store.run(
      `${remove} AND stream = ? AND at BETWEEN ? AND ?`,
      sessionId,
      stream,
      sorted[0] ?? 0,
      sorted.at(-1) ?? 0,
    );
  }
  if (copyTimes.length === 0) return;
  const outdated = `reader < ${READER_VERSION} AND at IN (SELECT value FROM json_each(?))`;
  store.run(`${remove} AND ${outdated}`, sessionId, JSON.stringify(copyTimes));
}
