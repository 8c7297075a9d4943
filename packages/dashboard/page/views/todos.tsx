import { clip } from "@lorepin/core-store/text";
import type { Todo } from "@lorepin/project-state";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../data/actions.ts";
import { useQuery } from "../data/live.ts";
import { Badge, Branch, Empty, Heading, Loaded, type Tone, useShowMore } from "../ui/common.tsx";
import { Icon, type IconName } from "../ui/icons.tsx";
import { AddTodo, COLUMNS, EditTodo, RemoveTodo } from "./todo-forms.tsx";

const DRAGGED = "application/x-lorepin-todo";
const TONES: Record<Todo["priority"], Tone> = {
  critical: "bad",
  high: "warn",
  medium: "plain",
  low: "plain",
};

const searchText = ({ id, text, priority, branch, tags }: Todo): string =>
  [id, text, priority, branch, ...tags.map((tag) => `#${tag}`)].join(" ");

interface Actions {
  move(id: string, status: Todo["status"]): void;
  open(Form: typeof EditTodo, todo: Todo): void;
}

function Card({ todo, actions }: { todo: Todo; actions: Actions }): JSX.Element {
  const { id, text, status, priority, source, claimedBy, branch, tags } = todo;
  const [act, place] = [useAction(), COLUMNS.findIndex(([it]) => it === status)];
  const button = (icon: IconName, verb: string, onClick: () => void): JSX.Element => (
    <button
      type="button"
      class="quiet"
      title={verb}
      aria-label={`${verb}: ${clip(text, 60)}`}
      data-focus={`${id} ${icon}`}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
  const mover = (icon: IconName, to: (typeof COLUMNS)[number] | undefined): JSX.Element | undefined =>
    to && button(icon, `Move to ${to[1]}`, () => actions.move(id, to[0]));
  return (
    <li class="todo" draggable onDragStart={({ dataTransfer }) => dataTransfer?.setData(DRAGGED, id)}>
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
        {status !== "done" && button("check", "Finish", () => actions.move(id, "done"))}
        {source === "suggested" && status !== "done" && (
          <button type="button" class="quiet" onClick={() => act("todo promote", { id }, "Accepted.")}>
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

function Column(props: { column: (typeof COLUMNS)[number]; todos: Todo[]; actions: Actions }): JSX.Element {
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
  return (
    <section
      class="column"
      aria-label={title}
      onDragOver={(event) => event.dataTransfer?.types.includes(DRAGGED) && event.preventDefault()}
      onDrop={({ dataTransfer }) => props.actions.move(dataTransfer?.getData(DRAGGED) ?? "", status)}
    >
      <h2>
        {title} <span class="dim">{own.length}</span>
      </h2>
      <ul>
        {shown.map((todo) => (
          <Card key={todo.id} todo={todo} actions={props.actions} />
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
  const actions: Actions = {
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
            <Column key={column[0]} column={column} todos={found} actions={actions} />
          ))}
        </div>
      )}
      {opened && <opened.Form todo={opened.todo} onClose={() => setOpened(undefined)} />}
    </>
  );
}

export function TodosView(): JSX.Element {
  const [filter, setFilter] = useState("");
  return (
    <>
      <Heading title="Todos" about="Shared by you and your agents. Drag a card, or use its buttons.">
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
