import type { Store } from "@lorepin/core-store";
import { checkOf } from "../commands/checks.ts";
import { stepsOf } from "../commands/shell.ts";
import type { Entry } from "../transcripts/entry.ts";
import type { Call } from "../transcripts/format.ts";
import type { Cursor } from "../transcripts/read.ts";
import type { TranscriptRow } from "./registry.ts";

/** Replies and commands are the bulk of a session, and only its last few thousand bear on where it stopped. */
const RECENT_ENTRIES = 3000;

/** Visits a session's entries in order, its subagents' among them. */
export function eachEntry(store: Store, sessionId: string, visit: (entry: Entry) => void): void {
  const sql = "SELECT at FROM entries WHERE session_id = ? ORDER BY at DESC LIMIT 1 OFFSET ?";
  const recent = store.get<{ at: number }>(sql, sessionId, RECENT_ENTRIES)?.at ?? 0;
  store.each<{ at: number; n: number; kind: string; data: string }>(
    `SELECT at, n, kind, data FROM entries
     WHERE session_id = ? AND (at >= ? OR kind NOT IN ('reply', 'command')) ORDER BY at, stream, n`,
    [sessionId, recent],
    ({ data, ...place }) => visit({ ...JSON.parse(data), ...place }),
  );
}

/** A server in the background is meant to go on; a check there has a result still to come. */
const isAwaited = ({ process, command = "" }: Call): boolean =>
  process === undefined || stepsOf(command, "").some(checkOf);

/** The commands and edits that the main conversation had started when its transcript ended. */
export function unfinishedCalls(files: TranscriptRow[]): string[] {
  const cursors: Cursor[] = files.flatMap(({ stream, cursor }) =>
    stream === "" && cursor ? JSON.parse(cursor) : [],
  );
  // Claude Code moves a transcript when it enters a worktree, which leaves an older cursor behind.
  const calls =
    cursors
      .sort((a, b) => a.state.at - b.state.at)
      .at(-1)
      ?.state.calls.filter(isAwaited) ?? [];
  const described = calls.flatMap(({ command, tool, facts = [] }) => {
    return command ?? facts.flatMap((fact) => (fact.kind === "edit" ? `${tool} ${fact.path}` : []));
  });
  return described.slice(-3);
}
