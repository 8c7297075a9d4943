// What a hand-off needs from git and the worktree when it is made.
import { statSync } from "node:fs";
import { ifExists, type Project } from "@lorepin/core-store";
import { branchOrigin, reusedAt, tipAt } from "@lorepin/git-tracker";
import {
  HandoffStore,
  type Session,
  SessionRegistry,
  type StoredHandoff,
  takeCheckout,
} from "@lorepin/session-memory";

/** For a tool that was still writing when its session was killed. */
const ALLOWANCE_MS = 1000;

export function rebuildHandoffs(
  { store }: Pick<Project, "store">,
  session: Session,
): StoredHandoff | undefined {
  // The fold asks at every entry.
  const reuses = new Map<string, number | undefined>();
  return new HandoffStore(store).rebuild(session, {
    wasCut(branch, parent, since) {
      const origin = branchOrigin(store, branch);
      // Git knows the moment of a cut to the second.
      return origin?.parent === parent && origin.at + 1000 > since;
    },
    reusedAt(branch) {
      if (!reuses.has(branch)) reuses.set(branch, reusedAt(store, branch));
      return reuses.get(branch);
    },
  });
}

/** Notes how a session left its worktree: as it is now if the session is live, or else as it was at its end. */
export async function noteCheckout(
  project: Project,
  stored: StoredHandoff,
  root: string,
  isLive: boolean,
): Promise<void> {
  const { handoff, checkout: previous } = stored;
  if (previous?.actedAt === handoff.actedAt) return;
  const files = new SessionRegistry(project.store).files(handoff.sessionId);
  const lastWritten = Math.max(
    handoff.endedAt,
    ...files.map(({ path }) => ifExists(() => statSync(path))?.mtimeMs ?? 0),
  );
  const at = isLive ? Date.now() : Math.min(lastWritten, handoff.endedAt + ALLOWANCE_MS);
  const workedAt = handoff.workedAt ?? handoff.startedAt;
  const head =
    previous?.workedAt === workedAt ? previous.head : await tipAt(project, handoff.branch, workedAt);
  new HandoffStore(project.store).saveCheckout(handoff, takeCheckout(root, handoff, { at, head }, previous));
}
