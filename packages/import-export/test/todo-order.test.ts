import { runOperation } from "@lorepin/core-store";
import { data, network, run, sync, text } from "@lorepin/feature-testkit";
import { todoUndo } from "@lorepin/project-state/internal";
import { type Folder, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { init } from "./helpers.ts";

const order = async (folder: Folder) => (await data(folder, "todo list")).map(({ text }) => text).join(" ");

test("the order of todos merges with other moves and edits, through a remote and through an export", async () => {
  using box = new Sandbox();
  const { desk, origin, machine } = await network(box);
  const ids = [];
  for (const text of "ABCD") ids.push((await data(desk, "todo add", { text })).id);
  const [a, b, , d] = ids;
  await sync(desk);
  const laptop = await machine("laptop");
  await sync(laptop);

  await text(desk, "todo move", { id: d, to: "top" });
  await text(desk, "todo move", { id: b, before: a });
  await text(laptop, "todo update", { id: d, text: "D2" });
  await text(laptop, "todo move", { id: b, to: "bottom" });
  for (const folder of [desk, laptop, desk]) await sync(folder);
  expect([await order(desk), await order(laptop)]).toEqual(["D2 A C B", "D2 A C B"]);

  box.git("clone", origin.path, "third");
  const third = box.at("third");
  await init(third);
  await text(third, "import", { source: box.write("memory.jsonl", await text(desk, "export")) });
  expect(await order(third)).toBe("D2 A C B");
});

test("two machines that each put a todo on top end up with the same order, and an undone deletion holds", async () => {
  using box = new Sandbox();
  const { desk, machine } = await network(box);
  await text(desk, "todo add", { text: "A" });
  await sync(desk);
  const laptop = await machine("laptop");
  await sync(laptop);
  const syncAll = async () => {
    for (const folder of [desk, laptop, desk]) await sync(folder);
    return [await order(desk), await order(laptop)];
  };
  const { id } = await data(desk, "todo add", { text: "B" });
  await text(desk, "todo move", { id, to: "top" });
  await text(laptop, "todo move", { id: (await data(laptop, "todo add", { text: "C" })).id, to: "top" });
  expect(await syncAll()).toEqual(["B C A", "B C A"]);

  const { undo } = await run(desk, "todo remove", { id });
  expect(await syncAll()).toEqual(["C A", "C A"]);
  await runOperation(todoUndo, undo[1], { cwd: desk.path, env: desk.env });
  expect(await syncAll()).toEqual(["B C A", "B C A"]);
});
