// Ordering todos, saving them without overwriting, and undoing changes.
import { runOperation, Store } from "@lorepin/core-store";
import { data, failure, project, run, text } from "@lorepin/feature-testkit";
import { type Folder, Sandbox } from "@lorepin/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { todoUndo } from "../src/operations/todo-undo.ts";
import { TodoList } from "../src/todo-list.ts";

const order = async (repo: Folder) => (await data(repo, "todo list")).map(({ text }) => text).join(" ");
const undo = ({ path, env }: Folder, outcome) => runOperation(todoUndo, outcome.undo[1], { cwd: path, env });

test("a moved todo keeps its place and its priority, and new ones still sort by theirs", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const add = async (text: string, priority = "medium") =>
    (await data(repo, "todo add", { text, priority })).id;
  const [a, b, c] = [await add("A", "high"), await add("B"), await add("C", "low")];
  expect(await data(repo, "todo move", { id: c, to: "top" })).toMatchObject({ priority: "low" });
  await text(repo, "todo move", { id: a, after: b });
  expect(await text(repo, "brief")).toMatch(/“C”.*\n.*“B”.*\n.*“A”/);
  await add("D", "critical");
  await add("E");
  expect(await order(repo)).toBe("D C B A E");
  await text(repo, "todo update", { id: c, priority: "medium" });
  expect(await order(repo)).toBe("D B A C E");

  await text(repo, "todo done", { id: b });
  expect((await failure(repo, "todo move", { id: a, before: b })).text).toContain("Only open todos");
  expect((await failure(repo, "todo move", { id: a })).code).toBe("USAGE");
});

test("any moves give the order that a list would have, also among todos of the same millisecond", () => {
  const index = fc.nat(5);
  void fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.nat(2), fc.constantFrom("low", "high")), { minLength: 6, maxLength: 6 }),
      fc.array(fc.tuple(index, fc.constantFrom("before", "after"), index), { maxLength: 60, size: "max" }),
      (starts, moves) => {
        using store = Store.temporary();
        const todos = new TodoList(store);
        for (const [at, priority] of starts)
          store.run(
            "UPDATE todos SET created_at = ? WHERE id = ?",
            1000 + at,
            todos.add({ text: "x", priority }).id,
          );
        const ids = () => todos.list().map(({ id }) => id);
        for (const [from, side, to] of moves.filter(([from, , to]) => from !== to)) {
          const [id, other] = [ids()[from], ids()[to]];
          const rest = ids().filter((it) => it !== id);
          todos.move(id, side, other);
          expect(ids()).toEqual(rest.toSpliced(rest.indexOf(other) + Number(side === "after"), 0, id));
        }
      },
    ),
    { seed: 1, numRuns: 40 },
  );
});

test("an undo sets back only what its change did, and neither it nor a save overwrites a later edit", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const added = await run(repo, "todo add", { text: "Round the tax", tags: ["money"] });
  const { id } = added.data;
  await text(repo, "todo claim", { id, by: "Ann" });
  const finished = await run(repo, "todo done", { id });
  await text(repo, "todo update", { id, text: "Round the VAT" });
  const { data: reopened } = await undo(repo, finished);
  expect(reopened).toMatchObject({ text: "Round the VAT", status: "in_progress", claimedBy: "Ann" });

  await expect(undo(repo, added)).rejects.toMatchObject({ code: "CHANGED_MEANWHILE" });
  expect(await failure(repo, "todo update", { id, text: "Mine", was: '{"text": "Round the tax"}' })).toEqual({
    code: "CHANGED_MEANWHILE",
    text: expect.stringContaining("“Round the VAT”"),
  });
  expect((await failure(repo, "todo update", { id, text: "Mine", was: "words" })).code).toBe("USAGE");

  const removed = await run(repo, "todo remove", { id });
  expect((await undo(repo, removed)).data).toEqual({ ...reopened, updatedAt: expect.any(String) });
  await expect(undo(repo, removed)).rejects.toThrow("back already");
});
