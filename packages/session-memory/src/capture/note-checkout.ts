// What a hand-off needs from git and the worktree when it is made.
import { statSync } from "node:fs";
import type { Project } from "@lorepin/core-store";
import { ifExists } from "@lorepin/core-store/internal";
import { tipAt } from "@lorepin/git-tracker/internal";
import { takeCheckout } from "../sessions/checkout.ts";
import { HandoffStore, type StoredHandoff } from "../sessions/handoffs.ts";
import { SessionRegistry } from "../sessions/registry.ts";

/** For a tool that was still writing when its session was killed. */
const ALLOWANCE_MS = 1000;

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
