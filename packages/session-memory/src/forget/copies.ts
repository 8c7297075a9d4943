// A fork of a conversation begins with a copy of it, and may be made at any time. So what is forgotten leaves a
// tombstone for each of its entries, by which their copies are known.

import type { TranscriptEntry } from "@lorepin/clients";
import type { Store } from "@lorepin/core-store";
import { addTombstone, clipMiddle, digest } from "@lorepin/core-store/internal";
import { HAS_CONTENT } from "../sessions/entries.ts";

/** An entry is identified by its time and this many characters, which new rules of redaction rarely change. */
const KEY_CHARACTERS = 24;
/** Earlier versions stored this much of a reply. */
const FORMER_REPLY_CHARACTERS = 8000;
/** Codex dates copied entries by the moment of the fork, and has written all of them within this time. */
const COPYING_MS = 5000;

/** Codex's conversations that were forked from one another. */
interface ForkFamily {
  id: string;
  /** If this one is a fork, its entries up to this time are copies. */
  copiedUntil: number;
}

export type StoredEntry = TranscriptEntry & { row: number };

export function entryText(entry: TranscriptEntry): string {
  if ("text" in entry) return entry.text;
  if (entry.kind === "tasks") return entry.tasks.map(({ text }) => text).join("\n");
  if (entry.kind === "command") return entry.command;
  if (entry.kind === "edit") return entry.path;
  if (entry.kind === "commit") return entry.subject;
  return entry.kind === "pull-request" ? entry.url : "";
}

/** An entry's text as every version has it, so that it can be compared with what an earlier one stored or forgot. */
export const comparedText = (entry: TranscriptEntry): string =>
  entry.kind === "reply" ? clipMiddle(entry.text, FORMER_REPLY_CHARACTERS) : entryText(entry);

const timeKey = (entry: TranscriptEntry): string =>
  digest(`${entry.at} ${entry.kind} ${entryText(entry).slice(0, KEY_CHARACTERS)}`);
const familyKey = (entry: TranscriptEntry, { id }: ForkFamily): string =>
  digest(`${id} ${entry.kind} ${comparedText(entry)}`);

/** `firstAt` is used as the time of the first entry if the session has none stored yet. */
export function familyOf(store: Store, session: string, firstAt = 0): ForkFamily | undefined {
  const sql = `SELECT cursor ->> '$.state.family' AS id, (SELECT min(at) FROM entries WHERE session_id = ?1) AS at
    FROM transcripts WHERE session_id = ?1 AND stream = ''`;
  const { id, at } = store.get<{ id: string | null; at: number | null }>(sql, session) ?? {};
  return id ? { id, copiedUntil: id === session ? 0 : (at ?? firstAt) + COPYING_MS } : undefined;
}

export function entriesOf(store: Store, session: string): StoredEntry[] {
  const sql = `SELECT id AS row, at, kind, data FROM entries WHERE session_id = ? AND ${HAS_CONTENT}`;
  return store
    .all<{ data: string }>(sql, session)
    .map(({ data, ...rest }) => ({ ...JSON.parse(data), ...rest }));
}

/** The keys of the tombstones for some entries of a session. */
export function copyKeys(store: Store, session: string, entries: TranscriptEntry[]): string[] {
  const family = familyOf(store, session);
  return entries.flatMap((entry) => {
    if (!family) return timeKey(entry);
    const originalsUntil = entry.at <= family.copiedUntil ? family.copiedUntil : 0;
    return [timeKey(entry), `${familyKey(entry, family)} ${originalsUntil}`];
  });
}

export function forgetEntries(store: Store, session: string, entries: TranscriptEntry[]): void {
  for (const key of copyKeys(store, session, entries)) addTombstone(store, "entry", key);
}

/** Recognizes the entries that some tombstone keys stand for, and their copies. */
export class CopyFinder {
  readonly #store: Store;
  /**
   * Maps a digest to a time. Up to then, the same words in a related conversation are the forgotten copy's original.
   */
  readonly #keys = new Map<string, number>();

  /** Without `keys`, it goes by the store's tombstones. */
  constructor(store: Store, keys?: string[]) {
    this.#store = store;
    const sql = "SELECT key FROM forgotten WHERE kind = 'entry'";
    for (const key of keys ?? store.all<{ key: string }>(sql).map((row) => row.key)) {
      const [sum = "", until = 0] = key.split(" ");
      this.#keys.set(sum, Math.max(Number(until), this.#keys.get(sum) ?? 0));
    }
  }

  get isEmpty(): boolean {
    return this.#keys.size === 0;
  }

  /** Returns a test of whether an entry of this session is forgotten, or a copy of one that is. */
  inSession(session: string, firstAt?: number): (entry: TranscriptEntry) => boolean {
    if (this.isEmpty) return () => false;
    const family = familyOf(this.#store, session, firstAt);
    return (entry) => {
      if (this.#keys.has(timeKey(entry))) return true;
      const until = family && this.#keys.get(familyKey(entry, family));
      return until !== undefined && entry.at <= Math.max(until, family?.copiedUntil ?? 0);
    };
  }

  /** Returns the stored entries that match, by session. */
  findAll(): Map<string, StoredEntry[]> {
    const sessions = this.#keys.size > 0 ? this.#store.all<{ id: string }>("SELECT id FROM sessions") : [];
    const found = sessions.map(
      ({ id }) => [id, entriesOf(this.#store, id).filter(this.inSession(id))] as const,
    );
    return new Map(found.filter(([, entries]) => entries.length > 0));
  }
}
