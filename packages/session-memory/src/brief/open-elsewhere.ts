// Only the machine that has uncommitted edits can know of them, so it notes them for the user's other machines.
import type { Project } from "@lorepin/core-store";
import { latestEditsIn } from "../sessions/checkout-state.ts";
import type { StoredHandoff } from "../sessions/handoffs.ts";
import { SessionRegistry } from "../sessions/registry.ts";

/** A row that no longer applies stays, with a later time and no host, so that an older copy cannot bring it back. */
const SAVE = `INSERT INTO uncommitted_work VALUES (?, ?, ?, ?)
  ON CONFLICT DO UPDATE SET at = max(excluded.at, at + 1), host = excluded.host WHERE host IS NOT excluded.host`;

/** Notes which of this clone's own hand-offs have uncommitted or stashed edits on `host`, and that the others have none. */
export function saveUncommitted(
  { store }: Project,
  open: { sessionId: string; storedBranch: string | null }[],
  host: string,
): void {
  const registry = new SessionRegistry(store);
  const isOwn = ({ sessionId }: { sessionId: string }): boolean => !registry.isFromOtherStore(sessionId);
  const sql = "SELECT session_id AS sessionId, branch FROM uncommitted_work WHERE host NOTNULL";
  store.transaction(() => {
    for (const { sessionId, branch } of store.all<{ sessionId: string; branch: string }>(sql).filter(isOwn))
      if (!open.some((it) => it.sessionId === sessionId && (it.storedBranch ?? "") === branch))
        store.run(SAVE, sessionId, branch, Date.now(), null);
    for (const it of open.filter(isOwn))
      store.run(SAVE, it.sessionId, it.storedBranch ?? "", Date.now(), host);
  });
}

/** The other machine that last said that it has the work's edits uncommitted, unless they have arrived here since. */
export function uncommittedOn({ store, location }: Project, { handoff }: StoredHandoff): string[] {
  const sql = "SELECT host FROM uncommitted_work WHERE session_id = ? AND branch = ? AND host NOTNULL";
  const row = store.get<{ host: string }>(sql, handoff.sessionId, handoff.branch ?? "");
  if (!row || !new SessionRegistry(store).isFromOtherStore(handoff.sessionId)) return [];
  return latestEditsIn(location.root, handoff).at(-1) ? [] : [row.host];
}
