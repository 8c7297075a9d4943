import type { Project } from "@lorepin/core-store";
import { reusedAt } from "@lorepin/git-tracker";
import { type Farewell, HandoffStore, RecordStore } from "@lorepin/session-memory";

const MAX_FAREWELLS = 3;

const wasResumed = (events: Project["events"], sessionId: string, since: number): boolean =>
  events
    .list({ types: ["session_start"], since, limit: 50 })
    .some(({ message, data }) => data.session === sessionId && message.endsWith("resumed"));

/**
 * The goodbye messages that still stand, newest first. One gives way to work that was begun or resumed after it, and to a later
 * message, unless that came from another conversation that was open at the time.
 */
export function standingFarewells({ store, location, events }: Project, branch: string | null): Farewell[] {
  const all = new RecordStore(store).farewells({ branch, worktree: location.worktree }, MAX_FAREWELLS);
  const isReplaced = (farewell: Farewell, index: number): boolean =>
    all
      .slice(0, index)
      .filter((later) => later.branch === farewell.branch || farewell.branch !== branch)
      .some(
        ({ session }) => !session || session.id === farewell.session?.id || session.startedAt > farewell.at,
      );
  const isOvertaken = ({ at, branch: own }: Farewell): boolean =>
    [...new Set([own, branch])]
      .flatMap((name) =>
        new HandoffStore(store).list({ branch: name ?? "", isWork: true, after: at, limit: 5 }),
      )
      .some(({ handoff }) => handoff.startedAt > at || wasResumed(events, handoff.sessionId, at));
  const isOfNamesake = (it: Farewell): boolean => it.at < (reusedAt(store, it.branch) ?? 0);
  return all.filter(
    (it, index) => it.message !== "" && !isReplaced(it, index) && !isOvertaken(it) && !isOfNamesake(it),
  );
}
