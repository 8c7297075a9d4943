// What was forgotten must not be taken in again, from a transcript or a team's file. Only digests of it are kept.
import { digest, type Store } from "@lorepin/core-store";
import { hashText, positionsOf } from "../marks.ts";
import { type Note, type Words, wordsIn } from "../notes/note.ts";

/** A shorter note could stand anywhere by chance. */
const LEAD = 12;
/** So could a shorter part of one, such as a command or a library's name. */
export const SENTENCE = 40;
/** Fields that must go on meaning what they do. */
const NAMES = /^(?:branch|movedTo|path|dir|cwd|root|startedIn|worktree|tool|client|kind)$/;
const COMMANDS = /^(?:command|variant|words)$/;
export const MARK = "[forgotten]";

export type Kind =
  "note" | "session" | "entry" | "text" | "todo" | "record" | "event" | "memory" | "task" | "protocol";

/** Gives a text without what was forgotten. `field` is its name in a record. */
export type Scrub = (text: string, field: string) => string;

export const isForgotten = (store: Store, kind: Kind, key: string): boolean =>
  store.get("SELECT 1 FROM forgotten WHERE kind = ? AND key = ?", kind, key) !== undefined;

export const countTombstones = (store: Store, kind: Kind): number =>
  store.get<{ n: number }>("SELECT count(*) AS n FROM forgotten WHERE kind = ?", kind)?.n ?? 0;

export const addTombstone = (store: Store, kind: Kind, key: string): unknown =>
  store.run("INSERT OR IGNORE INTO forgotten VALUES (?, ?)", kind, key);

/** A path or an address is none, however long. */
export const isSentence = (text: string): boolean =>
  text.length >= SENTENCE && (text.split(" ").length > 3 || /[^\0-\u0dff]{4}/.test(text));

/** Whether a field holds what someone said. So does a command that hands a text to Lorepin. */
export const isProse = (text: string, field: string): boolean =>
  !NAMES.test(field) && (!COMMANDS.test(field) || /lorepin\S* [a-z]/.test(text));

/** In lower case, with every character where it was. */
export const folded = (text: string): string =>
  text.replaceAll("İ", "i").toLowerCase().replaceAll("ς", "σ").replace(/\s/g, " ");

/** Its text, and those of its lines and other parts that are sentences; each also as a shell command quotes it. */
function keysOf(words: Words): string[] {
  const parts = wordsIn(words).flatMap((text) => [text, ...text.split("\n")]);
  const forms = [words.text, ...parts.filter((part) => isSentence(part.trim()))]
    .map((text) => text.trim().replace(/[.。]$/, ""))
    .flatMap((text) => [text, text.replace(/["$`\\]/g, "\\$&"), text.replaceAll("'", "'\\''")])
    .map(folded);
  return [...new Set(forms)]
    .filter((form) => form.length >= LEAD)
    .map((form) => `${hashText(form.slice(0, LEAD))} ${form.length} ${digest(form)}`);
}

/** Called before a note is changed, so that forgetting it later reaches its earlier words too. */
export function noteWording(store: Store, note: Note): void {
  for (const key of keysOf(note)) store.run("INSERT OR IGNORE INTO wordings VALUES (?, ?)", note.id, key);
}

export function forgetText(store: Store, note: Note): void {
  noteWording(store, note);
  store.run("INSERT OR IGNORE INTO forgotten SELECT 'text', key FROM wordings WHERE note_id = ?", note.id);
  store.run("DELETE FROM wordings WHERE note_id = ?", note.id);
}

/** Keeps a text, and its sentences, out of all that is read later. */
export function forgetWords(store: Store, text: string): void {
  for (const key of keysOf({ text, why: null, alternatives: [], answer: null }))
    addTombstone(store, "text", key);
}

/** For words that someone chooses to remember after all. */
export function unforgetText(store: Store, words: Words): void {
  const sql = "DELETE FROM forgotten WHERE kind = 'text' AND key IN (SELECT value FROM json_each(?))";
  store.run(sql, JSON.stringify(keysOf(words)));
}

/** `undefined` if nothing was forgotten. */
export function scrubber(store: Store): Scrub | undefined {
  const rows = store.all<{ key: string }>("SELECT key FROM forgotten WHERE kind = 'text'");
  if (rows.length === 0) return undefined;
  const needles = rows
    .map(({ key }) => key.split(" "))
    .map(([lead, length, sum]) => ({ lead: Number(lead), length: Number(length), sum }));
  const byLead = Map.groupBy(
    needles.sort((a, b) => b.length - a.length),
    ({ lead }) => lead,
  );
  return (text, field) => {
    if (NAMES.test(field)) return text;
    const plain = folded(text);
    const shortest = isProse(text, field) ? LEAD : SENTENCE;
    let [result, position] = ["", 0];
    for (const [start, lead] of positionsOf(plain, LEAD, (hash) => byLead.has(hash))) {
      const found = byLead
        .get(lead)
        ?.find(({ length, sum }) => length >= shortest && digest(plain.slice(start, start + length)) === sum);
      if (!found || start < position) continue;
      result += text.slice(position, start) + MARK;
      position = start + found.length;
    }
    return result + text.slice(position);
  };
}

/** As `JSON.stringify`, without forgotten words. */
export const scrubbedJson = (value: unknown, scrub: Scrub | undefined): string =>
  JSON.stringify(value, scrub && ((field, it) => (typeof it === "string" ? scrub(it, field) : it)));
