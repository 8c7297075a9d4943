import { basename } from "node:path";
import type { ForgetTarget, Forgetter, Project } from "@lorepin/core-store";
import { addTombstone, oneLine } from "@lorepin/core-store/internal";
import { type Note, noteTextKey } from "../note.ts";
import { notebookOf } from "../notebook.ts";
import { forgetPages } from "../obsidian/sync.ts";
import { ruleTargets } from "../rules/erasure.ts";
import { fileFor, removeNoteFile, requireCheckedOut } from "../team/write.ts";
import { forgetText } from "../text-history.ts";

/** Forgetting a note also forgets the notes with the same text, and removes its team file. */
const noteTarget = (project: Project, note: Note): ForgetTarget => ({
  kind: "note",
  id: note.id,
  text: note.text,
  addTombstones(store) {
    requireCheckedOut(project, note);
    const sql = "SELECT data FROM notes WHERE id = ? OR key = ?";
    const rows = store.all<{ data: string }>(sql, note.id, noteTextKey(note.text));
    for (const copy of rows.map(({ data }): Note => JSON.parse(data))) {
      for (const key of [copy.id, `${copy.id} ${noteTextKey(copy.text)}`]) addTombstone(store, "note", key);
      forgetText(store, copy);
    }
    store.run("DELETE FROM file_edits WHERE path = ?", note.file);
    // The name of its file holds its first words.
    const name = basename(note.file ?? fileFor(note));
    return name.includes(note.id) ? [name] : undefined;
  },
  removeFiles: () => note.file && removeNoteFile(project.location.root, note.file),
  details: { file: note.file, restored: note.replaces },
  remarks: [
    ...(note.file ? [`Removed ${oneLine(note.file)}; if it was committed, git's history still has it.`] : []),
    ...(note.replaces.length > 0
      ? [`What it superseded is in effect again, unless it is forgotten too: ${note.replaces.join(", ")}.`]
      : []),
  ],
});

export const forgetter: Forgetter = {
  async find(context, prefix) {
    const { project, notes } = await notebookOf(context);
    const found = notes.startingWith(prefix).map((note) => noteTarget(project, note));
    return [...found, ...ruleTargets(project.store, prefix)];
  },
  purge: forgetPages,
};
