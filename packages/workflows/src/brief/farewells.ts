import type { Project } from "@lorepin/core-store";
import { branchOrigin } from "@lorepin/git-tracker";
import { type Farewell, HandoffStore, RecordStore } from "@lorepin/session-memory";

const MAX_FAREWELLS = 3;

/**
 * The goodbye messages that still stand, newest first. One gives way to work that was begun after it, and to a later
 * message, unless that came from another conversation that was open at the time.
 */
export function standingFarewells({ store, location }: Project, branch: string | null): Farewell[] {
  const all = new RecordStore(store).farewells({ branch, worktree: location.worktree }, MAX_FAREWELLS);
  const isReplaced = (farewell: Farewell, index: number): boolean =>
    all
      .slice(0, index)
      .filter((later) => later.branch === farewell.branch || farewell.branch !== branch)
      .some(
        ({ session }) => !session || session.id === farewell.session?.id || session.startedAt > farewell.at,
      );
  const isOvertaken = ({ at, branch: own }: Farewell): boolean =>
    [...new Set([own, branch])].some(
      (name) =>
        new HandoffStore(store).list({
          branch: name ?? "",
          isWork: true,
          after: at,
          startedAfter: at,
          limit: 1,
        }).length > 0,
    );
  const origin = all.length > 0 && branch !== null ? branchOrigin(store, branch) : undefined;
  const isOfNamesake = (it: Farewell): boolean =>
    it.branch === branch && origin?.reused === true && it.at < origin.at;
  return all.filter((it, index) => !isReplaced(it, index) && !isOvertaken(it) && !isOfNamesake(it));
}
