import type { Eraser } from "@lorepin/core-store";
import { dropForgottenRows } from "@lorepin/core-store/internal";
import type { Note } from "./note.ts";
import { wordsIn } from "./note.ts";
export const eraser: Eraser = {
  /** A note that says the same anew, under another id, stays. */
  drop(store, { texts }) {
    const notes: Note[] = dropForgottenRows<{ data: string }>(store, "notes", "note", "data").map(
      ({ data }) => JSON.parse(data),
    );
    store.run("DELETE FROM wordings WHERE note_id IN (SELECT key FROM forgotten WHERE kind = 'note')");
    store.run("DELETE FROM sightings WHERE key NOT IN (SELECT key FROM anchors)");
    for (const note of notes) {
      store.run("DELETE FROM team_files WHERE id = ?", note.id);
      texts.push(...wordsIn(note));
    }
  },
};
