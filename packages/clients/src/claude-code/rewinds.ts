// Claude Code leaves rewound turns in the file. Each record names its parent, and the prompt after a rewind names a
// record from just before the first turn that was taken back. Parallel tool calls, progress, late attachments and
// compaction branch that chain too, so only a branch that leads to a new message of the user is a rewind.

import { hashText } from "@lorepin/core-store/internal";
import { asText, type JsonObject } from "../json.ts";
import type { Fact } from "../transcripts/entry.ts";
import type { ReaderState, TurnStart } from "../transcripts/reader.ts";
import { rewindTo, startTurn } from "../transcripts/turns.ts";

/** A turn's ids are its own message's, and then those of the records that a message in its place would follow. */
const MAX_IDS = 6;

export interface ChainState extends ReaderState {
  /** The last reply, and the latest of the records after it. */
  tail?: number[];
}

/** A null parent is an id too: that of the conversation's start. */
const idOf = (uuid: unknown): number => hashText(asText(uuid));
const isChained = ({ uuid, parentUuid }: JsonObject): boolean =>
  typeof uuid === "string" && parentUuid !== undefined;

/** Keeps the first ids and the latest. */
const shortened = (ids: number[]): number[] =>
  ids.length > MAX_IDS ? [...ids.slice(0, MAX_IDS - 2), ...ids.slice(-2)] : ids;

const turnOf = ({ turns }: ChainState, message: number): TurnStart | undefined =>
  turns?.findLast(({ ids }) => ids[0] === message);

/** The turn that a record with this parent takes the place of. */
const turnAfter = ({ turns }: ChainState, parent: number): TurnStart | undefined =>
  turns?.findLast(({ ids }) => ids.includes(parent, 1));

function rewind(state: ChainState, turn: TurnStart | undefined): Fact[] {
  if (turn) state.tail = turn.ids.slice(1);
  return rewindTo(state, turn);
}

/** Follows a message of the user. Returns a rewind if it takes the place of an earlier one. */
export function followMessage(record: JsonObject, state: ChainState): Fact[] {
  if (!isChained(record)) return [];
  const [id, parent] = [idOf(record.uuid), idOf(record.parentUuid)];
  // A resumed conversation may write its history again, with the same ids.
  const isRepeated = turnOf(state, id) !== undefined;
  const facts = isRepeated ? [] : rewind(state, turnAfter(state, parent));
  if (!isRepeated) startTurn(state, shortened([...new Set([id, parent, ...(state.tail ?? [])])]));
  state.tail = [];
  return facts;
}

/** Follows any other record of the main conversation. */
export function followRecord(record: JsonObject, state: ChainState, isReply: boolean): void {
  if (!isChained(record)) return;
  const id = idOf(record.uuid);
  // After a rewind, a hook's output or the like may come before the new message. Compaction starts with no parent.
  const turn = !isReply && record.parentUuid !== null && turnAfter(state, idOf(record.parentUuid));
  if (turn) turn.ids = shortened([...turn.ids, id]);
  else state.tail = isReply ? [id] : shortened([...(state.tail ?? []), id]);
}

/** Recent releases also note a rewind at once, which is its only trace if no message follows. */
export function readRewindNote({ cutUuid, leafUuid }: JsonObject, state: ChainState): Fact[] {
  return rewind(state, cutUuid ? turnOf(state, idOf(cutUuid)) : turnAfter(state, idOf(leafUuid)));
}
