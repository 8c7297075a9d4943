import type { Todo } from "@lorepin/project-state";
import type { JSX } from "preact";
import { useContext, useState } from "preact/hooks";
import { quoted, useAction } from "../data/actions.ts";
import { LiveContext } from "../data/live.ts";
import { Dialog, editedFields, formFields, SelectField } from "../ui/dialog.tsx";

export const COLUMNS: [Todo["status"], string][] = [
  ["todo", "To do"],
  ["in_progress", "In progress"],
  ["blocked", "Blocked"],
  ["done", "Done"],
];

const PRIORITIES: [Todo["priority"], string][] = [
  ["critical", "Critical"],
  ["high", "High"],
  ["medium", "Medium"],
  ["low", "Low"],
];

/** Unsent text by project, kept here so that it survives a switch to another view. */
const drafts = new Map<string, string>();

export function AddTodo(): JSX.Element {
  const [act, { project }] = [useAction(), useContext(LiveContext)];
  const [text, show] = useState(drafts.get(project) ?? "");
  const setText = (typed: string): void => {
    drafts.set(project, typed);
    show(typed);
  };
  // The field is cleared at once so that the next todo can be typed, and restored if adding fails.
  const add = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    const fields = formFields(event);
    setText("");
    const added = await act<Todo>("todo add", fields, (todo) => `Added ${quoted(todo.text)}.`);
    if (!added) setText(`${fields.text} ${drafts.get(project)}`.trim());
  };
  return (
    <form class="bar" onSubmit={add}>
      <input
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
        name="text"
        aria-label="New todo"
        placeholder="What is to be done?"
        autocomplete="off"
        required
      />
      <SelectField name="priority" label="Priority" options={PRIORITIES} chosen="medium" />
      <button type="submit" class="primary">
        Add
      </button>
    </form>
  );
}

type Props = { todo: Todo; onClose(): void };

/** Only what was changed is sent, so that what an agent changed meanwhile stays. */
export function EditTodo({ todo, onClose }: Props): JSX.Element {
  const { id, text, priority, status, tags, branch } = todo;
  const [before] = useState({ text, priority, status, tags: tags.join(", "), branch: branch ?? "" });
  const inputOf = (fields: Record<string, string>): object | undefined => {
    const edited = editedFields(fields, before);
    return edited && { id, ...edited, ...("tags" in edited && { tags: [edited.tags] }) };
  };
  return (
    <Dialog<Todo>
      title="Edit the todo"
      action="Save"
      operation="todo update"
      inputOf={inputOf}
      current={{ text, priority, status, tags, branch }}
      done={(saved) => `Saved ${quoted(saved.text)}.`}
      onClose={onClose}
    >
      <label>
        <span>Text</span>
        <textarea name="text" defaultValue={before.text} rows={3} required />
      </label>
      <div class="pair">
        <SelectField name="status" label="Status" options={COLUMNS} chosen={status} />
        <SelectField name="priority" label="Priority" options={PRIORITIES} chosen={priority} />
        <label>
          <span>Tags</span>
          <input name="tags" defaultValue={before.tags} placeholder="api, docs" autocomplete="off" />
        </label>
        <label>
          <span>Branch</span>
          <input name="branch" defaultValue={before.branch} placeholder="Any" autocomplete="off" />
        </label>
      </div>
    </Dialog>
  );
}

/** A suggestion is dismissed rather than deleted, or it would be made again. */
export function RemoveTodo({ todo: { id, text, source }, onClose }: Props): JSX.Element {
  const [verb, operation] = source === "suggested" ? ["Dismiss", "todo dismiss"] : ["Delete", "todo remove"];
  return (
    <Dialog
      title={`${verb} this todo?`}
      action={verb}
      isDangerous
      operation={operation}
      inputOf={() => ({ id })}
      done={`${verb === "Delete" ? "Deleted" : "Dismissed"} ${quoted(text)}.`}
      onClose={onClose}
    >
      <p class="text">{text}</p>
    </Dialog>
  );
}
