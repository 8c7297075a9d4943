// Rewinds and forks are entries too. Nothing is deleted or copied for them: they are applied as entries are visited,
// so it does not matter in which order, or in which store, a conversation's parts were read.

import type { EntryOf, EntryPosition } from "@lorepin/clients/internal";
import type { Store } from "@lorepin/core-store";

/** This must match the condition of the index `entries_that_link`. */
const LINKS = "entries INDEXED BY entries_that_link WHERE kind IN ('rewind', 'fork')";

type Link = EntryOf<"rewind" | "fork">;

/** The part of a conversation that a fork took over. */
export interface InheritedPart {
  sessionId: string;
  /** When the fork was made. What the parent rewound later still stands in the fork. */
  asOf: number;
  end: EntryPosition;
}

export const isBefore = ([at, n]: EntryPosition, [otherAt, otherN]: EntryPosition): boolean =>
  at < otherAt || (at === otherAt && n < otherN);

function linksOf(store: Store, sessionId: string, asOf: number): Link[] {
  const sql = `SELECT at, kind, data FROM ${LINKS} AND session_id = ? AND at <= ?`;
  return store
    .all<{ data: string }>(sql, sessionId, asOf)
    .map(({ data, ...rest }) => ({ ...JSON.parse(data), ...rest }));
}

/**
 * Where the entries with this ordinal or a higher one began, as of a moment. Each rewind uses ordinals again, so that is
 * just after the last entry with a lower one. A message without an ordinal is taken to stand.
 */
function positionOf(store: Store, sessionId: string, ordinal: number, asOf: number): EntryPosition {
  const sql = `SELECT at, n FROM entries WHERE session_id = ? AND stream = '' AND at < ?
    AND ifnull(data ->> 'ordinal', iif(kind IN ('prompt', 'reply'), 0, NULL)) < ? ORDER BY at DESC, n DESC LIMIT 1`;
  const last = store.get<{ at: number; n: number }>(sql, sessionId, asOf, ordinal);
  return last ? [last.at, last.n + 1] : [0, 0];
}

/** Returns a test of whether a position in a session lies in a turn that the user had rewound by `asOf`. */
export function rewoundIn(
  store: Store,
  sessionId: string,
  asOf: number,
): (position: EntryPosition) => boolean {
  let spans = linksOf(store, sessionId, asOf)
    .filter((link) => link.kind === "rewind")
    .map(({ from, to, at, undoes }) => ({
      from: typeof from === "number" ? positionOf(store, sessionId, from, at) : from,
      to,
      undoes,
    }));
  // The latest comes first, since a rewind that was undone undoes nothing itself.
  for (const span of spans.filter(({ undoes }) => undoes).sort((a, b) => (isBefore(a.to, b.to) ? 1 : -1)))
    if (spans.includes(span))
      spans = spans.filter(({ to }) => isBefore(to, span.from) || !isBefore(to, span.to));
  return (position) => spans.some(({ from, to }) => !isBefore(position, from) && isBefore(position, to));
}

/** The parts of other conversations that a session goes on from, oldest first. */
export function inheritedParts(
  store: Store,
  sessionId: string,
  asOf = Number.MAX_SAFE_INTEGER,
  until = Number.MAX_SAFE_INTEGER,
): InheritedPart[] {
  const links = linksOf(store, sessionId, asOf);
  const fork = links.find((link) => link.kind === "fork");
  if (!fork) return [];
  // A fork can be rewound to before the point where it was made.
  const rewoundTo = links.flatMap((it) =>
    it.kind === "rewind" && typeof it.from === "number" ? it.from : [],
  );
  const { parent, at } = fork;
  const ordinal = Math.min(fork.until, until, ...rewoundTo);
  const part = { sessionId: parent, asOf: at, end: positionOf(store, parent, ordinal, at) };
  return [...inheritedParts(store, parent, at - 1, ordinal), part];
}

/** Whether the user has rewound a session at this time or later. */
export const isRewoundSince = (store: Store, sessionId: string, since: number): boolean =>
  linksOf(store, sessionId, Number.MAX_SAFE_INTEGER).some(({ kind, at }) => kind === "rewind" && at >= since);

/** The conversations that are not stored, although a stored fork goes on from them. */
export function missingParents(store: Store): { parent: string; fork: string }[] {
  return store.all(`SELECT data ->> 'parent' AS parent, session_id AS fork FROM ${LINKS}
    AND kind = 'fork' AND data ->> 'parent' NOT IN (SELECT id FROM sessions)`);
}

/** The conversations that go on from this one, directly or through others. */
export function forksOf(store: Store, sessionId: string): string[] {
  const sql = `WITH RECURSIVE forks (id) AS (
      SELECT ?1 UNION SELECT session_id FROM forks, ${LINKS} AND data ->> 'parent' = forks.id
    ) SELECT id FROM forks WHERE id != ?1`;
  return store.all<{ id: string }>(sql, sessionId).map(({ id }) => id);
}
