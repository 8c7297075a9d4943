import type { Context, Store } from "@lorepin/core-store";
import type { Moment } from "@lorepin/session-memory/internal";
import { type ReadScope, unreadSessions } from "./store.ts";

/** Brings the rules up to date with the stored conversations. With nothing new it makes one query, and loads nothing. */
export async function catchUpRules(store: Store, scope: ReadScope = {}): Promise<void> {
  const unread = unreadSessions(store, scope);
  if (unread.length > 0) (await import("./pick-up.ts")).pickUpRules(store, unread, scope.deadline);
}

export const catchUpWithRules = ({ project }: Context): Promise<void> => catchUpRules(project().store);

/** How many of the latest conversations a hook within a conversation looks at. */
const RECENT_SESSIONS = 30;

/** Catches up within a conversation. If that fails, the rules that are known can still be told. */
export const catchUpAtHook = ({ project, session, timeLimit, onError }: Moment): Promise<void> =>
  catchUpRules(project.store, { limit: RECENT_SESSIONS, live: session, deadline: timeLimit.deadline }).catch(
    onError,
  );
