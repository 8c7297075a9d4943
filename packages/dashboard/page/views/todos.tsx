import type { Todo } from "@lorepin/core-store";
import { clip } from "@lorepin/core-store/text";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAct, useAnswer } from "../data/live.ts";
import { Badge, Branch, Empty, Heading, Loaded, type Tone, useFirst } from "../parts/parts.tsx";
import { Icon, type IconName } from "../shell/icons.tsx";
import { AddTodo, COLUMNS, EditTodo, RemoveTodo } from "./todo-forms.tsx";

const DRAGGED = "application/x-lorepin-todo";
const TONES: Record<Todo["priority"], Tone> = {
  critical: "bad",
  high: "warn",
  medium: "plain",
  low: "plain",
};

interface Hands {
  move(id: string, status: Todo["status"]): void;
  open(Form: typeof EditTodo, todo: Todo): void;
}

function Card({ todo, hands }: { todo: Todo; hands: Hands }): JSX.Element {
  const { id, text, status, priority, source, claimedBy, branch, tags } = todo;
  const [act, place] = [useAct(), COLUMNS.findIndex(([it]) => it === status)];
  const button = (icon: IconName, verb: string, onClick: () => void): JSX.Element => (
    <button
      type="button"
      class="quiet"
      title={verb}
      aria-label={`${verb}: ${clip(text, 60)}`}
      data-does={icon}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
  const mover = (icon: IconName, to: (typeof COLUMNS)[number] | undefined): JSX.Element | undefined =>
    to && button(icon, `Move to ${to[1]}`, () => hands.move(id, to[0]));
  return (
    <li
      class="todo"
      data-id={id}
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
        {mover("left", COLUMNS[place - 1])}
        {mover("right", COLUMNS[place + 1])}
        {status !== "done" && button("check", "Finish", () => hands.move(id, "done"))}
        {source === "suggested" && status !== "done" && (
          <button type="button" class="quiet" onClick={() => act("todo promote", { id }, "Accepted.")}>
            Accept
          </button>
        )}
        <span class="gap" />
        {button("edit", "Edit", () => hands.open(EditTodo, todo))}
        {button("remove", source === "suggested" ? "Dismiss" : "Delete", () => hands.open(RemoveTodo, todo))}
      </div>
    </li>
  );
}

function Column(props: { column: (typeof COLUMNS)[number]; todos: Todo[]; hands: Hands }): JSX.Element {
  const [status, title] = props.column;
  const own = props.todos.filter((it) => it.status === status);
  if (status === "done") own.sort((a, b) => (b.finishedAt ?? "").localeCompare(a.finishedAt ?? ""));
  const [shown, more] = useFirst(own, status === "done" ? 8 : 50);
  return (
    <section
      class="column"
      aria-label={title}
      onDragOver={(event) => event.dataTransfer?.types.includes(DRAGGED) && event.preventDefault()}
      onDrop={({ dataTransfer }) => props.hands.move(dataTransfer?.getData(DRAGGED) ?? "", status)}
    >
      <h2>
        {title} <span class="dim">{own.length}</span>
      </h2>
      <ul>
        {shown.map((todo) => (
          <Card key={todo.id} todo={todo} hands={props.hands} />
        ))}
      </ul>
      {more}
    </section>
  );
}

/** A card that changes its column is made anew, and would drop the focus. */
function useFollowingFocus(todos: Todo[]): void {
  const [card, does] = ["[data-id]", "[data-does]"].map(
    (it) => document.activeElement?.closest<HTMLElement>(it)?.dataset,
  );
  const had = useRef({ card, does });
  if (document.activeElement !== document.body && !document.activeElement?.closest("dialog"))
    had.current = { card, does };
  useLayoutEffect(() => {
    const { card, does } = had.current;
    if (!card || document.activeElement !== document.body) return;
    const find = (kind?: string): HTMLElement | null =>
      document.querySelector(`[data-id="${CSS.escape(card.id ?? "")}"] [data-does="${kind}"]`);
    (find(does?.does) ?? find("edit") ?? document.querySelector("main"))?.focus({ preventScroll: true });
    had.current = { card: undefined, does: undefined };
  }, [todos]);
}

function Board({ todos }: { todos: Todo[] }): JSX.Element {
  const act = useAct();
  const [opened, setOpened] = useState<{ Form: typeof EditTodo; todo: Todo }>();
  useFollowingFocus(todos);
  const hands: Hands = {
    move(id, status) {
      const isMoved = todos.some((it) => it.id === id && it.status !== status);
      if (isMoved) void act("todo update", { id, status }, `Moved to ${new Map(COLUMNS).get(status)}.`);
    },
    open: (Form, todo) => setOpened({ Form, todo }),
  };
  return (
    <>
      {todos.every(({ status }) => status === "dismissed") ? (
        <Empty
          title="No todos"
          hint="Add one above, or ask your agent to. Open todos are part of every brief."
        />
      ) : (
        <div class="board">
          {COLUMNS.map((column) => (
            <Column key={column[0]} column={column} todos={todos} hands={hands} />
          ))}
        </div>
      )}
      {opened && <opened.Form todo={opened.todo} onClose={() => setOpened(undefined)} />}
    </>
  );
}

export const Todos = (): JSX.Element => (
  <>
    <Heading title="Todos" about="Shared by you and your agents. Drag a card, or use its buttons." />
    <AddTodo />
    <Loaded asked={useAnswer("todo list", { all: true })}>{(todos) => <Board todos={todos} />}</Loaded>
  </>
);
