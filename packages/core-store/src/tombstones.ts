// What was forgotten must not be imported again from a transcript or a team's file. Only digests of it are kept.

import { coreSchema } from "./schema.ts";
import type { Schema } from "./store/schema-types.ts";
import type { Store } from "./store/store.ts";
import { tracked } from "./tracking/changes.ts";
import { digest } from "./util/digest.ts";
import { hashText, positionsOf } from "./util/rolling-hash.ts";

/** The shortest text that is erased elsewhere, and the prefix that is hashed. A shorter one could occur by chance. */
const PREFIX_CHARS = 12;
/** The shortest part of a text that is erased elsewhere. A shorter one may be just a command or a name. */
export const SENTENCE_CHARS = 40;
/** Fields that identify something, and so are never scrubbed. */
const NAMES = /^(?:branch|movedTo|path|dir|cwd|root|startedIn|worktree|tool|client|kind)$/;
const COMMANDS = /^(?:command|variant|words)$/;
/** What replaces forgotten text. */
export const FORGOTTEN_MARK = "[forgotten]";

/** The tombstones' table. `kind` is what was forgotten, such as "todo", and `key` its id, or for "text" its digests. */
export const tombstoneSchema: Schema = {
  owner: "tombstones",
  needs: [coreSchema],
  migrations: [
    // A store of version 1 has this table already, from session-memory's schema.
    () =>
      "CREATE TABLE IF NOT EXISTS forgotten (kind TEXT NOT NULL, key TEXT NOT NULL, PRIMARY KEY (kind, key)) STRICT, WITHOUT ROWID;" +
      tracked("forgotten", ["kind", "key"]),
    // Git's events are found again whenever the reflog is read.
    `CREATE TRIGGER events_stay_forgotten BEFORE INSERT ON events
     WHEN EXISTS (SELECT 1 FROM forgotten WHERE kind = 'event' AND key = new.id)
     BEGIN SELECT RAISE(IGNORE); END;
     CREATE TRIGGER forgotten_conflicts AFTER INSERT ON forgotten
     BEGIN
       DELETE FROM events WHERE type = 'conflict' AND source = 'lorepin' AND data ->> 'subject' = new.key;
     END;`,
  ],
};

/** Returns a text without what was forgotten. `field` is the text's name in its record. */
export type Scrub = (text: string, field: string) => string;

/** Whether something has a tombstone. */
export const isForgotten = (store: Store, kind: string, key: string): boolean =>
  store.get("SELECT 1 FROM forgotten WHERE kind = ? AND key = ?", kind, key) !== undefined;

/** How many tombstones of a kind there are. */
export const countTombstones = (store: Store, kind: string): number =>
  store.get<{ n: number }>("SELECT count(*) AS n FROM forgotten WHERE kind = ?", kind)?.n ?? 0;

/** Marks something as forgotten. The features' erasers then delete it. */
export const addTombstone = (store: Store, kind: string, key: string): unknown =>
  store.run("INSERT OR IGNORE INTO forgotten VALUES (?, ?)", kind, key);

/** Whether a text is long enough and reads as a sentence. A path or a URL does not, however long it is. */
export const isSentence = (text: string): boolean =>
  text.length >= SENTENCE_CHARS && (text.split(" ").length > 3 || /[^\0-\u0dff]{4}/.test(text));

/** Whether a field holds what someone said. So does a command that hands a text to Lorepin. */
export const isProse = (text: string, field: string): boolean =>
  !NAMES.test(field) && (!COMMANDS.test(field) || /lorepin\S* [a-z]/.test(text));

/** Lower-cases a text without changing any character's offset. */
export const foldCase = (text: string): string =>
  text.replaceAll("İ", "i").toLowerCase().replaceAll("ς", "σ").replace(/\s/g, " ");

/** The keys for a text, and for each of its lines and of `others` that is a sentence; each also as a shell quotes it. */
export function tombstoneKeys(whole: string, others: string[] = []): string[] {
  const parts = [whole, ...others].flatMap((text) => [text, ...text.split("\n")]);
  const forms = [whole, ...parts.filter((part) => isSentence(part.trim()))]
    .map((text) => text.trim().replace(/[.。]$/, ""))
    .flatMap((text) => [text, text.replace(/["$`\\]/g, "\\$&"), text.replaceAll("'", "'\\''")])
    .map(foldCase);
  return [...new Set(forms)]
    .filter((form) => form.length >= PREFIX_CHARS)
    .map((form) => `${hashText(form.slice(0, PREFIX_CHARS))} ${form.length} ${digest(form)}`);
}

/** Keeps a text, and its sentences, out of all that is read later. */
export function forgetWords(store: Store, text: string): void {
  for (const key of tombstoneKeys(text)) addTombstone(store, "text", key);
}

/** Returns a function that removes forgotten text, or `undefined` if no text was forgotten. */
export function scrubber(store: Store): Scrub | undefined {
  const rows = store.all<{ key: string }>("SELECT key FROM forgotten WHERE kind = 'text'");
  if (rows.length === 0) return undefined;
  const needles = rows
    .map(({ key }) => key.split(" "))
    .map(([prefix, length, sum]) => ({ prefix: Number(prefix), length: Number(length), sum }));
  const byPrefix = Map.groupBy(
    needles.sort((a, b) => b.length - a.length),
    ({ prefix }) => prefix,
  );
  return (text, field) => {
    if (NAMES.test(field)) return text;
    const plain = foldCase(text);
    const shortest = isProse(text, field) ? PREFIX_CHARS : SENTENCE_CHARS;
    let [result, position] = ["", 0];
    for (const [start, prefix] of positionsOf(plain, PREFIX_CHARS, (hash) => byPrefix.has(hash))) {
      const found = byPrefix
        .get(prefix)
        ?.find(({ length, sum }) => length >= shortest && digest(plain.slice(start, start + length)) === sum);
      if (!found || start < position) continue;
      result += text.slice(position, start) + FORGOTTEN_MARK;
      position = start + found.length;
    }
    return result + text.slice(position);
  };
}

/** As `JSON.stringify`, without forgotten words. */
export const scrubbedJson = (value: unknown, scrub: Scrub | undefined): string =>
  JSON.stringify(value, scrub && ((field, it) => (typeof it === "string" ? scrub(it, field) : it)));

/** Deletes the rows of a table whose id has a tombstone of that kind, and returns these columns of them. */
export function dropForgottenRows<Row>(store: Store, table: string, kind: string, columns: string): Row[] {
  const sql = `DELETE FROM ${table} WHERE id IN (SELECT key FROM forgotten WHERE kind = ?) RETURNING ${columns}`;
  return store.all(sql, kind);
}
