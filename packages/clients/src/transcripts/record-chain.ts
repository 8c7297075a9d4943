// Several clients leave rewound turns in the file. Each record names its parent, and the prompt after a rewind names a
// record from just before the first turn that was taken back. Parallel tool calls, progress, late attachments and
// compaction branch that chain too, so only a branch that leads to a new message of the user is a rewind.

import { hashText } from "@lorepin/core-store/internal";
import { asText, type JsonObject } from "../json.ts";
import type { EntryPosition, Fact } from "./entry.ts";
import type { ReaderState, TurnStart } from "./reader.ts";
import { nextPosition, rewindFrom, rewindTo, startTurn } from "./turns.ts";

/** A turn's ids are its own message's, and then those of the records that a message in its place would follow. */
const MAX_IDS = 6;
const MAX_LEFT_BRANCHES = 3;

/** Turns that were rewound. A second terminal that has the same conversation open may go on from them. */
interface LeftBranch {
  leftAt: EntryPosition;
  /** The id of the message that began the turn before them. */
  follows?: number;
  turns: TurnStart[];
  tail: number[];
}

export interface ChainState extends ReaderState {
  /** The last reply, and the latest of the records after it. */
  tail?: number[];
  left?: LeftBranch[];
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

/** The rewound branch that a record with this parent goes on from, if it follows nothing that stands. */
function leftBranchOf(state: ChainState, parent: number): LeftBranch | undefined {
  if (!state.left || state.tail?.includes(parent) || state.turns?.some(({ ids }) => ids.includes(parent)))
    return undefined;
  return state.left.findLast(
    ({ tail, turns }) => tail.includes(parent) || turns.some(({ ids }) => ids.includes(parent)),
  );
}

/** Remembers the turns from this index on. */
function leave(state: ChainState, index: number): void {
  const { turns = [], tail = [], left = [] } = state;
  const branch = {
    leftAt: nextPosition(state),
    follows: turns[index - 1]?.ids[0],
    turns: turns.slice(index),
    tail,
  };
  state.left = [...left, branch].slice(-MAX_LEFT_BRANCHES);
}

function rewind(state: ChainState, turn: TurnStart | undefined): Fact[] {
  if (!turn) return [];
  leave(state, state.turns?.indexOf(turn) ?? 0);
  state.tail = turn.ids.slice(1);
  return rewindTo(state, turn);
}

/** Puts the conversation back as it was when a branch was left. */
function returnTo(state: ChainState, branch: LeftBranch | undefined): Fact[] {
  if (!branch) return [];
  const turns = state.turns ?? [];
  const shared = turns.findLastIndex(({ ids }) => ids[0] === branch.follows) + 1;
  state.left = state.left?.filter((it) => it !== branch);
  leave(state, shared);
  Object.assign(state, { turns: [...turns.slice(0, shared), ...branch.turns], tail: branch.tail });
  return [{ ...rewindFrom(state, branch.leftAt), undoes: true }];
}

/** Follows a message of the user. Returns a rewind if it takes the place of an earlier one. */
export function followMessage(record: JsonObject, state: ChainState): Fact[] {
  if (!isChained(record)) return [];
  const [id, parent] = [idOf(record.uuid), idOf(record.parentUuid)];
  // A resumed conversation may write its history again, with the same ids.
  const isRepeated = turnOf(state, id) !== undefined;
  const facts = isRepeated
    ? []
    : [...returnTo(state, leftBranchOf(state, parent)), ...rewind(state, turnAfter(state, parent))];
  if (!isRepeated) startTurn(state, shortened([...new Set([id, parent, ...(state.tail ?? [])])]));
  state.tail = [];
  return facts;
}

/** Follows any other record of the main conversation. */
export function followRecord(record: JsonObject, state: ChainState, isReply: boolean): void {
  if (!isChained(record)) return;
  const [id, parent] = [idOf(record.uuid), idOf(record.parentUuid)];
  // After a rewind, a hook's output or the like may come before the new message. Compaction starts with no parent.
  const turn = !isReply && record.parentUuid !== null && turnAfter(state, parent);
  const branch = record.parentUuid === null ? undefined : leftBranchOf(state, parent);
  if (turn) turn.ids = shortened([...turn.ids, id]);
  else if (branch?.tail.includes(parent)) branch.tail = shortened([...branch.tail, id]);
  else state.tail = isReply ? [id] : shortened([...(state.tail ?? []), id]);
}

/** Recent releases of Claude Code also note a rewind at once, which is its only trace if no message follows. */
export function readRewindNote({ cutUuid, leafUuid }: JsonObject, state: ChainState): Fact[] {
  return rewind(state, cutUuid ? turnOf(state, idOf(cutUuid)) : turnAfter(state, idOf(leafUuid)));
}
