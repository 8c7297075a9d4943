import type { ExchangeTable, TableRow } from "@lorepin/core-store";
import { withLaterUpdate } from "@lorepin/core-store/internal";
import { type Anchor, type Note, noteTextKey, placeName } from "./note.ts";
import { requestRefresh } from "./rules/store.ts";
import { NOTE_FIELDS } from "./schema.ts";
import { NoteStore } from "./store.ts";
import { recordTextHistory } from "./text-history.ts";

const noteIn = ({ data }: TableRow): Note => JSON.parse(String(data));
const yesOrNo = ([value]: unknown[]): string => (value ? "yes" : "no");

function combinedNote(row: TableRow, sources: TableRow[]): TableRow {
  const note = noteIn(row);
  const updated = withLaterUpdate(row);
  const updatedAt = new Date(Number(updated.updated_at)).toISOString();
  // A team file would overwrite a mirror, and with it what was changed on the other side.
  const isMirror = sources.every((it) => noteIn(it).isMirror === true);
  return { ...updated, key: noteTextKey(note.text), data: JSON.stringify({ ...note, updatedAt, isMirror }) };
}

export const tables: ExchangeTable[] = [
  {
    name: "notes",
    label: "Notes",
    key: ["id", "scope"],
    latest: "changes",
    local: ["seq"],
    json: ["data"],
    // The others are copies of the team's files, which git brings.
    where: "scope = '*'",
    after: (store, { data }) => void new NoteStore(store, "").saveOwn(JSON.parse(String(data))),
    byField: {
      noun: "note",
      fields: NOTE_FIELDS.fields,
      describe: {
        anchors: ([anchors]) => (anchors as Anchor[]).map(placeName).join(", "),
        pinned: yesOrNo,
        retired: yesOrNo,
      },
      combined: combinedNote,
      // Forgetting the note must reach these words in conversations too.
      lost: (store, row) => recordTextHistory(store, noteIn(row)),
    },
  },
  { name: "wordings", key: ["note_id", "key"] },
  // The rules that were picked up come with the conversations, and are picked up from those again.
  { name: "rule_changes", label: "Changes to rules", key: ["id"], after: requestRefresh },
];
