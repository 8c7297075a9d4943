import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { ApiOutputs } from "../../src/offered.ts";
import { quoted } from "../data/actions.ts";
import { ONCE, useQuery } from "../data/live.ts";
import { href, useRoute } from "../data/route.ts";
import { Dialog, editedFields, SelectField } from "../ui/dialog.tsx";

export type Note = ApiOutputs["notes show"];
export type NoteForm = (props: { note: Note; onClose(): void }) => JSX.Element;

export const anchorLabel = ({ path, symbol }: Note["anchors"][number]): string =>
  symbol ? `${path}#${symbol}` : path;

type TextField = { name: "text" | "answer" | "why" | "alternatives"; label: string };

/** Makes a form for some of a note's texts. Only those that were changed are sent. */
const textsForm =
  (title: string, operation: string, done: string, fields: TextField[]): NoteForm =>
  ({ note, onClose }) => {
    const [before] = useState(() =>
      Object.fromEntries(fields.map(({ name }) => [name, [note[name]].flat().join("\n")])),
    );
    const inputOf = (values: Record<string, string>): object | undefined => {
      const edited = editedFields(values, before);
      const lists = edited?.alternatives !== undefined && { alternatives: edited.alternatives.split("\n") };
      return edited && { id: note.id, ...edited, ...lists };
    };
    return (
      <Dialog<Note>
        title={title}
        action="Save"
        operation={operation}
        inputOf={inputOf}
        current={Object.fromEntries(fields.map(({ name }) => [name, note[name]]))}
        done={({ text }) => `${done} ${quoted(text)}.`}
        onClose={onClose}
      >
        {fields.map(({ name, label }) => (
          <label key={name}>
            <span>{label}</span>
            <textarea
              name={name}
              defaultValue={before[name]}
              rows={6 / fields.length}
              required={fields.length === 1}
            />
          </label>
        ))}
      </Dialog>
    );
  };

export const Reword = textsForm("Reword the note", "notes edit", "Reworded", [
  { name: "text", label: "New words, true of the code as it is now" },
]);
export const Answer = textsForm("Answer the question", "notes answer", "Answered", [
  { name: "answer", label: "Answer" },
]);
export const EditReasons = textsForm("Edit the reasons", "notes edit", "Saved the reasons for", [
  { name: "why", label: "Why" },
  { name: "alternatives", label: "Not chosen, one on each line" },
]);

export const Move: NoteForm = ({ note: { id, text, anchors, state }, onClose }) => {
  const [list, changes] = [useId(), useQuery("notes diff", { id }, ONCE).data ?? []];
  const candidates = [...new Set(changes.flatMap((it) => it.candidates))];
  // A file that the text only cites is no anchor, so the note cannot leave it.
  const stored = anchors.filter(({ isOnlyCited }) => !isOnlyCited);
  const left = stored.find((it) => it.state === state) ?? stored[0];
  return (
    <Dialog
      title="Move the note"
      action="Move"
      operation="notes move"
      inputOf={(fields) => ({ id, ...fields })}
      done={({ anchors: [first] }: Note) => `Moved ${quoted(text)} to ${first && anchorLabel(first)}.`}
      onClose={onClose}
    >
      <label>
        <span>To this file, folder or file#symbol</span>
        <input
          name="to"
          list={list}
          defaultValue={candidates[0]}
          placeholder="src/cart.ts#total"
          autocomplete="off"
          required
        />
        <datalist id={list}>
          {candidates.map((it) => (
            <option key={it} value={it} />
          ))}
        </datalist>
      </label>
      {candidates.length > 0 && (
        <p class="dim small text">New since the note was written: {candidates.slice(0, 3).join(", ")}</p>
      )}
      {left && (
        <SelectField
          name="from"
          label="From"
          options={stored.map((it) => [anchorLabel(it), anchorLabel(it)])}
          chosen={anchorLabel(left)}
        />
      )}
    </Dialog>
  );
};

/** Only a team note is asked about, since its file cannot be brought back as it was. */
export const RemoveShared: NoteForm = ({ note: { id, text, file }, onClose }) => (
  <Dialog
    title="Remove this note for the team?"
    action="Remove"
    isDangerous
    operation="notes remove"
    inputOf={() => ({ id })}
    done={`Removed ${quoted(text)}.`}
    onClose={onClose}
  >
    <p class="text clamp">{text}</p>
    <p class="dim text">This deletes {file}. You keep a copy under Removed.</p>
  </Dialog>
);

export const Erase: NoteForm = ({ note: { id, text, file }, onClose }) => {
  const route = useRoute();
  return (
    <Dialog
      title="Erase this note for good?"
      action="Erase"
      isDangerous
      operation="forget"
      inputOf={() => ({ id })}
      done={(erased: ApiOutputs["forget"]) =>
        [`Erased ${quoted(text)}.`, ...(erased?.message.split("\n").slice(1) ?? [])].join(" ")
      }
      onDone={() => location.replace(href({ ...route, id: undefined }))}
      onClose={onClose}
    >
      <p class="text clamp">{text}</p>
      <p class="dim text">
        Its words are also erased from conversations and snapshots, and from your other machines once you sync
        {file && `, and ${file} is deleted`}. This cannot be undone.
      </p>
    </Dialog>
  );
};
