import { EventLog, Store } from "@lorepin/core-store";
import { mergeStores, readExport, writeExport } from "@lorepin/core-store/internal";
import { Leases, Protocols, Queue } from "@lorepin/dispatch-engine";
import { memoryOf, network, openLorepin, sync } from "@lorepin/feature-testkit";
import { NoteStore } from "@lorepin/notes/internal";
import { TodoList, updateProfile, writeBranchText } from "@lorepin/project-state";
import { followRename } from "@lorepin/project-state/internal";
import { SessionRegistry } from "@lorepin/session-memory";
import { InjectionLog } from "@lorepin/session-memory/internal";
import { Sandbox } from "@lorepin/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { SCHEMAS, TABLES } from "./helpers.ts";

function newStore() {
  const store = Store.temporary();
  store.use(...SCHEMAS);
  return store;
}

function exported(store: Store) {
  let text = "";
  writeExport(store, TABLES, { firstCommit: null, origin: null }, (more) => {
    text += more;
  });
  return text;
}

async function send(box: Sandbox, from: Store, to: Store) {
  using staged = Store.temporary();
  await readExport(box.write("export.jsonl", exported(from)), staged, SCHEMAS, TABLES);
  return mergeStores(staged, to, TABLES);
}

const projectOf = (store: Store) => ({
  store,
  events: new EventLog(store),
  location: { worktree: "", dataDir: "" },
});
const some = <Item>(items: Item[], n: number, change: (item: Item) => unknown) =>
  items.length > 0 && change(items[n % items.length]);
const tasksOf = (store: Store) => new Queue(projectOf(store)).list({ limit: -1 });

const ACTIONS: ((store: Store, text: string, n: number) => unknown)[] = [
  (store, text) => new TodoList(store).add({ text, tags: [text] }),
  (store, text, n) =>
    some(new TodoList(store).list(), n, ({ id }) => new TodoList(store).update(id, { text, status: "done" })),
  (store, _, n) => some(new TodoList(store).list(), n, ({ id }) => new TodoList(store).remove(id)),
  (store, text) =>
    new EventLog(store).append({ type: "note", message: text, branch: null, source: "log", data: { text } }),
  (store, text, n) => writeBranchText(projectOf(store), `é"${n % 2}`, "focus", n > 6 ? "" : text),
  (store, _, n) => followRename(store, { from: `é"${n % 2}`, to: `é"${n % 3}`, at: Date.now() }),
  (store, text) => updateProfile(projectOf(store), { stage: text }),
  (store, text, n) => {
    const at = new Date().toISOString();
    const anchors = [{ path: text, symbol: null, print: "p", clue: "c", base: null }];
    new NoteStore(store, "").saveOwn({
      id: `n${n % 3}`,
      text,
      alternatives: [],
      tags: [],
      anchors,
      replaces: [],
      isPinned: n > 5,
      createdAt: at,
      updatedAt: at,
    });
  },
  (store, text) =>
    new Queue(projectOf(store)).create({
      title: text,
      body: text,
      agent: "a",
      source: "user",
      priority: "medium",
      branch: null,
    }),
  (store, _, n) =>
    some(
      tasksOf(store).filter((it) => it.status === "pending"),
      n,
      ({ id }) => {
        new Leases(projectOf(store)).claim(id, { name: "a", leaseMs: 1000 });
        new Queue(projectOf(store)).cancel(id);
      },
    ),
  (store, _, n) => some(tasksOf(store), n, ({ id }) => new Queue(projectOf(store)).remove(id)),
  (store, _, n) => new Protocols(store).register(`Rule ${n % 2}`, { type: null, pair: `p${n}` }),
  (store, _, n) => some(new Protocols(store).search({}), n, ({ id }) => new Protocols(store).deprecate(id)),
  (store, text, n) =>
    new SessionRegistry(store).add({ id: `s${n % 2}`, client: text, worktree: "", root: "/" }, undefined, n),
  (store, text) =>
    new InjectionLog(store).deliver(
      { session: "s0", agent: "" },
      [1, 2].map(() => ({ reason: "brief", subject: "", keys: [], text })),
    ),
];

const steps = fc.array(
  fc.tuple(
    fc.nat(ACTIONS.length - 1),
    fc.string({ unit: "grapheme", minLength: 1 }).chain((it) => fc.constantFrom(it, `${it}\n\u2028\r`)),
    fc.nat(9),
  ),
  { maxLength: 25, size: "max" },
);

function act(store: Store, all: [number, string, number][]) {
  for (const [action, text, n] of all) ACTIONS[action](store, text, n);
}

test("a round trip is exact", async () => {
  using box = new Sandbox();
  const property = fc.asyncProperty(steps, async (all) => {
    using from = newStore();
    using to = newStore();
    act(from, all);
    await send(box, from, to);
    expect(exported(to)).toBe(exported(from));
    expect([new TodoList(to).list(), new NoteStore(to, "").all(), tasksOf(to)]).toEqual([
      new TodoList(from).list(),
      new NoteStore(from, "").all(),
      tasksOf(from),
    ]);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("two stores that work apart and exchange end up the same, and then have nothing to add", async () => {
  using box = new Sandbox();
  // A removal can take a row's children along, whose own removal is then only told at the next exchange.
  const rowsOf = (store: Store) =>
    exported(store)
      .split("\n")
      .filter((it) => /^{"table":"(?!changes)/.test(it))
      .sort();
  const property = fc.asyncProperty(
    fc.array(fc.tuple(steps, steps), { minLength: 1, maxLength: 3 }),
    async (rounds) => {
      using a = newStore();
      using b = newStore();
      for (const [ofA, ofB] of rounds) {
        act(a, ofA);
        act(b, ofB);
        await send(box, a, b);
        await send(box, b, a);
        expect(rowsOf(a)).toEqual(rowsOf(b));
      }
      expect(
        Object.values(await send(box, a, b)).filter((it) => it.added + it.changed + it.removed > 0),
      ).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 25, endOnFailure: true });
});

test("a remote carries each kind of change that an export does", async () => {
  using box = new Sandbox();
  const { desk, machine } = await network(box);
  const laptop = await machine("laptop");
  const property = fc.asyncProperty(steps, async (all) => {
    using project = (await openLorepin({ cwd: desk.path, env: desk.env })).openProject();
    act(project.store, all);
    for (const it of [desk, laptop, desk]) await sync(it);
    expect(await memoryOf(laptop)).toEqual(await memoryOf(desk));
  });
  await fc.assert(property, { seed: 1, numRuns: 10, endOnFailure: true });
});

test("each table is exported, or known to be of this machine or made from others", () => {
  using store = newStore();
  const names = store
    .all<{ name: string }>("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name")
    .map(({ name }) => name);
  expect(names.filter((name) => !TABLES.some((it) => it.name === name)).join(" ")).toBe(
    "anchors automation_files automation_marks automations changes file_edits git_comparisons git_seen git_starts git_tips guarded_files hook_claims " +
      "identity migrations open_work_answers remote_state replacements rule_reads rule_statements rules services sightings sqlite_sequence team_files todo_scans told transcripts unsent vault_pages",
  );
});
