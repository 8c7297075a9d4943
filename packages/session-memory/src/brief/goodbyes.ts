import type { Project } from "@lorepin/core-store";
import { reusedAt } from "@lorepin/git-tracker/internal";
import { HandoffStore } from "../sessions/handoffs.ts";
import { type GoodbyeMessage, RecordStore } from "../sessions/records.ts";

const MAX_FAREWELLS = 3;

const wasResumed = (events: Project["events"], sessionId: string, since: number): boolean =>
  events
    .list({ types: ["session_start"], since, limit: 50 })
    .some(({ data }) => data.session === sessionId && data.source === "resume");

/**
 * The goodbye messages that still stand, newest first. One gives way to work that was begun or resumed after it, and to a later
 * message, unless that came from another conversation that was open at the time.
 */
export function currentGoodbyes(
  { store, location, events }: Project,
  branch: string | null,
): GoodbyeMessage[] {
  const all = new RecordStore(store).farewells({ branch, worktree: location.worktree }, MAX_FAREWELLS);
  const isReplaced = (farewell: GoodbyeMessage, index: number): boolean =>
    all
      .slice(0, index)
      .filter((later) => later.branch === farewell.branch || farewell.branch !== branch)
      .some(
        ({ session }) => !session || session.id === farewell.session?.id || session.startedAt > farewell.at,
      );
  const isOvertaken = ({ at, branch: own }: GoodbyeMessage): boolean =>
    [...new Set([own, branch])]
      .flatMap((name) =>
        new HandoffStore(store).list({ branch: name ?? "", isWork: true, after: at, limit: 5 }),
      )
      .some(({ handoff }) => handoff.startedAt > at || wasResumed(events, handoff.sessionId, at));
  const isOfNamesake = (it: GoodbyeMessage): boolean => it.at < (reusedAt(store, it.branch) ?? 0);
  return all.filter(
    (it, index) => it.message !== "" && !isReplaced(it, index) && !isOvertaken(it) && !isOfNamesake(it),
  );
}
