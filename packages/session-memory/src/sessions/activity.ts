// Which conversations are open right now, and which of them is the caller's own.

import { statSync } from "node:fs";
import { callerOf } from "@lorepin/clients/internal";
import type { Context, Store } from "@lorepin/core-store";
import { CLOCK_SLACK_MS, ifExists } from "@lorepin/core-store/internal";
import { SessionRegistry } from "./registry.ts";

const LATEST = 50;
/** A killed client says no goodbye. If its process is unknown, silence is all there is to go by. */
const QUIET_MS = 15 * 60_000;
/** Process ids are used again, so even a living one only counts for so long. */
const IDLE_MS = 12 * 3_600_000;

export interface OpenSession {
  id: string;
  client: string;
  worktree: string;
  pid: number | null;
  activeAt: number;
}

/** What a client tells the commands and servers that it starts about itself. */
export interface Caller {
  sessionId?: string;
  pid?: number;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** The most recently active first. */
export function openSessions(store: Store, caller: Caller = {}): OpenSession[] {
  const registry = new SessionRegistry(store);
  // From inside a sandbox, no process of the machine can be seen, not even the caller's client.
  const seesProcesses = caller.pid === undefined || isRunning(caller.pid);
  return registry
    .recent(LATEST)
    .filter(({ endReason }) => endReason === null)
    .map(({ id, client, worktree, pid, seenAt }) => {
      const written = registry.files(id).map(({ path }) => ifExists(() => statSync(path))?.mtimeMs ?? 0);
      // A file keeps the date that a fast clock gave it.
      const past = written.filter((at) => at <= Date.now() + CLOCK_SLACK_MS);
      return { id, client, worktree, pid, activeAt: Math.round(Math.max(seenAt, ...past)) };
    })
    .filter(({ pid, activeAt }) =>
      pid !== null && seesProcesses
        ? isRunning(pid) && Date.now() - activeAt < IDLE_MS
        : Date.now() - activeAt < QUIET_MS,
    )
    .sort((a, b) => b.activeAt - a.activeAt);
}

/** A server outlives `/clear`, so the session that it was told of may be over. Its client's process is the same. */
export function ownSession(open: OpenSession[], { sessionId, pid }: Caller): OpenSession | undefined {
  return open.find(({ id }) => id === sessionId) ?? open.find((session) => session.pid === pid);
}

/** Whether a conversation that did something at `actedAt` is still open. One that no start has told of may be too. */
export function isLive(store: Store, sessionId: string, actedAt: number): boolean {
  const session = new SessionRegistry(store).get(sessionId);
  if (session?.pid) return session.endReason === null && isRunning(session.pid);
  return !session?.endReason && Date.now() - Math.max(actedAt, session?.seenAt ?? 0) < QUIET_MS;
}

/** The id of the conversation that is calling, if one is. */
export function callingSession({ env, project }: Context): string | undefined {
  const caller = callerOf(env);
  return (
    caller.sessionId && (ownSession(openSessions(project().store, caller), caller)?.id ?? caller.sessionId)
  );
}
