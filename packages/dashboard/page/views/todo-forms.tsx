import type { Todo } from "@lorepin/project-state";
import type { JSX } from "preact";
import { useContext, useState } from "preact/hooks";
import { useAction } from "../data/actions.ts";
import { LiveContext } from "../data/live.ts";
import { Dialog, formFields, SelectField } from "../ui/dialog.tsx";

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
    if (!(await act("todo add", fields, "Added."))) setText(`${fields.text} ${drafts.get(project)}`.trim());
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
  const { id, text, priority, status } = todo;
  const before: Record<string, string> = {
    text,
    priority,
    status,
    tags: todo.tags.join(", "),
    branch: todo.branch ?? "",
  };
  const inputOf = (fields: Record<string, string>): object | undefined => {
    const changed = Object.entries(fields).filter(([name, value]) => value !== before[name]);
    const values = changed.map(([name, value]) => [name, name === "tags" ? [value] : value]);
    return changed.length > 0 ? { id, ...Object.fromEntries(values) } : undefined;
  };
  return (
    <Dialog title="Edit the todo" action="Save" operation="todo update" inputOf={inputOf} onClose={onClose}>
      <label>
        <span>Text</span>
        <textarea name="text" defaultValue={text} rows={3} required />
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
      onClose={onClose}
    >
      <p class="text">{text}</p>
    </Dialog>
  );
}
