import type { Project } from "@lorepin/core-store";
import { reusedAt } from "@lorepin/git-tracker/internal";
import { HandoffStore } from "../sessions/handoffs.ts";
import { type GoodbyeMessage, RecordStore } from "../sessions/records.ts";

const MAX_GOODBYES = 3;

const wasResumed = (events: Project["events"], sessionId: string, since: number): boolean =>
  events
    .list({ types: ["session_start"], since, limit: 50 })
    .some(({ data }) => data.session === sessionId && data.source === "resume");

/**
 * Returns the goodbye messages that still apply, newest first. A message expires when work is begun or resumed after
 * it, or when a later one replaces it. A later one from another conversation that was already open does not.
 */
export function currentGoodbyes(
  { store, location, events }: Project,
  branch: string | null,
): GoodbyeMessage[] {
  const all = new RecordStore(store).goodbyeMessages({ branch, worktree: location.worktree }, MAX_GOODBYES);
  const isReplaced = (goodbye: GoodbyeMessage, index: number): boolean =>
    all
      .slice(0, index)
      .filter((later) => later.branch === goodbye.branch || goodbye.branch !== branch)
      .some(
        ({ session }) => !session || session.id === goodbye.session?.id || session.startedAt > goodbye.at,
      );
  const hasLaterWork = ({ at, branch: own }: GoodbyeMessage): boolean =>
    [...new Set([own, branch])]
      .flatMap((name) =>
        new HandoffStore(store).list({ branch: name ?? "", isWork: true, after: at, limit: 5 }),
      )
      .some(({ handoff }) => handoff.startedAt > at || wasResumed(events, handoff.sessionId, at));
  const isFromDeletedBranch = (it: GoodbyeMessage): boolean => it.at < (reusedAt(store, it.branch) ?? 0);
  return all.filter(
    (it, index) =>
      it.message !== "" && !isReplaced(it, index) && !hasLaterWork(it) && !isFromDeletedBranch(it),
  );
}
