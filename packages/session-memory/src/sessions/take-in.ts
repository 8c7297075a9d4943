import { statSync } from "node:fs";
import { ifExists, type Store } from "@lorepin/core-store";
import { isAbsolute, within } from "../commands/shell.ts";
import type { Entry } from "../transcripts/entry.ts";
import { type Cursor, readTranscript, subagentFiles } from "../transcripts/read.ts";
import { SessionRegistry, type SessionRow, type TranscriptRow } from "./registry.ts";

/** A transcript with bytes that have not been read. */
export interface Unread extends TranscriptRow {
  stamp: string;
  bytes: number;
}

export interface TakeInOptions {
  /** The project's checkouts. Paths inside one are stored from its root, and so survive a move. */
  roots: string[];
  /** Reading stops soon after this moment, and a later call goes on from there. */
  deadline?: number;
  onBytes?(count: number): void;
}

const cursorOf = ({ cursor }: TranscriptRow): Cursor | undefined => (cursor ? JSON.parse(cursor) : undefined);

function ifGrown(file: TranscriptRow): Unread[] {
  const stats = ifExists(() => statSync(file.path));
  const stamp = `${stats?.size}:${stats?.mtimeMs}`;
  if (!stats?.isFile() || stamp === file.stamp) return [];
  return [{ ...file, stamp, bytes: Math.max(0, stats.size - (cursorOf(file)?.offset ?? 0)) }];
}

/** What there is to read of a session. With nothing new, it costs a `stat` for each file. */
export function unreadFiles(registry: SessionRegistry, session: SessionRow): Unread[] {
  const known = registry.files(session.id);
  const main = known.filter((file) => file.stream === "");
  const grown = main.flatMap(ifGrown);
  // Subagents end with their session, so a closed one needs no look at theirs.
  if (grown.length === 0 && session.endReason !== null && !session.stale) return [];
  const fresh = main
    .flatMap((file) => subagentFiles(file.path))
    .filter((path) => !known.some((it) => it.path === path));
  for (const path of fresh) registry.addFile(session.id, { path, isSubagent: true });
  const parts = (fresh.length > 0 ? registry.files(session.id) : known).filter((file) => file.stream !== "");
  return [...grown, ...parts.flatMap(ifGrown)];
}

/** `roots` is longest first, so that a worktree nested in another one wins. */
function fromRoot(path: string, roots: string[]): string {
  const root = roots.find((it) => path === it || path.startsWith(`${it}/`));
  return root === undefined ? path : path.slice(root.length + 1) || ".";
}

function localize(entry: Entry, roots: string[]): Entry | undefined {
  if (entry.kind === "command") {
    const dir = fromRoot(within(entry.dir, ""), roots);
    // Agents like to start with `cd` to the project's full path, which says nothing and goes stale with a move.
    const [lead = "", target = ""] = entry.command.match(/^cd ["']?([^\s"';&]+)["']? && /) ?? [];
    const local = isAbsolute(target) ? fromRoot(within(target, ""), roots) : target;
    const isHome = isAbsolute(target) && !isAbsolute(local);
    return isHome ? { ...entry, dir: local, command: entry.command.slice(lead.length) } : { ...entry, dir };
  }
  if (entry.kind !== "edit") return entry;
  const path = fromRoot(entry.path, roots);
  // What a shell writes outside the project is scratch.
  return entry.byShell && isAbsolute(path) ? undefined : { ...entry, path };
}

/** An entry's key is its place in the session, so reading a file twice stores nothing twice. */
function saveEntry(store: Store, sessionId: string, stream: string, { at, n, kind, ...data }: Entry): void {
  store.run(
    `INSERT INTO entries (session_id, at, stream, n, kind, data) VALUES (?, ?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET kind = excluded.kind, data = excluded.data`,
    sessionId,
    at,
    stream,
    n,
    kind,
    JSON.stringify(data),
  );
}

const isDeed = ({ kind }: Entry): boolean => ["edit", "command", "commit", "pull-request"].includes(kind);

/** Stores what is new in a transcript, a batch at a time together with its cursor. False if time ran out. */
export async function takeIn(
  store: Store,
  session: SessionRow,
  file: Unread,
  options: TakeInOptions,
): Promise<boolean> {
  const registry = new SessionRegistry(store);
  const known = [session.root, ...options.roots]
    .map((root) => within(root, ""))
    .sort((a, b) => b.length - a.length);
  let last = cursorOf(file);
  for (const { entries, cursor, isLast } of readTranscript(file.path, last)) {
    // A conversation from before the repository moved knows it only by the folder it was started in.
    const { startedIn } = cursor.state;
    const roots = startedIn ? [...known, within(startedIn, "")] : known;
    const own = file.stream
      ? entries.filter(isDeed).map((entry) => ({ ...entry, bySubagent: true }))
      : entries;
    store.transaction(() => {
      for (const entry of own.flatMap((it) => localize(it, roots) ?? []))
        saveEntry(store, session.id, file.stream, entry);
      registry.saveCursor(file.path, cursor, isLast ? file.stamp : null);
      store.run("UPDATE sessions SET stale = 1 WHERE id = ?", session.id);
    });
    options.onBytes?.(Math.max(0, cursor.offset - (last?.offset ?? 0)));
    last = cursor;
    if (!isLast && Date.now() > (options.deadline ?? Number.POSITIVE_INFINITY)) return false;
    await new Promise(setImmediate);
  }
  return true;
}
