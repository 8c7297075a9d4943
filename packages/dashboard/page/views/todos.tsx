import type { Todo } from "@lorepin/project-state";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { quoted, useAction } from "../data/actions.ts";
import { useQuery } from "../data/live.ts";
import { Empty, Heading, Loaded, useShowMore } from "../ui/common.tsx";
import { type BoardActions, Card, DRAGGED, type Slot } from "./todo-card.tsx";
import { AddTodo, COLUMNS, type EditTodo } from "./todo-forms.tsx";

const searchText = ({ id, text, priority, branch, tags }: Todo): string =>
  [id, text, priority, branch, ...tags.map((tag) => `#${tag}`)].join(" ");

/** Before the first card whose middle is below the pointer, or else after the last. */
function slotAt({ currentTarget, clientY }: DragEvent, shown: Todo[]): Slot | undefined {
  const boxes = [...(currentTarget as Element).querySelectorAll(".todo")].map((it) =>
    it.getBoundingClientRect(),
  );
  const index = boxes.findIndex(({ top, height }) => clientY < top + height / 2);
  const other = shown.at(index);
  return other && !other.finishedAt ? { side: index < 0 ? "after" : "before", other } : undefined;
}

function Column(props: {
  column: (typeof COLUMNS)[number];
  todos: Todo[];
  actions: BoardActions;
}): JSX.Element {
  const [status, title] = props.column;
  const own = props.todos.filter((it) => it.status === status);
  if (status === "done") own.sort((a, b) => (b.finishedAt ?? "").localeCompare(a.finishedAt ?? ""));
  const [first, more] = useShowMore(own, status === "done" ? 8 : 50);
  // What has just been added or moved must not vanish behind the button.
  const [since] = useState(() => new Date().toISOString());
  const shown = [
    ...first,
    ...own
      .slice(first.length)
      .filter(({ updatedAt }) => updatedAt >= since)
      .slice(-10),
  ];
  const [slot, setSlot] = useState<Slot>();
  const onDragOver = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes(DRAGGED)) return;
    event.preventDefault();
    const now = slotAt(event, shown);
    if (now?.other !== slot?.other || now?.side !== slot?.side) setSlot(now);
  };
  const onDrop = (event: DragEvent): void => {
    setSlot(undefined);
    props.actions.move(event.dataTransfer?.getData(DRAGGED) ?? "", status, slotAt(event, shown));
  };
  return (
    <section
      class="column"
      aria-label={title}
      onDragOver={onDragOver}
      onDragLeave={() => setSlot(undefined)}
      onDrop={onDrop}
    >
      <h2>
        {title} <span class="dim">{own.length}</span>
      </h2>
      <ul>
        {shown.map((todo, index) => (
          <Card
            key={todo.id}
            todo={todo}
            above={shown[index - 1]}
            below={shown[index + 1] ?? own[own.indexOf(todo) + 1]}
            dropSide={slot?.other.id === todo.id ? slot.side : undefined}
            actions={props.actions}
          />
        ))}
      </ul>
      {more}
    </section>
  );
}

function TodoBoard({ todos, filter }: { todos: Todo[]; filter: string }): JSX.Element {
  const act = useAction();
  const [opened, setOpened] = useState<{ Form: typeof EditTodo; todo: Todo }>();
  const found = todos.filter((todo) => searchText(todo).toLowerCase().includes(filter.trim().toLowerCase()));
  // Putting a card in another place takes it out of the page for a moment, and its button loses the focus.
  const focused = document.activeElement as HTMLElement | null;
  useLayoutEffect(() => {
    if (focused?.isConnected && document.activeElement === document.body) focused.focus();
  }, [todos]);
  const actions: BoardActions = {
    move(id, status, slot) {
      const todo = todos.find((it) => it.id === id);
      if (!todo) return;
      const [name, column] = [quoted(todo.text), todos.filter((it) => it.status === status)];
      const moved =
        status === "done" ? `Finished ${name}.` : `Moved ${name} to ${new Map(COLUMNS).get(status)}.`;
      if (!slot) return todo.status !== status && act("todo update", { id, status }, moved);
      const { side, other } = slot;
      if (todo === other || todo === column[column.indexOf(other) + (side === "before" ? -1 : 1)]) return;
      const sorted = `Moved ${name} ${side} ${quoted(other.text)}.`;
      return act("todo move", { id, status, [side]: other.id }, todo.status === status ? sorted : moved);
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
            <Column key={column[0]} column={column} todos={found} actions={actions} />
          ))}
        </div>
      )}
      {opened && (
        <opened.Form
          todo={todos.find(({ id }) => id === opened.todo.id) ?? opened.todo}
          onClose={() => setOpened(undefined)}
        />
      )}
    </>
  );
}

export function TodosView(): JSX.Element {
  const [filter, setFilter] = useState("");
  return (
    <>
      <Heading
        title="Todos"
        about="Shared by you and your agents. Drag a card, or use its buttons. The brief follows this order."
      >
        <input
          type="search"
          aria-label="Filter"
          placeholder="Filter"
          value={filter}
          onInput={({ currentTarget }) => setFilter(currentTarget.value)}
        />
      </Heading>
      <AddTodo />
      <Loaded query={useQuery("todo list", { all: true })}>
        {(todos) => <TodoBoard todos={todos} filter={filter} />}
      </Loaded>
    </>
  );
}
