import type { Store } from "@lorepin/core-store";
import { inheritedParts } from "../sessions/links.ts";

/** The conversation that another one was forked from. */
export interface ForkOrigin {
  id: string;
  /** It is false for a fork that copies its parent, since a copy does not say which is the original. */
  isCertain: boolean;
}

const isMessage = (table: string): string => `${table}.stream = '' AND ${table}.kind IN ('prompt', 'reply')`;
const messageCount = (session: string): string =>
  `(SELECT count(*) FROM entries WHERE session_id = ${session} AND ${isMessage("entries")})`;
const IS_COPY = `${isMessage("theirs")} AND theirs.at = own.at AND theirs.data ->> 'text' = own.data ->> 'text'`;

/** The conversations that begin with the same message at the same moment, those that share the most first. */
const SHARING = `WITH own AS MATERIALIZED (SELECT at, n, data FROM entries WHERE session_id = ?1 AND ${isMessage("entries")})
  SELECT id, ${messageCount("sessions.id")} AS theirCount, (SELECT count(*) FROM own) AS ownCount,
    (SELECT count(*) FROM own WHERE EXISTS
      (SELECT 1 FROM entries theirs WHERE session_id = sessions.id AND ${IS_COPY})) AS shared
  FROM sessions WHERE id != ?1 AND EXISTS (SELECT 1 FROM (SELECT at, data FROM entries
    WHERE session_id = ?1 AND ${isMessage("entries")} ORDER BY at, stream, n LIMIT 1) own
    CROSS JOIN entries theirs WHERE session_id = sessions.id AND ${IS_COPY})
  ORDER BY shared DESC, theirCount, id`;

/** An older Codex copies the history with new times, and only the reader's state keeps the parent's id. */
const FAMILY = `SELECT cursor ->> '$.state.family' AS id FROM transcripts
  WHERE session_id = ?1 AND stream = '' AND id NOT IN ('', ?1)`;

const IS_STORED = "SELECT 1 FROM entries WHERE session_id = ? LIMIT 1";

/** A fork either names its parent, or begins with a copy of the parent's messages. A parent that is gone is not named. */
export function forkOriginOf(store: Store, sessionId: string): ForkOrigin | null {
  const named =
    inheritedParts(store, sessionId).at(-1)?.sessionId ?? store.get<{ id: string }>(FAMILY, sessionId)?.id;
  if (named) return store.get(IS_STORED, named) ? { id: named, isCertain: true } : null;
  // A conversation that holds all of this one and more is most likely its fork, and not its origin.
  const origin = store
    .all<{ id: string; shared: number; ownCount: number; theirCount: number }>(SHARING, sessionId)
    .find(({ shared, ownCount, theirCount }) => shared < ownCount || shared === theirCount);
  return origin ? { id: origin.id, isCertain: false } : null;
}
