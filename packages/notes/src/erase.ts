import type { Eraser } from "@lorepin/core-store";
import { dropForgottenRows } from "@lorepin/core-store/internal";
import { type Note, noteWordsOf } from "./note.ts";
import { dropForgottenRules, scrubRules } from "./rules/erasure.ts";

export const eraser: Eraser = {
  /** Deletes by id, so a later note with the same text is kept. */
  drop(store, { texts }) {
    const rows = dropForgottenRows<{ data: string }>(store, "notes", "note", "data");
    store.run("DELETE FROM wordings WHERE note_id IN (SELECT key FROM forgotten WHERE kind = 'note')");
    store.run("DELETE FROM sightings WHERE key NOT IN (SELECT key FROM anchors)");
    for (const note of rows.map(({ data }): Note => JSON.parse(data))) {
      store.run("DELETE FROM team_files WHERE id = ?", note.id);
      texts.push(...noteWordsOf(note));
    }
    texts.push(...dropForgottenRules(store));
  },
  scrub: (store, scrub, { sessions }) => void scrubRules(store, scrub, sessions),
};
