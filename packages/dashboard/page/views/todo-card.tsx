import { clip } from "@lorepin/core-store/text";
import type { Todo } from "@lorepin/project-state";
import type { JSX } from "preact";
import { quoted, useAction } from "../data/actions.ts";
import { Badge, Branch, type Tone } from "../ui/common.tsx";
import { Icon, type IconName } from "../ui/icons.tsx";
import { COLUMNS, EditTodo, RemoveTodo } from "./todo-forms.tsx";

export const DRAGGED = "application/x-lorepin-todo";
const TONES: Record<Todo["priority"], Tone> = {
  critical: "bad",
  high: "warn",
  medium: "plain",
  low: "plain",
};

/** A place in a column, beside one of its cards. */
export interface Slot {
  side: "before" | "after";
  other: Todo;
}

export interface BoardActions {
  move(id: string, status: Todo["status"], slot?: Slot): void;
  open(Form: typeof EditTodo, todo: Todo): void;
}

interface Props {
  todo: Todo;
  /** The cards above and below it. */
  above?: Todo;
  below?: Todo;
  /** The side on which a dragged card would land. */
  dropSide?: Slot["side"];
  actions: BoardActions;
}

export function Card({ todo, above, below, dropSide, actions }: Props): JSX.Element {
  const { id, text, status, priority, source, claimedBy, branch, tags } = todo;
  const [act, place] = [useAction(), COLUMNS.findIndex(([it]) => it === status)];
  const button = (icon: IconName, verb: string, onClick?: () => void): JSX.Element => (
    <button
      type="button"
      class="quiet"
      title={verb}
      aria-label={`${verb}: ${clip(text, 60)}`}
      data-focus={`${id} ${icon}`}
      aria-disabled={!onClick}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
  const mover = (icon: IconName, to: (typeof COLUMNS)[number] | undefined): JSX.Element | undefined =>
    to && button(icon, `Move to ${to[1]}`, () => actions.move(id, to[0]));
  // At either end the button stays, so that the focus does not fall on another one.
  const sorter = (icon: "up" | "down", side: Slot["side"], other?: Todo): JSX.Element | false =>
    status !== "done" &&
    button(icon, `Move ${icon}`, other && (() => actions.move(id, status, { side, other })));
  return (
    <li
      class="todo"
      data-drop={dropSide}
      draggable
      onDragStart={({ dataTransfer }) => dataTransfer?.setData(DRAGGED, id)}
    >
      <p class="text">{text}</p>
      <p class="meta">
        {priority !== "medium" && <Badge tone={TONES[priority]}>{priority}</Badge>}
        {source === "suggested" && <Badge tone="info">suggested</Badge>}
        {claimedBy && <Badge>{claimedBy}</Badge>}
        <Branch name={branch} />
        {tags.map((tag) => (
          <span key={tag}>#{tag}</span>
        ))}
      </p>
      <div class="tools">
        {sorter("up", "before", above)}
        {sorter("down", "after", below)}
        {mover("left", COLUMNS[place - 1])}
        {mover("right", COLUMNS[place + 1])}
        {status !== "done" && button("check", "Finish", () => actions.move(id, "done"))}
        {source === "suggested" && status !== "done" && (
          <button
            type="button"
            class="quiet"
            onClick={() => act("todo promote", { id }, `Accepted ${quoted(text)}.`)}
          >
            Accept
          </button>
        )}
        <span class="gap" />
        {button("edit", "Edit", () => actions.open(EditTodo, todo))}
        {button("remove", source === "suggested" ? "Dismiss" : "Delete", () =>
          actions.open(RemoveTodo, todo),
        )}
      </div>
    </li>
  );
}
