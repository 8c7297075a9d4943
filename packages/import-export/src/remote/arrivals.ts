// Notes which work a sync has brought, for the conversations that were briefed before it.
import type { Store } from "@lorepin/core-store";
import { type Handoff, HandoffStore, SessionRegistry } from "@lorepin/session-memory";
import { readState, updateState } from "./state.ts";

const KEPT = 10;

export const latestWork = (store: Store): Handoff[] =>
  new HandoffStore(store).list({ isWork: true, limit: KEPT }).map(({ handoff }) => handoff);

/** `before` is the `latestWork` from before the merge. */
export function noteArrivals(store: Store, before: Handoff[]): void {
  const registry = new SessionRegistry(store);
  const isNew = ({ sessionId, endedAt }: Handoff): boolean =>
    !before.some((it) => it.sessionId === sessionId && it.endedAt === endedAt) &&
    registry.isFromOtherStore(sessionId);
  const added = latestWork(store)
    .filter(isNew)
    .map(({ sessionId }) => ({ sessionId, at: Date.now() }));
  if (added.length > 0)
    updateState(store, { arrivals: [...added, ...readState(store).arrivals].slice(0, KEPT) });
}
