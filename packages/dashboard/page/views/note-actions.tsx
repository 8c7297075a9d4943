import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { quoted, useAction } from "../data/actions.ts";
import {
  Answer,
  EditReasons,
  Erase,
  Move,
  type Note,
  type NoteForm,
  RemoveShared,
  Reword,
} from "./note-forms.tsx";

export function NoteActions({ note }: { note: Note }): JSX.Element {
  const { id, kind, state, isPinned, isRetired, file } = note;
  const [act, [opened, setOpened], name] = [useAction(), useState<{ Form: NoteForm }>(), quoted(note.text)];
  // When a button goes, the focus moves to the one named "edit".
  const button = (label: string, onClick: () => unknown, isPrimary = false): JSX.Element => (
    <button
      type="button"
      class={isPrimary ? "primary" : undefined}
      data-focus={`${id} ${label === "Reword" || label === "Restore" ? "edit" : label}`}
      onClick={onClick}
    >
      {label}
    </button>
  );
  const open = (Form: NoteForm) => () => setOpened({ Form });
  const run = (operation: string, done: string) => () => act(operation, { id }, done);
  return (
    <div class="row">
      {isRetired ? (
        button("Restore", run("notes restore", `Restored ${name}.`), true)
      ) : (
        <>
          {state === "changed" && button("It still holds", run("notes confirm", `Confirmed ${name}.`), true)}
          {button("Reword", open(Reword))}
          {kind === "question" && button("Answer", open(Answer))}
          {button("Edit the reasons", open(EditReasons))}
          {button("Move", open(Move), state === "gone")}
          {isPinned
            ? button("Unpin", run("notes unpin", `Took ${name} out of the brief.`))
            : button("Pin to every brief", run("notes pin", `Every brief now tells ${name}.`))}
          {button("Remove", file ? open(RemoveShared) : run("notes remove", `Removed ${name}.`))}
        </>
      )}
      {button("Erase for good", open(Erase))}
      {opened && <opened.Form note={note} onClose={() => setOpened(undefined)} />}
    </div>
  );
}
