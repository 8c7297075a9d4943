import type { Store } from "@lorepin/core-store";
import type { Handoff } from "../handoff/handoff.ts";

/** A model's summary of some facts. */
export interface Narrative {
  model: string;
  summary: string;
  decisions: string[];
  openQuestions: string[];
  nextSteps: string[];
}

/** A model's summary, or the reason why there is none. Both are null if no summary was asked for. */
export interface Narration {
  narrative: Narrative | null;
  modelFailure: string | null;
}

/** The narration of a result for which no model was asked. */
export const NO_NARRATION: Narration = { narrative: null, modelFailure: null };

/** What a summary is about, and the state that was summarized. A stored summary is only shown for that state. */
export interface NarrationSubject {
  name: string;
  state: string;
}

export const handoffSubject = ({ sessionId, branch, startedAt, endedAt }: Handoff): NarrationSubject => ({
  name: `handoff ${sessionId} ${branch ?? ""}`,
  state: `${startedAt} ${endedAt}`,
});

export function storedNarration(store: Store, { name, state }: NarrationSubject): Narration {
  const sql = "SELECT data FROM narrations WHERE subject = ? AND state = ?";
  const row = store.get<{ data: string }>(sql, name, state);
  return row ? JSON.parse(row.data) : NO_NARRATION;
}

export function saveNarration(store: Store, { name, state }: NarrationSubject, narration: Narration): void {
  store.run("INSERT OR REPLACE INTO narrations VALUES (?, ?, ?)", name, state, JSON.stringify(narration));
}
