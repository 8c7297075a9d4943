// A conversation that began in a folder above a repository is that repository's only once it has changed it. Until
// then the store holds only how far its transcript has been looked through, and none of its words.

import { isAbsolute } from "node:path";
import { readTranscript, type TranscriptCursor, type TranscriptEntry } from "@lorepin/clients";
import type { TranscriptStats } from "@lorepin/clients/internal";
import type { Location, Project, Store } from "@lorepin/core-store";
import {
  ignoreFileErrors,
  isForgotten,
  isWithin,
  listWorktrees,
  madeWhilePaused,
} from "@lorepin/core-store/internal";
import { missingParents } from "../sessions/links.ts";
import { SessionRegistry, statsOf, subagentsOf } from "../sessions/registry.ts";
import type { FormerRepositoryTest } from "./former-repositories.ts";

/** What is stored of a watched transcript, in the `cursor` of a row that has no session. */
interface Watch {
  id: string;
  client: string;
  isSubagent: boolean;
  position?: TranscriptCursor;
}

type WatchedTranscript = Watch & { path: string; stamp: string | null };

const stampOf = (stats: TranscriptStats | undefined): string => `${stats?.size}:${stats?.mtimeMs}`;

/** Starts to watch a transcript for a change to this project. */
export function watchTranscript(store: Store, path: string, watch: Watch): void {
  const sql = "INSERT OR IGNORE INTO transcripts (path, stream, cursor) VALUES (?, '', ?)";
  store.run(sql, path, JSON.stringify(watch));
}

function watchedTranscripts(store: Store): WatchedTranscript[] {
  const sql = "SELECT path, stamp, cursor FROM transcripts WHERE session_id IS NULL AND cursor IS NOT NULL";
  return store
    .all<{ path: string; stamp: string | null; cursor: string }>(sql)
    .map(({ cursor, ...row }) => ({ ...JSON.parse(cursor), ...row }));
}

const stopWatching = (store: Store, path: string): void =>
  void store.run("DELETE FROM transcripts WHERE path = ? AND session_id IS NULL", path);

/** Where an entry changed a repository. A shell's `rm` is mostly tidying, such as of a build's output. */
export function changedPath(entry: TranscriptEntry): string | undefined {
  if (entry.kind === "commit") return entry.dir;
  return entry.kind === "edit" && !(entry.deleted && entry.byShell) ? entry.path : undefined;
}

/** A reader's state holds words, such as its tasks, so only its folders, numbers and flags are kept. */
function withoutWords({ version, offset, seal, client, state }: TranscriptCursor): TranscriptCursor {
  const { at, n, startedIn, cwd } = state;
  const flags = Object.fromEntries(Object.entries(state).filter(([, value]) => typeof value === "boolean"));
  const kept = { ...flags, at, n, startedIn, cwd, branch: null, calls: [], tasks: [] };
  return { version, offset, seal, client, unreadable: 0, state: kept };
}

/** Looks through what is new in a transcript, and returns the checkout that it first changed. */
function findChange(
  { store, location }: Project,
  { path, stamp: _old, ...watch }: WatchedTranscript,
  { stamp, deadline }: { stamp: string; deadline: number },
): Location | undefined {
  // Longest first, so that a worktree nested in another one wins.
  const worktrees = listWorktrees(location).sort((a, b) => b.root.length - a.root.length);
  const options = { skip: madeWhilePaused(store) };
  for (const { entries, cursor, isLast } of readTranscript(path, watch.position, options)) {
    for (const changed of entries.flatMap((it) => changedPath(it) ?? [])) {
      const checkout = worktrees.find(({ root }) => isAbsolute(changed) && isWithin(root, changed));
      if (checkout) return checkout;
    }
    // Open calls are not stored, so the position stays before one until its result has come.
    const calls = [cursor, ...(cursor.subagents ?? [])].flatMap(({ state }) => state.calls);
    const isSettled = calls.every((call) => call.process !== undefined);
    if (isSettled) watch.position = withoutWords(cursor);
    const sql =
      "UPDATE transcripts SET cursor = ?, stamp = ? WHERE path = ? AND session_id IS NULL AND cursor IS NOT NULL";
    store.run(sql, JSON.stringify(watch), isLast ? stamp : null, path);
    if (isSettled && Date.now() > deadline) break;
  }
  return undefined;
}

export interface WatchCheckOptions {
  deadline: number;
  wasAnothers: FormerRepositoryTest;
  /** Look only at this conversation. */
  sessionId?: string;
}

/** Registers each watched conversation that has changed this project. Its transcripts are then read from their start. */
export async function registerChangingSessions(project: Project, options: WatchCheckOptions): Promise<void> {
  const { store, location } = project;
  const { deadline, wasAnothers, sessionId } = options;
  const registry = new SessionRegistry(store);
  const watched = watchedTranscripts(store).filter(({ id }) => !sessionId || id === sessionId);
  const known = new Set(watched.map(({ path }) => path));
  const changed = watched
    .map((file) => ({ file, stats: statsOf(file.path) }))
    .filter(({ file, stats }) => stampOf(stats) !== file.stamp)
    .sort((a, b) => (a.stats?.mtimeMs ?? 0) - (b.stats?.mtimeMs ?? 0));
  // The newest comes first, and right after it its subagents.
  for (let next = changed.pop(); next && Date.now() <= deadline; next = changed.pop()) {
    const { file, stats } = next;
    const { path, id, client, isSubagent } = file;
    const stamp = stampOf(stats);
    if (!stats) stopWatching(store, path);
    if (!stats || registry.get(id)) continue;
    for (const part of isSubagent ? [] : subagentsOf(path).filter((it) => !known.has(it))) {
      watchTranscript(store, part, { id, client, isSubagent: true });
      const added = { id, client, isSubagent: true, path: part, stamp: null };
      watched.push(added);
      changed.push({ file: added, stats: statsOf(part) });
    }
    const checkout = await ignoreFileErrors(location, () => findChange(project, file, { stamp, deadline }));
    if (!checkout) continue;
    const { worktree, root } = checkout;
    if (isForgotten(store, "session", id) || (await wasAnothers(checkout, root, stats))) {
      stopWatching(store, path);
      registry.addForeign(path);
    } else registry.add({ id, client, worktree, root }, undefined, stats.mtimeMs);
  }
  const sql = `SELECT path FROM transcripts JOIN sessions ON sessions.id = cursor ->> 'id' WHERE session_id IS NULL`;
  const joining = new Set(store.all<{ path: string }>(sql).map(({ path }) => path));
  for (const file of watched.filter(({ path }) => joining.has(path)))
    store.transaction(() => {
      stopWatching(store, file.path);
      registry.addFile(file.id, file);
    });
}

/** Registers the watched conversations that this project's forks go on from, and returns whether there were any. */
export function registerForkedSessions(store: Store): boolean {
  const missing = missingParents(store);
  if (missing.length === 0) return false;
  const registry = new SessionRegistry(store);
  const found = watchedTranscripts(store).flatMap((file) => {
    const link = missing.find(({ parent }) => parent === file.id);
    const fork = link && registry.get(link.fork);
    return fork ? { file, fork } : [];
  });
  for (const { file, fork } of found)
    store.transaction(() => {
      stopWatching(store, file.path);
      registry.add({ ...fork, id: file.id, pid: null }, file, statsOf(file.path)?.mtimeMs ?? fork.seenAt);
    });
  return found.length > 0;
}
