// Merging by field, between real stores.
import { EventLog, Store } from "@lorepin/core-store";
import { mergeStores } from "@lorepin/core-store/internal";
import { Protocols, Queue } from "@lorepin/dispatch-engine";
import { NoteStore } from "@lorepin/notes/internal";
import {
  readBranchTexts,
  readProfile,
  TodoList,
  updateProfile,
  writeBranchText,
} from "@lorepin/project-state";
import { followRename } from "@lorepin/project-state/internal";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { SCHEMAS, TABLES } from "./helpers.ts";

const EDITED = TABLES.filter(({ name, byField }) => byField || name === "events");
const HOUR = 3_600_000;

/** Until it is upgraded, a released machine keeps no versions. */
class Machine {
  readonly store = Store.temporary();
  readonly location = { worktree: "", dataDir: "", root: "/shop", commonDir: "/shop/.git" };
  readonly events = new EventLog(this.store);
  readonly todos = new TodoList(this.store);
  readonly notes = new NoteStore(this.store, "");

  constructor({ isReleased = false } = {}) {
    this.store.use(...SCHEMAS);
    if (!isReleased) return;
    // In version 1, fields had no versions.
    for (const { name } of this.store.all(
      "SELECT name FROM sqlite_schema WHERE type = 'trigger' AND (name GLOB '*_versions_*' OR name GLOB '*_position_*')",
    ))
      this.store.run(`DROP TRIGGER ${name}`);
    for (const column of ["owner", "owner_host"]) this.store.run(`ALTER TABLE dispatches DROP ${column}`);
    this.store.run(
      "UPDATE migrations SET version = 1 WHERE owner IN ('project-state', 'notes', 'dispatch-engine')",
    );
  }

  upgrade() {
    // Version 1 lacks this column, but `TodoList` has needed it until now.
    this.store.run("ALTER TABLE todos DROP position");
    // Copies, since a store remembers which schemas it has checked.
    this.store.use(...SCHEMAS.map((it) => ({ ...it })));
    return this;
  }

  /** Returns the conflicts. */
  take(from: Machine, tables = EDITED) {
    return Object.values(mergeStores(from.store, this.store, tables)).flatMap((it) => it.conflicts ?? []);
  }

  /** The triggers read SQLite's clock, so what they noted is moved afterwards. */
  withClockAhead(hours: number, edit: () => unknown) {
    const known = this.store.all("SELECT id FROM versions").map(({ id }) => id);
    edit();
    const sql = "UPDATE versions SET at = at + ? WHERE id NOT IN (SELECT value FROM json_each(?))";
    this.store.run(sql, hours * HOUR, JSON.stringify(known));
    this.store.run("UPDATE changes SET at = at + ?", hours * HOUR);
  }

  editNote(change: object) {
    const at = new Date().toISOString();
    const empty = {
      text: "",
      why: null,
      alternatives: [],
      tags: [],
      anchors: [],
      replaces: [],
      isPinned: false,
    };
    this.notes.saveOwn({
      id: "n",
      ...empty,
      createdAt: at,
      ...this.notes.own("n"),
      ...change,
      updatedAt: at,
    });
  }

  append = (text: string) => this.write([this.text(), text].filter(Boolean).join("\n\n"));
  write = (text: string, kind = "notes") => writeBranchText(this, "main", kind, text);
  text = (kind = "notes") => readBranchTexts(this, "main")[kind]?.text;
  kept = () => this.events.list({ types: ["conflict"], limit: -1 }).map(({ message }) => message);
  rows = () =>
    [...EDITED, { name: "versions" }].flatMap(({ name }) =>
      this.store
        .all(`SELECT * FROM ${name}`)
        .map(({ seq: _, ...row }) => JSON.stringify(row))
        .sort(),
    );

  [Symbol.dispose]() {
    this.store.close();
  }
}

/** Returns the conflicts that each side was told of. A second exchange must change nothing. */
function exchange(a: Machine, b: Machine) {
  const told = [a.take(b), b.take(a)];
  const rows = a.rows();
  expect([a.take(b), b.take(a), a.rows(), b.rows()]).toEqual([[], [], rows, rows]);
  return told;
}

