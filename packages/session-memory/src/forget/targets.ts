// What an id that Lorepin has shown stands for, and the tombstones that forget it.
import type { Project, Store } from "@lorepin/core-store";
import { NoteStore, type StoredNote } from "../notes/store.ts";
import type { Item } from "../recall/item.ts";
import { memoryKey } from "../recall/memory-files.ts";
import { CopyFinder, copyKeys, entriesOf, forgetEntries } from "./copies.ts";
import { addTombstone, forgetWords, isSentence } from "./tombstones.ts";

/** `id` is the whole one, and `text` is what the user knows the thing by. */
export type Target = { id: string; text: string } & (
  | { kind: "note"; note: StoredNote }
  | { kind: "session"; messages: number; forks: string[] }
  | { kind: "message"; session: string }
  | { kind: "todo" | "record" | "event" | "commit" | "memory" | "task" | "protocol" }
);

const ROWS = {
  todo: "SELECT id, text FROM todos",
  record: "SELECT id, ifnull(message, '') AS text FROM records",
  event: "SELECT id, message AS text FROM events",
};

function sessionTarget(store: Store, id: string): Target {
  const entries = entriesOf(store, id);
  const messages = entries.flatMap((it) => (it.kind === "prompt" || it.kind === "reply" ? it.text : []));
  const sharing = new CopyFinder(store, copyKeys(store, id, entries)).findAll();
  const forks = [...sharing.keys()].filter((it) => it !== id);
  return { kind: "session", id, text: messages[0] ?? "", messages: messages.length, forks };
}

/** A hand-off is made from its conversation, and can only go with it. */
function hitTarget(store: Store, { kind, id, text, session }: Item): Target[] {
  if (kind === "commit" || kind === "memory") return [{ kind, id, text }];
  if (!session) return [];
  if (kind === "handoff") return [sessionTarget(store, session)];
  return kind === "message" ? [{ kind, id, text, session }] : [];
}

/** All whose id starts as given. `hit` is what recall has under that id, since some things have an id only there. */
export function findTargets({ store, location }: Project, given: string, hit?: Item): Target[] {
  const starting = (select: string): { id: string; text: string }[] =>
    store.all(`${select} WHERE instr(id, ?) = 1 LIMIT 2`, given);
  const notes = new NoteStore(store, location.worktree).startingWith(given);
  return [
    ...notes.map((note): Target => ({ kind: "note", id: note.id, text: note.text, note })),
    ...starting("SELECT id FROM sessions").map(({ id }) => sessionTarget(store, id)),
    ...(["todo", "record", "event"] as const).flatMap((kind) =>
      starting(ROWS[kind]).map((it) => ({ kind, ...it })),
    ),
    ...(hit ? hitTarget(store, hit) : []),
  ];
}

/** Whether its words go wherever they are quoted. A short message or subject, such as "run the tests", recurs by chance. */
export const isQuotable = ({ kind, text }: Target): boolean =>
  kind !== "session" && ((kind !== "message" && kind !== "commit") || isSentence(text));

/** For all but a note, which `forgetNote` takes with its file. A commit's `id` must be its whole hash. */
export function addTombstones(store: Store, target: Exclude<Target, { kind: "note" }>): void {
  const { kind, id, text } = target;
  if (kind === "session") return void addTombstone(store, kind, id);
  if (kind === "memory") return void addTombstone(store, kind, memoryKey(text));
  if (kind === "message") {
    const entries = entriesOf(store, target.session).filter(({ row }) => `m${row}` === id);
    forgetEntries(store, target.session, entries);
    if (isQuotable(target)) forgetWords(store, text);
    return;
  }
  if (kind === "commit") addTombstone(store, "event", `commit:${id}`);
  else addTombstone(store, kind, id);
  if (isQuotable(target)) forgetWords(store, text);
  // Records name a todo by its id and its text, which together are never too short to be looked for.
  if (kind === "todo") forgetWords(store, `${id} ${text}`);
  // A goodbye's event repeats its record.
  const record = store.get<{ id: string | null }>(
    "SELECT data ->> 'record' AS id FROM events WHERE id = ? AND source = 'lorepin'",
    id,
  );
  if (record?.id) addTombstone(store, "record", record.id);
}
