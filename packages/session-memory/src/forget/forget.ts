// What can be forgotten. Once it is out of the store's rows, `Store.purge` takes it out of the bytes.
import { clip, LorepinError, oneLine, type Project } from "@lorepin/core-store";
import { NoteStore, type StoredNote } from "../notes/store.ts";

export { dropForgottenNotes, forgetNote } from "./note.ts";
export { forgetSession } from "./session.ts";
export { scrubber } from "./tombstones.ts";

export type Target = { kind: "note"; id: string; note: StoredNote } | { kind: "session"; id: string };

/** A note, or a conversation by the start of its id. */
export function findTarget({ store, location }: Project, given: string): Target {
  const notes = new NoteStore(store, location.worktree).startingWith(given);
  const sql = `SELECT id FROM sessions WHERE instr(id, ?) = 1 LIMIT 2`;
  const targets: Target[] = [
    ...notes.map((note) => ({ kind: "note", id: note.id, note }) as const),
    ...store.all<{ id: string }>(sql, given).map(({ id }) => ({ kind: "session", id }) as const),
  ];
  const target =
    targets.find(({ id }) => id === given) ?? (targets.length === 1 && given.length >= 4 && targets[0]);
  if (target) return target;
  const problem = targets.length > 0 ? "Give more of the id than" : "No note and no conversation has the id";
  throw new LorepinError("NOT_FOUND", `${problem} ${clip(oneLine(given), 60)}.`, {
    hint: "`lorepin notes` lists notes, and `lorepin recall` names the conversation of each message.",
  });
}