test("edits to different fields are combined in every table, and fields that belong together move together", () => {
  using a = new Machine();
  using b = new Machine();
  const { id } = a.todos.add({ text: "Round the tax", tags: ["money", "old"] });
  a.editNote({ text: "Amounts are cents" });
  updateProfile(a, { blockers: ["Bank"] });
  const task = new Queue(a).create({
    title: "T",
    body: "",
    agent: "a",
    source: "user",
    priority: "low",
    branch: "x",
  });
  const protocol = new Protocols(a.store).register("Be brief", {});
  b.take(a);
  const { finishedAt } = a.todos.update(id, { status: "done", tags: ["money"] });
  a.editNote({ text: "Amounts are pence", tags: ["uk"] });
  updateProfile(a, { blockers: ["Bank", "Lawyer"] });
  new Queue(a).cancel(task.id);
  new Protocols(a.store).deprecate(protocol.id);
  b.todos.update(id, { priority: "high", tags: ["money", "old", "tax"] });
  b.editNote({ isPinned: true, why: "Floats drift", tags: ["money", "uk"] });
  updateProfile(b, { blockers: ["Bank", "Logo"] });
  b.store.run("UPDATE dispatches SET branch = 'y'");
  const stamp = b.notes.stamp();

  expect(exchange(b, a)).toEqual([[], []]);
  expect(a.todos.list()).toMatchObject([
    { status: "done", finishedAt, priority: "high", tags: ["money", "tax"] },
  ]);
  expect(b.notes.pinned()).toMatchObject([{ text: "Amounts are pence", why: "Floats drift" }]);
  expect(b.notes.withText("Amounts are pence").tags.sort()).toEqual(["money", "uk"]);
  expect(b.notes.stamp()).not.toBe(stamp);
  expect(readProfile(a).blockers.sort()).toEqual(["Bank", "Lawyer", "Logo"]);
  expect(new Queue(b).find(task.id)).toMatchObject({ status: "cancelled", branch: "y" });
  expect(new Protocols(b.store).find(protocol.id).deprecated).toBe(true);
});

test("appended text is kept from both sides and once, also when the other side rewrote or cleared the rest", () => {
  using a = new Machine();
  using b = new Machine();
  a.write("Größe 🛒\n");
  b.take(a);
  for (const text of ["Retry", "Retry", "Both saw this"]) a.append(text);
  b.withClockAhead(1, () => b.append("Both saw this\n\nDesktop"));
  expect(exchange(a, b)).toEqual([[], []]);
  expect(a.text()).toBe("Größe 🛒\n\n\nRetry\n\nRetry\n\nBoth saw this\n\nDesktop");
  for (const [rewritten, appended, result] of [
    ["Tidied", "Late", "Tidied\n\nLate"],
    ["", "Later", "Later"],
  ]) {
    b.append(appended);
    a.write(rewritten);
    expect([exchange(a, b), a.text()]).toEqual([[[], []], result]);
  }
  for (const side of [a, b]) followRename(side.store, { from: "main", to: "trunk", at: Date.now() });
  expect([exchange(a, b), readBranchTexts(a, "trunk").notes.text]).toEqual([[[], []], "Later"]);
});

test("a conflict is named on both sides and its losing value is kept, but the same edit on both is none", () => {
  using a = new Machine();
  using b = new Machine();
  const { id } = a.todos.add({ text: "Round the tax" });
  b.take(a);
  a.todos.update(id, { text: "Round up", status: "done" });
  b.withClockAhead(1, () => b.todos.update(id, { text: "Round down", status: "done" }));
  b.store.run("UPDATE todos SET finished_at = finished_at + 5");
  const conflict = { kind: "todo", id, field: "text", kept: "Round down", lost: "Round up" };
  expect(exchange(b, a)).toEqual([[conflict], [conflict]]);
  expect(a.kept()).toEqual([`todo ${id}, text was: Round up`]);
  a.store.run("INSERT INTO forgotten (kind, key) VALUES ('todo', ?)", id);
  expect(a.kept()).toEqual([]);
});

