// How the fields that users edit are named in a conflict, and what else changes when two stores' edits are combined.
import { PRIORITIES } from "@lorepin/core-store";
import type { FieldRules, Row } from "@lorepin/core-store/exchange";
import { type Anchor, type Note, noteWording, placeName, textKey } from "@lorepin/session-memory/notes";
import { BRANCH_TEXTS, DISPATCHES, NOTES, PROFILE, PROTOCOLS, TODOS } from "./fields.ts";

const noteIn = ({ data }: Row): Note => JSON.parse(String(data));
const priority = ([place]: unknown[]): string => PRIORITIES[Number(place)] ?? String(place);
const yesOrNo = ([value]: unknown[]): string => (value ? "yes" : "no");
const jsonText = ([json]: unknown[]): string => JSON.parse(String(json)) ?? "";

/** Recall reads rows again when this time changes. */
const touched = (row: Row): Row => ({ ...row, updated_at: Number(row.updated_at) + 1 });

function combinedNote(row: Row, sources: Row[]): Row {
  const note = noteIn(row);
  const updatedAt = new Date(Number(touched(row).updated_at)).toISOString();
  // A team file would overwrite a mirror, and with it what was changed on the other side.
  const isMirror = sources.every((it) => noteIn(it).isMirror === true);
  return { ...touched(row), key: textKey(note.text), data: JSON.stringify({ ...note, updatedAt, isMirror }) };
}

/** By table. */
export const FIELD_RULES: Record<string, FieldRules> = {
  todos: {
    noun: "todo",
    fields: TODOS.fields,
    describe: { priority, status: ([status, by]) => (by ? `${status} by ${by}` : String(status)) },
    combined: touched,
  },
  branch_texts: { noun: "branch", fields: BRANCH_TEXTS.fields },
  profile: {
    noun: "project",
    fields: PROFILE.fields,
    describe: { name: jsonText, description: jsonText, stage: jsonText },
  },
  notes: {
    noun: "note",
    fields: NOTES.fields,
    describe: {
      anchors: ([anchors]) => (anchors as Anchor[]).map(placeName).join(", "),
      pinned: yesOrNo,
      retired: yesOrNo,
    },
    combined: combinedNote,
    // Forgetting the note must reach these words in conversations too.
    lost: (store, row) => noteWording(store, noteIn(row)),
  },
  dispatches: {
    noun: "task",
    fields: DISPATCHES.fields,
    describe: { priority, status: ([status]) => String(status) },
  },
  protocols: {
    noun: "protocol",
    fields: PROTOCOLS.fields,
    describe: { deprecation: ([at, by]) => (by ? `superseded by ${by}` : at ? "deprecated" : "in use") },
  },
};
