import type { Store } from "@lorepin/core-store";
import type { Handoff } from "../handoff/handoff.ts";
import { sessionsSchema } from "./schema.ts";

/** What a model made of some facts. */
export interface Narrative {
  model: string;
  summary: string;
  decisions: string[];
  openQuestions: string[];
  nextSteps: string[];
}

/** A narrative, or why there is none although one was wanted. Both are null if none was. */
export interface Narration {
  narrative: Narrative | null;
  modelFailure: string | null;
}

export const UNNARRATED: Narration = { narrative: null, modelFailure: null };

/** What a narration is about, and the state of it that was told. It is only ever shown for that state. */
export interface Subject {
  name: string;
  state: string;
}

export const handoffSubject = ({ sessionId, branch, startedAt, endedAt }: Handoff): Subject => ({
  name: `handoff ${sessionId} ${branch ?? ""}`,
  state: `${startedAt} ${endedAt}`,
});

export function keptNarration(store: Store, { name, state }: Subject): Narration {
  store.use(sessionsSchema);
  const row = store.get<{ data: string }>(
    "SELECT data FROM narrations WHERE subject = ? AND state = ?",
    name,
    state,
  );
  return row ? JSON.parse(row.data) : UNNARRATED;
}

export function keepNarration(store: Store, { name, state }: Subject, narration: Narration): void {
  store.use(sessionsSchema);
  store.run("INSERT OR REPLACE INTO narrations VALUES (?, ?, ?)", name, state, JSON.stringify(narration));
}