test("a later edit or removal wins over one that was made with a clock far ahead, and is no conflict", () => {
  using a = new Machine();
  using b = new Machine();
  const { id } = a.todos.add({ text: "Round the tax" });
  a.withClockAhead(9, () => a.todos.update(id, { text: "Ahead" }));
  b.take(a);
  b.withClockAhead(-20, () => b.todos.update(id, { text: "Later" }));
  expect([exchange(b, a), a.todos.find(id).text]).toEqual([[[], []], "Later"]);
  b.withClockAhead(-20, () => b.todos.remove(id));
  expect([exchange(b, a), a.todos.list()]).toEqual([[[], []], []]);
});

test("a row that one side edited and the other removed stays whole, until it is removed again", () => {
  using a = new Machine();
  using b = new Machine();
  const { id } = a.todos.add({ text: "Round the tax", tags: ["money"] });
  b.take(a);
  b.todos.update(id, { priority: "high" });
  a.withClockAhead(1, () => a.todos.remove(id));
  const told = [{ kind: "todo", id, field: null, kept: null, lost: null }];
  expect(exchange(b, a)).toEqual([told, told]);
  expect(a.todos.list()).toMatchObject([{ text: "Round the tax", priority: "high", tags: ["money"] }]);
  a.todos.remove(id);
  expect([exchange(a, b), b.todos.list()]).toEqual([[[], []], []]);
});

test("released stores merge by what their times show, and keep whatever may have been an edit", () => {
  using a = new Machine({ isReleased: true });
  using b = new Machine({ isReleased: true });
  const texts = ["Edited once", "Edited twice", "Edited after the upgrade", "Removed", "Edited and removed"];
  const [once, twice, after, removed, both] = texts.map((text) => a.todos.add({ text }).id);
  a.store.run("UPDATE todos SET created_at = 1, updated_at = 1");
  a.todos.update(after, { status: "blocked" });
  a.write("Base");
  b.take(
    a,
    EDITED.map(({ byField: _, ...table }) => table),
  );
  a.todos.update(twice, { priority: "low" });
  a.todos.update(both, { text: "Reworded" });
  a.append("Laptop");
  b.withClockAhead(1, () => {
    for (const id of [once, twice]) b.todos.update(id, { status: "done" });
    for (const id of [removed, both]) b.todos.remove(id);
    b.append("Desktop");
  });
  // The clock was only ahead for the rows that were changed.
  b.store.run("UPDATE changes SET at = at - ? WHERE key = json_array(?)", HOUR, after);
  a.upgrade().todos.update(after, { status: "done" });
  b.upgrade().todos.update(after, { priority: "high" });

  const [told] = exchange(a, b);
  expect(told.map(({ id, kept, lost }) => [id, kept, lost]).sort()).toEqual(
    [
      [both, null, "Reworded"],
      [twice, "medium", "low"],
      [twice, "done", "todo"],
    ].sort(),
  );
  expect(
    a.todos
      .list()
      .map(({ text, status, priority }) => `${text} ${status} ${priority}`)
      .sort(),
  ).toEqual(["Edited after the upgrade done high", "Edited once done medium", "Edited twice done medium"]);
  expect(a.text()).toBe("Base\n\nDesktop\n\nLaptop");
});

test("a released store's deleted paragraph does not come back from an older copy", () => {
  using a = new Machine({ isReleased: true });
  using b = new Machine({ isReleased: true });
  b.write("Base\n\nOutdated");
  a.withClockAhead(1, () => a.write("Base"));
  expect([a.upgrade().take(b.upgrade()), a.text()]).toMatchObject([[{ lost: "Base\n\nOutdated" }], "Base"]);
});

const onTodo =
  (edit: (machine: Machine, todo, word: string) => unknown) => (machine: Machine, word: string) =>
    machine.todos.list().map((todo) => edit(machine, todo, word));

