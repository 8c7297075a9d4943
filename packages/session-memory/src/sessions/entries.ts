import type { TranscriptCursor, TranscriptEntry } from "@lorepin/clients";
import type { OpenCall } from "@lorepin/clients/internal";
import { checkOf, parseShellSteps } from "@lorepin/clients/internal";
import type { Store } from "@lorepin/core-store";
import { clockSchema } from "@lorepin/core-store/internal";
import { isOwnCall, OwnTurnFilter } from "./own-turns.ts";
import type { TranscriptRow } from "./registry.ts";

/** Replies and commands are most of a session, and only the last few thousand matter for where it stopped. */
const RECENT_ENTRIES = 3000;

/**
 * Entries with their true times. Those written after the clock was put back share the last wrong time, and have their
 * own in `stampedAt`. The running maximum keeps each file's order whatever the times say.
 */
const CORRECTED = `SELECT id, stream, n, kind, data, entries.at AS stamp, max(
    iif(stamp ISNULL, entries.at, coalesce(data ->> 'stampedAt', corrected_times.at))
  ) OVER (PARTITION BY stream ORDER BY entries.at, n) AS at
  FROM entries LEFT JOIN corrected_times ON stamp = entries.at`;

function hasCorrectedTimes(store: Store, sessionId: string): boolean {
  store.use(clockSchema);
  const sql = `SELECT 1 FROM entries JOIN corrected_times ON stamp = entries.at WHERE session_id = ?
    AND entries.at BETWEEN (SELECT min(stamp) FROM corrected_times) AND (SELECT max(stamp) FROM corrected_times)`;
  return store.get(sql, sessionId) !== undefined;
}

/** Visits those of a session's entries that match the SQL `where`, in their true order and with their true times. */
export function eachEntryWhere(
  store: Store,
  sessionId: string,
  where: string,
  visit: (entry: TranscriptEntry, id: number) => void,
): void {
  const filter = `WHERE session_id = ? AND (${where})`;
  const isCorrected = hasCorrectedTimes(store, sessionId);
  // Without corrections an index has the order, and a long session need not be sorted.
  const sql = isCorrected
    ? `SELECT id, at, n, kind, data FROM (${CORRECTED} ${filter}) ORDER BY at, stamp, stream, n`
    : `SELECT id, at, n, kind, data FROM entries ${filter} ORDER BY at, stream, n`;
  let previous = 0;
  type EntryRow = { id: number; at: number; n: number; kind: string; data: string };
  store.each<EntryRow>(sql, [sessionId], ({ id, at, n, kind, data }) => {
    // Hand-offs tell by time whether a check ran after an edit, so corrected times must differ.
    previous = isCorrected ? Math.max(at, previous + 1) : at;
    visit({ ...JSON.parse(data), at: previous, n, kind }, id);
  });
}

/** Visits a session's entries in order, its subagents' among them. */
export function eachEntry(store: Store, sessionId: string, visit: (entry: TranscriptEntry) => void): void {
  const sql = "SELECT at FROM entries WHERE session_id = ? ORDER BY at DESC LIMIT 1 OFFSET ?";
  const recent = store.get<{ at: number }>(sql, sessionId, RECENT_ENTRIES)?.at ?? 0;
  const turns = new OwnTurnFilter(visit);
  const where = `entries.at >= ${recent} OR kind NOT IN ('reply', 'command')`;
  eachEntryWhere(store, sessionId, where, (entry) => turns.add(entry));
  turns.flush();
}

/** A background server is meant to keep running, but a background check still has a result to come. */
const isAwaited = ({ process, command = "" }: OpenCall): boolean =>
  process === undefined || parseShellSteps(command, "").some(checkOf);

/** The commands and edits that the main conversation had started when its transcript ended. */
export function unfinishedCalls(files: TranscriptRow[], root = ""): string[] {
  const cursors: TranscriptCursor[] = files.flatMap(({ stream, cursor }) =>
    stream === "" && cursor ? JSON.parse(cursor) : [],
  );
  // Claude Code moves a transcript when it enters a worktree, which leaves an older cursor behind.
  const latest = cursors.sort((a, b) => a.state.at - b.state.at).at(-1);
  const describe = ({ command, tool, facts = [] }: OpenCall): string | string[] =>
    command ?? facts.flatMap((fact) => (fact.kind === "edit" ? `${tool} ${fact.path}` : []));
  const calls = latest?.state.calls.filter((call) => isOwnCall(call, latest.state.startedIn, root)) ?? [];
  return calls.filter(isAwaited).flatMap(describe).slice(-3);
}
