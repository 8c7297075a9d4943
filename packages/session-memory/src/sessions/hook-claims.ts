// A hook that is installed twice runs twice, at once or in turn. Only the first copy to claim an event answers it.

import type { Store } from "@lorepin/core-store";
import { hashText } from "@lorepin/core-store/internal";

/** Each run of a hook ends within five seconds. */
const SAME_WITHIN_MS = 10_000;

/** Returns false if the last event under this key was the same, a moment ago. Of several calls at once, only one gets true. */
export function claimHookEvent(store: Store, key: string, what: string): boolean {
  return store.transaction(() => {
    store.run("DELETE FROM hook_claims WHERE abs(? - at) > ?", Date.now(), SAME_WITHIN_MS);
    const sql = `INSERT INTO hook_claims VALUES (?, ?, ?)
      ON CONFLICT DO UPDATE SET what = excluded.what, at = excluded.at WHERE what != excluded.what`;
    return store.run(sql, key, what, Date.now()) === 1;
  });
}

/** Prompts have a key of their own, since Copilot CLI runs the hooks of a start and of its prompt side by side. */
const promptKey = (sessionId: string): string => `prompt ${hashText(sessionId)}`;

/** The claim holds too few bits to give the prompt away. */
export const claimPrompt = (store: Store, sessionId: string, prompt: string): boolean =>
  claimHookEvent(store, promptKey(sessionId), String(hashText(prompt) % 0x10000));

/** Lets the same prompt count as a new one. */
export const releasePrompt = (store: Store, sessionId: string): void =>
  void store.run("DELETE FROM hook_claims WHERE session_id = ?", promptKey(sessionId));
