// A client may copy a subagent's records into its parent's transcript. Each subagent's copies are read as its own file
// would be, with a state of their own, so that they change neither the parent's entries nor their positions.

import { type ReaderState, type SubagentCopy, startState } from "./reader.ts";

/** The state of a subagent that waits for no call is dropped once this many others have written since. */
const MAX_IDLE_SUBAGENTS = 20;

export interface CopiedSubagent {
  file: string;
  firstId: string;
  state: ReaderState;
}

/** Returns the state to read a copy with, and moves its subagent to the end of the cursor's list. */
export function stateOfCopy(
  cursor: { subagents?: CopiedSubagent[] },
  { file, id }: SubagentCopy,
): ReaderState {
  const { subagents = [] } = cursor;
  // A resumed conversation may write its history again. Starting anew gives the same entries the same positions.
  const known = subagents.find((it) => it.file === file && !(id && it.firstId === id));
  const subagent = known ?? { file, firstId: id, state: startState() };
  const others = subagents
    .filter((it) => it.file !== file)
    .filter(({ state }, index, all) => state.calls.length > 0 || all.length - index < MAX_IDLE_SUBAGENTS);
  cursor.subagents = [...others, subagent];
  return subagent.state;
}
