// Remembers where the latest turns began, so that a rewind can say which entries it takes back.

import type { EntryPosition, Fact } from "./entry.ts";
import { dropForegroundCalls, type ReaderState, type TurnStart } from "./reader.ts";

/** This bounds the cursor. A rewind over more turns than this is not noticed. */
const MAX_TURNS = 200;

/** The position that the current record's first entry gets. */
export const nextPosition = ({ at, n, recordAt = 0 }: ReaderState): EntryPosition =>
  recordAt > at ? [recordAt, 0] : [at, n];

/** Notes that a turn begins with the current record. */
export function startTurn(state: ReaderState, ids: number[] = []): void {
  state.turns = [...(state.turns ?? []).slice(1 - MAX_TURNS), { from: nextPosition(state), ids }];
}

/** Takes back a turn and all later ones, with what the reader still remembers of them. */
export function rewindTo(state: ReaderState, turn: TurnStart | undefined): Fact[] {
  if (!turn) return [];
  state.turns?.splice(state.turns.indexOf(turn));
  return [rewindFrom(state, turn.from)];
}

/** Takes back the entries from a position on. */
export function rewindFrom(state: ReaderState, from: EntryPosition): Extract<Fact, { kind: "rewind" }> {
  state.tasks = state.tasks.filter(({ createdAt = 0 }) => createdAt < from[0]);
  Object.assign(state, { interrupted: false, plan: undefined });
  dropForegroundCalls(state);
  return { kind: "rewind", from, to: nextPosition(state) };
}
