// What was forgotten must not be taken in again, from a transcript or a team's file. Only digests of it are kept.
import { digest, type Store } from "@lorepin/core-store";
import { hashText, positionsOf } from "../marks.ts";

/** Shorter words could stand anywhere by chance, and are left alone. */
const LEAD = 12;
const MARK = "[forgotten]";

type Kind = "note" | "session" | "text";

export type Scrub = ((text: string) => string) | undefined;

export const isForgotten = (store: Store, kind: Kind, key: string): boolean =>
  store.get("SELECT 1 FROM forgotten WHERE kind = ? AND key = ?", kind, key) !== undefined;

export const addTombstone = (store: Store, kind: Kind, key: string): unknown =>
  store.run("INSERT OR IGNORE INTO forgotten VALUES (?, ?)", kind, key);

/** In lower case, with every character where it was. */
const folded = (text: string): string =>
  text.replaceAll("İ", "i").toLowerCase().replaceAll("ς", "σ").replace(/\s/g, " ");

/** As it was written, line by line, and as a shell command quotes it. */
function keysOf(texts: string[]): string[] {
  const forms = texts
    .flatMap((text) => [text, ...text.split("\n")])
    .map((text) => text.trim().replace(/[.。]$/, ""))
    .flatMap((text) => [text, text.replace(/["$`\\]/g, "\\$&"), text.replaceAll("'", "'\\''")])
    .map(folded);
  return [...new Set(forms)]
    .filter((form) => form.length >= LEAD)
    .map((form) => `${hashText(form.slice(0, LEAD))} ${form.length} ${digest(form)}`);
}

export function forgetText(store: Store, texts: string[]): void {
  for (const key of keysOf(texts)) addTombstone(store, "text", key);
}

/** For words that someone chooses to remember after all. */
export function unforgetText(store: Store, texts: string[]): void {
  const sql = "DELETE FROM forgotten WHERE kind = 'text' AND key IN (SELECT value FROM json_each(?))";
  store.run(sql, JSON.stringify(keysOf(texts)));
}

/** Gives what replaces forgotten words in a text, or `undefined` if there are none. */
export function scrubber(store: Store): Scrub {
  const rows = store.all<{ key: string }>("SELECT key FROM forgotten WHERE kind = 'text'");
  if (rows.length === 0) return undefined;
  const longestFirst = rows.map(({ key }) => key.split(" ")).sort((a, b) => Number(b[1]) - Number(a[1]));
  const byLead = Map.groupBy(longestFirst, ([lead]) => Number(lead));
  return (text) => {
    const plain = folded(text);
    let [result, position] = ["", 0];
    for (const [start, lead] of positionsOf(plain, LEAD, (hash) => byLead.has(hash))) {
      const found = byLead
        .get(lead)
        ?.find(([, length, sum]) => digest(plain.slice(start, start + Number(length))) === sum);
      if (!found || start < position) continue;
      result += text.slice(position, start) + MARK;
      position = start + Number(found[1]);
    }
    return result + text.slice(position);
  };
}

/** As `JSON.stringify`, without forgotten words. */
export const scrubbedJson = (value: unknown, scrub: Scrub): string =>
  JSON.stringify(value, scrub && ((_key, it) => (typeof it === "string" ? scrub(it) : it)));
