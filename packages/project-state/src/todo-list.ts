import { LorepinError, redact, refusal, type SqlValue, type Store } from "@lorepin/core-store";
import { ago, conditions, oneLine, onlyMatch } from "@lorepin/core-store/internal";
import { keyBeside, OPEN_ORDER, SORT_KEY } from "./order.ts";
import { projectStateSchema } from "./schema.ts";
import { PRIORITIES, type Priority, type Todo, type TodoStatus } from "./todo.ts";

/** What `TodoList.add` takes. */
export type NewTodo = Pick<Todo, "text"> &
  Partial<Pick<Todo, "priority" | "branch" | "tags" | "source" | "cause">>;
/** The fields that `TodoList.update` can set. */
export type TodoChange = Partial<
  Pick<
    Todo,
    "text" | "status" | "priority" | "branch" | "tags" | "source" | "claimedBy" | "position" | "finishedAt"
  >
>;

/** Filters for `TodoList.list` and `TodoList.count`. */
export interface TodoQuery {
  /** "open" is all that are neither done nor dismissed. */
  status?: TodoStatus | "open";
  /** Selects that branch's todos and the whole project's. Null selects only the project's. */
  branch?: string | null;
  priority?: Priority;
  tag?: string;
  source?: Todo["source"];
  finishedAfter?: number;
  limit?: number;
}

type TodoRow = Omit<Todo, "priority" | "tags" | `${string}At`> & {
  priority: number;
  tags: string;
  createdAt: number;
  updatedAt: number;
  finishedAt: number | null;
};

const COLUMNS = `id, text, status, priority, branch, tags, source, cause, claimed_by AS claimedBy, position,
  created_at AS createdAt, updated_at AS updatedAt, finished_at AS finishedAt`;
const URGENCY = `finished_at NOTNULL, finished_at DESC, ${OPEN_ORDER}`;

const iso = (at: number): string => new Date(at).toISOString();
const fromRow = (row: TodoRow): Todo => ({
  ...row,
  priority: PRIORITIES[row.priority] ?? "medium",
  tags: JSON.parse(row.tags),
  createdAt: iso(row.createdAt),
  updatedAt: iso(row.updatedAt),
  finishedAt: row.finishedAt === null ? null : iso(row.finishedAt),
});

const tagsOf = (tags: string[]): string => JSON.stringify([...new Set(tags.map(redact))]);

function filter(query: TodoQuery): { sql: string; values: SqlValue[] } {
  const { status, branch, priority, tag, source, finishedAfter } = query;
  return conditions({
    "finished_at IS ?": status === "open" ? null : undefined,
    "status = ?": status === "open" ? undefined : status,
    "(branch IS NULL OR branch = ?)": branch,
    "priority = ?": priority && PRIORITIES.indexOf(priority),
    "? IN (SELECT value FROM json_each(tags))": tag,
    "source = ?": source,
    "finished_at > ?": finishedAfter,
  });
}

function refuseIfTaken({ id, status, claimedBy, updatedAt }: Todo): void {
  if (status !== "in_progress") return;
  const who = claimedBy ? ` by ${oneLine(claimedBy)}` : "";
  const message = `Todo ${id} is taken already${who}, and was last changed ${ago(updatedAt)}.`;
  throw refusal(message, "Take another one, or set its status to todo first if that work has stopped.");
}

/** The project's todos. Each change is one transaction, so any number of processes can share the list. */
export class TodoList {
  readonly #store: Store;

  constructor(store: Store) {
    store.use(projectStateSchema);
    this.#store = store;
  }

  add(todo: NewTodo): Todo {
    const { priority = "medium", branch = null, tags = [], source = "manual", cause = null } = todo;
    const values = [redact(todo.text), PRIORITIES.indexOf(priority), branch, tagsOf(tags), source, cause];
    const sql = `INSERT INTO todos (id, status, text, priority, branch, tags, source, cause, created_at, updated_at)
      VALUES (lower(hex(randomblob(4))), 'todo', ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING
      RETURNING ${COLUMNS}`;
    const now = Date.now();
    const [row] = this.#store.transaction(() => this.#store.all<TodoRow>(sql, ...values, now, now));
    // Ids are short, so very rarely one is taken already. Then try again.
    return row ? fromRow(row) : this.add(todo);
  }

  /** Returns the todo whose id starts with `prefix`. It throws if there is none, or more than one. */
  find(prefix: string): Todo {
    const sql = `SELECT ${COLUMNS} FROM todos WHERE instr(id, ?) = 1 ORDER BY ${URGENCY} LIMIT 6`;
    const matches = this.#store.all<TodoRow>(sql, prefix.toLowerCase()).map(fromRow);
    return onlyMatch(matches, { given: prefix, noun: "todo", list: "todo" });
  }

  /** Lists open todos where they were moved to, or else by urgency and age. Finished todos come last. */
  list(query: TodoQuery = {}): Todo[] {
    const { sql, values } = filter(query);
    const select = `SELECT ${COLUMNS} FROM todos WHERE ${sql} ORDER BY ${URGENCY} LIMIT ?`;
    return this.#store.all<TodoRow>(select, ...values, query.limit ?? -1).map(fromRow);
  }

  count(query: TodoQuery = {}): number {
    const { sql, values } = filter(query);
    return this.#store.get<{ n: number }>(`SELECT count(*) AS n FROM todos WHERE ${sql}`, ...values)?.n ?? 0;
  }

