import type { TranscriptCursor, TranscriptEntry } from "@lorepin/clients";
import type { EntryOf, EntryPosition, OpenCall } from "@lorepin/clients/internal";
import { checkOf, parseShellSteps } from "@lorepin/clients/internal";
import type { Store } from "@lorepin/core-store";
import { clockSchema } from "@lorepin/core-store/internal";
import { inheritedParts, isBefore, rewoundIn } from "./links.ts";
import { isOwnCall, OwnTurnFilter } from "./own-turns.ts";
import type { TranscriptRow } from "./registry.ts";

/** Replies and commands are most of a session, and only the last few thousand matter for where it stopped. */
const RECENT_ENTRIES = 3000;

/** Leaves out the rows that hold nothing that was said or done. */
export const HAS_CONTENT = "kind NOT IN ('rewind', 'fork', 'dropped')";
/** The entries that stand for a change in another repository. This must match the condition of the index. */
export const CHANGES_ELSEWHERE = "entries INDEXED BY entries_elsewhere WHERE kind = 'other-repository'";
/** What a rewind takes back. Edits, commands, commits and pull requests really happened, and stay. */
const REWINDABLE = ["prompt", "reply", "plan", "tasks"];

/** A rewound run still outdates the failures before it, but its own may be of code that was taken back with it. */
function withoutFailure(entry: EntryOf<"command">): TranscriptEntry {
  const passedOrUnknown = (outcome: string): "passed" | "unknown" =>
    outcome === "passed" ? outcome : "unknown";
  const evidence = { exitCode: undefined, excerpt: undefined, signature: undefined };
  const checkOutcomes = entry.checkOutcomes?.map(passedOrUnknown);
  return { ...entry, ...evidence, outcome: passedOrUnknown(entry.outcome), checkOutcomes };
}

/**
 * Entries with their true times. Those written after the clock was put back share the last wrong time, and have their
 * own in `stampedAt`. The running maximum keeps each file's order whatever the times say.
 */
const CORRECTED = `SELECT id, stream, n, kind, data, entries.at AS stamp, max(
    iif(stamp ISNULL, entries.at, coalesce(data ->> 'stampedAt', corrected_times.at))
  ) OVER (PARTITION BY stream ORDER BY entries.at, n) AS at
  FROM entries LEFT JOIN corrected_times ON stamp = entries.at`;

export function hasCorrectedTimes(store: Store, sessionId: string): boolean {
  store.use(clockSchema);
  // CROSS JOIN makes SQLite start with the corrections, of which there are usually none.
  const sql = "SELECT 1 FROM corrected_times CROSS JOIN entries ON stamp = entries.at WHERE session_id = ?";
  return store.get(sql, sessionId) !== undefined;
}

/** An entry's key within its session, which is also its place in the order. */
export interface EntryKey {
  at: number;
  stream: string;
  n: number;
}

const START: EntryKey = { at: Number.MIN_SAFE_INTEGER, stream: "", n: 0 };

interface EntryRange {
  /** Only the rewinds up to this time count. */
  asOf?: number;
  after?: EntryKey;
  end?: EntryPosition;
}

/**
 * Visits those of a session's entries that match the SQL `where`, in their true order and with their true times. Of a
 * rewound turn only what really happened is left, and a notice in place of its prompt.
 */
export function eachEntryWhere(
  store: Store,
  sessionId: string,
  where: string,
  visit: (entry: TranscriptEntry, id: number, isRewound: boolean) => void,
  { asOf = Number.MAX_SAFE_INTEGER, after = START, end }: EntryRange = {},
): void {
  const filter = `WHERE session_id = ? AND (entries.at, stream, n) > (?, ?, ?) AND ${HAS_CONTENT} AND (${where})`;
  const isCorrected = hasCorrectedTimes(store, sessionId);
  const isRewound = rewoundIn(store, sessionId, asOf);
  // Without corrections an index has the order, and a long session need not be sorted.
  const sql = isCorrected
    ? `SELECT id, at, stamp, n, kind, data FROM (${CORRECTED} ${filter}) ORDER BY at, stamp, stream, n`
    : `SELECT id, at, at AS stamp, n, kind, data FROM entries ${filter} ORDER BY at, stream, n`;
  let previous = 0;
  type EntryRow = { id: number; at: number; stamp: number; n: number; kind: string; data: string };
  store.each<EntryRow>(
    sql,
    [sessionId, after.at, after.stream, after.n],
    ({ id, at, stamp, n, kind, data }) => {
      if (end && !isBefore([stamp, n], end)) return;
      // Hand-offs tell by time whether a check ran after an edit, so corrected times must differ.
      previous = isCorrected ? Math.max(at, previous + 1) : at;
      const entry: TranscriptEntry = Object.assign(JSON.parse(data), { at: previous, n, kind });
      if (!isRewound([stamp, n])) visit(entry, id, false);
      else if (!REWINDABLE.includes(kind))
        visit(entry.kind === "command" ? withoutFailure(entry) : entry, id, true);
      else if (kind === "prompt" && !entry.bySubagent)
        visit({ kind: "notice", at: previous, n, branch: entry.branch }, id, true);
    },
  );
}

/**
 * Visits a session's entries in order: first those that it was forked from, and its subagents' actions among them.
 * With `after`, it visits only the session's own entries from there on.
 */
export function eachEntry(
  store: Store,
  sessionId: string,
  visit: (entry: TranscriptEntry) => void,
  after?: EntryKey,
): void {
  const turns = new OwnTurnFilter(visit);
  const sql = "SELECT at FROM entries WHERE session_id = ? AND at <= ? ORDER BY at DESC LIMIT 1 OFFSET ?";
  const isReport = "kind = 'reply' AND (n < 0 OR stream != '')";
  for (const part of [...(after ? [] : inheritedParts(store, sessionId)), undefined]) {
    const [id, last] = [part?.sessionId ?? sessionId, part?.end[0] ?? Number.MAX_SAFE_INTEGER];
    // A reader that goes on must not skip anything, or it would miss that a failure which it has seen was fixed.
    const recent = after ? 0 : (store.get<{ at: number }>(sql, id, last, RECENT_ENTRIES)?.at ?? 0);
    const where = `(entries.at >= ${recent} OR kind NOT IN ('reply', 'command')) AND NOT (${isReport})`;
    eachEntryWhere(
      store,
      id,
      where,
      (entry, _id, isRewound) => turns.add(entry, isRewound),
      part ?? { after },
    );
  }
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
