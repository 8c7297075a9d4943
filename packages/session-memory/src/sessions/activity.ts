// Which conversations are open right now, and which of them is the caller's own.

import { callerOf } from "@lorepin/clients/internal";
import type { Context, Store } from "@lorepin/core-store";
import { CLOCK_SLACK_MS } from "@lorepin/core-store/internal";
import { SessionRegistry, writeTimes } from "./registry.ts";

const LATEST = 50;
/** A killed client sends no end event. If its process is unknown, it counts as closed after this much silence. */
const QUIET_MS = 15 * 60_000;
/** Process ids are reused, so even a running process only counts for this long. */
const IDLE_MS = 12 * 3_600_000;

export interface OpenSession {
  id: string;
  client: string;
  worktree: string;
  pid: number | null;
  activeAt: number;
}

/** What a client tells the commands and servers that it starts about itself. */
export interface CallerIdentity {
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

/** Returns the conversations that are open now, the most recently active first. */
export function openSessions(store: Store, caller: CallerIdentity = {}): OpenSession[] {
  const registry = new SessionRegistry(store);
  // From inside a sandbox, no process of the machine can be seen, not even the caller's client.
  const seesProcesses = caller.pid === undefined || isRunning(caller.pid);
  return registry
    .recent(LATEST)
    .filter(({ id, endReason }) => endReason === null && !registry.isFromOtherStore(id))
    .map(({ id, client, worktree, pid, seenAt }) => {
      // A file that was written while the clock ran ahead keeps its future date, which is ignored.
      const past = writeTimes(registry.files(id)).filter((at) => at <= Date.now() + CLOCK_SLACK_MS);
      return { id, client, worktree, pid, activeAt: Math.round(Math.max(seenAt, ...past)) };
    })
    .filter(({ pid, activeAt }) =>
      pid !== null && seesProcesses
        ? isRunning(pid) && Date.now() - activeAt < IDLE_MS
        : Date.now() - activeAt < QUIET_MS,
    )
    .sort((a, b) => b.activeAt - a.activeAt);
}

/** Finds the caller's conversation. A server outlives `/clear` and its session id, so the client's pid is tried too. */
export function ownSession(open: OpenSession[], { sessionId, pid }: CallerIdentity): OpenSession | undefined {
  return open.find(({ id }) => id === sessionId) ?? open.find((session) => session.pid === pid);
}

/** Whether a conversation that acted at `actedAt` is still open. One that no hook has registered may be open too. */
export function isSessionOpen(store: Store, sessionId: string, actedAt: number): boolean {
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