  /** Setting a todo in progress is a claim: it is refused if someone has done so already. */
  update(prefix: string, change: TodoChange): Todo {
    return this.#store.transaction(() => {
      const old = this.find(prefix);
      if (change.status === "in_progress") refuseIfTaken(old);
      const given = Object.entries(change).filter(([, value]) => value !== undefined);
      const todo: Todo = { ...old, ...Object.fromEntries(given) };
      // Accepting a suggestion takes a dismissal back.
      if (change.source === "manual" && todo.status === "dismissed") todo.status = "todo";
      const isFinished = todo.status === "done" || todo.status === "dismissed";
      const knownFinish = change.finishedAt ?? (todo.status === old.status ? old.finishedAt : null);
      const finishedAt = knownFinish ? Date.parse(knownFinish) : Date.now();
      // A new priority says anew where the todo belongs.
      if (todo.priority !== old.priority) todo.position = change.position ?? null;
      this.#store.run(
        `UPDATE todos SET text = ?, status = ?, priority = ?, branch = ?, tags = ?, source = ?, claimed_by = ?,
           position = ?, updated_at = ?, finished_at = ? WHERE id = ?
           AND (text, status, priority, branch, tags, source, claimed_by, position, finished_at)
             IS NOT (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?10)`,
        // An unchanged text is not redacted again, even if the redaction rules have changed since.
        todo.text === old.text ? old.text : redact(todo.text),
        todo.status,
        PRIORITIES.indexOf(todo.priority),
        todo.branch,
        change.tags ? tagsOf(change.tags) : JSON.stringify(old.tags),
        // Claiming a suggestion accepts it.
        todo.status === "in_progress" ? "manual" : todo.source,
        todo.status === "in_progress" && todo.claimedBy ? redact(todo.claimedBy) : null,
        todo.position,
        Date.now(),
        isFinished ? finishedAt : null,
        old.id,
      );
      return this.find(old.id);
    });
  }

  /** Claims the todo with that id, or else the branch's most urgent one that is neither claimed nor only suggested. */
  claim({ id, branch, by }: { id?: string; branch: string | null; by?: string }): Todo {
    return this.#store.transaction(() => {
      const todo = id ? this.find(id) : this.list({ status: "todo", source: "manual", branch, limit: 1 })[0];
      if (!todo) {
        throw new LorepinError("NOT_FOUND", "No todo is free to take here.", {
          hint: "List them to see which are taken, blocked, only suggested or on another branch.",
        });
      }
      if (todo.finishedAt) {
        throw refusal(
          `Todo ${todo.id} is ${todo.status} already.`,
          "Take another one, or set its status to todo first.",
        );
      }
      return this.update(todo.id, { status: "in_progress", claimedBy: by });
    });
  }

  /** Puts an open todo right before or after another. Its priority stays. */
  move(prefix: string, side: "before" | "after", otherPrefix: string): Todo {
    return this.#store.transaction(() => {
      const [todo, other] = [this.find(prefix), this.find(otherPrefix)];
      const finished = [todo, other].find(({ finishedAt }) => finishedAt);
      if (finished)
        throw refusal(`Todo ${finished.id} is ${finished.status}.`, "Only open todos have an order.");
      if (todo.id === other.id) return todo;
      const sql = `SELECT id, ${SORT_KEY} AS key FROM todos WHERE finished_at IS NULL ORDER BY ${OPEN_ORDER}`;
      const rows = this.#store.all<{ id: string; key: string }>(sql);
      const index = rows.findIndex(({ id }) => id === todo.id);
      if (rows[index + (side === "before" ? 1 : -1)]?.id === other.id) return todo;
      const keys = (): string[] => rows.map(({ key }) => key).sort();
      const target = rows.find(({ id }) => id === other.id) as (typeof rows)[number];
      // Todos of the same millisecond share a key, and need their own before one can go between them.
      const tied = rows.filter(({ key }) => key === target.key);
      for (const [earlier, row] of tied.slice(1).entries()) {
        row.key = keyBeside(tied[earlier]?.key ?? row.key, "after", keys());
        this.#store.run("UPDATE todos SET position = ? WHERE id = ?", row.key, row.id);
      }
      return this.update(todo.id, { position: keyBeside(target.key, side, keys()) });
    });
  }

  /** Brings back a deleted todo, with its id and its age. */
  restore(todo: Omit<Todo, "updatedAt">): Todo {
    const sql = `INSERT INTO todos (id, text, status, priority, tags, source, cause, created_at, updated_at)
      VALUES (?1, ?2, 'todo', ?3, '[]', 'manual', ?4, ?5, ?5) ON CONFLICT (id) DO NOTHING`;
    const { id, text, priority, cause, createdAt } = todo;
    const values = [
      redact(text),
      PRIORITIES.indexOf(priority),
      cause && redact(cause),
      Date.parse(createdAt),
    ];
    return this.#store.transaction(() => {
      if (this.#store.run(sql, id, ...values) === 0)
        throw refusal(`Todo ${id} is back already.`, "List the todos.");
      return this.update(id, todo);
    });
  }

  remove(prefix: string): Todo {
    return this.#store.transaction(() => {
      const todo = this.find(prefix);
      this.#store.run("DELETE FROM todos WHERE id = ?", todo.id);
      return todo;
    });
  }
}