/** Each writes its word, or takes words away. */
const EDITS: ((machine: Machine, word: string) => unknown)[] = [
  onTodo(({ todos }, { id }, text) => todos.update(id, { text })),
  onTodo(({ todos }, { id }, branch) => todos.update(id, { branch })),
  onTodo(({ todos }, { id, tags }, word) => todos.update(id, { tags: [...tags, word] })),
  onTodo(({ todos }, { id }, word) => todos.update(id, { tags: [word] })),
  onTodo(({ todos }, { id }) => todos.remove(id)),
  (machine, word) => machine.append(word),
  (machine, word) => machine.append(`${word}\n\nSame`),
  (machine, word) => machine.write(word),
  (machine) => machine.write(""),
  (machine, word) => machine.write(word, "focus"),
  (machine) => machine.write("", "focus"),
  (machine, text) => machine.editNote({ text }),
  (machine, why) => machine.editNote({ why, isPinned: true }),
  (machine, word) => updateProfile(machine, { blockers: [...readProfile(machine).blockers.slice(-2), word] }),
];

const wordsIn = (value: unknown): string[] => JSON.stringify(value).match(/word-\d+/g) ?? [];
const shown = (it: Machine) =>
  wordsIn([it.todos.list(), it.text(), it.text("focus"), it.notes.all(), readProfile(it)]);
const machine = fc.nat(2);
const edit = fc.record({ on: machine, edit: fc.nat(EDITS.length - 1), hours: fc.constantFrom(0, 0, 9) });

/** Three machines that start alike. Making a store takes longer than a run, so each run is rolled back. */
async function forThreeMachines<Step>(
  step: fc.Arbitrary<Step>,
  numRuns: number,
  run: (all: Machine[], steps: Step[]) => void,
) {
  using a = new Machine();
  using b = new Machine();
  using c = new Machine();
  a.todos.add({ text: "Round the tax" });
  for (const other of [b, c]) other.take(a);
  const DONE = new Error("Done");
  const property = fc.asyncProperty(fc.array(step, { maxLength: 30, size: "max" }), async (steps) => {
    const rolledBack = () => {
      run([a, b, c], steps);
      throw DONE;
    };
    try {
      a.store.transaction(() => b.store.transaction(() => c.store.transaction(rolledBack)));
    } catch (error) {
      if (error !== DONE) throw error;
    }
  });
  await fc.assert(property, { seed: 1, numRuns });
}

test("three machines that edit and exchange in any order end alike, and lose only what someone took away", async () => {
  const step = fc.oneof(edit, fc.record({ from: machine, to: machine }));
  await forThreeMachines(step, 60, (all, steps) => {
    const [written, takenAway] = [new Set<string>(), new Set<string>()];
    for (const [n, step] of steps.entries()) {
      if ("from" in step) {
        if (step.from !== step.to) all[step.to].take(all[step.from]);
        continue;
      }
      const it = all[step.on];
      const before = shown(it);
      it.withClockAhead(step.hours, () => EDITS[step.edit](it, `word-${n}`));
      const after = shown(it);
      for (const word of after) written.add(word);
      for (const word of before) if (!after.includes(word)) takenAway.add(word);
    }
    const [a, b, c] = steps.length % 2 ? all : all.toReversed();
    for (const [to, from] of [
      [b, a],
      [c, b],
      [a, c],
      [b, a],
    ])
      to.take(from);
    const rows = a.rows();
    expect([b.rows(), c.rows(), a.take(b), a.rows()]).toEqual([rows, rows, [], rows]);
    const found = new Set([...shown(a), ...wordsIn(a.kept())]);
    expect([...written.difference(takenAway).difference(found)]).toEqual([]);
    expect(shown(a)).toEqual([...new Set(shown(a))]);
  });
});

test("machines that take turns have no conflict, whatever their clocks and however old an export is", async () => {
  await forThreeMachines(edit, 10, (all, steps) => {
    let last = all[0];
    for (const [n, { on, edit, hours }] of steps.entries()) {
      const [it, before] = [all[on], shown(last)];
      for (const other of all) if (other !== it) expect(it.take(other)).toEqual([]);
      expect(shown(it)).toEqual(before);
      it.withClockAhead(hours, () => EDITS[edit](it, `word-${n}`));
      last = it;
    }
  });
});
