// What import says and keeps when two machines have changed the same things.

import { data, shop, text, work } from "@lorepin/feature-testkit";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { recalled } from "./helpers.ts";

const LOSING = "The office safe opens with the founder's birthday backwards";

test("a conflict is named, also in a dry run, and the losing words stay until the note is forgotten", async () => {
  using box = new Sandbox();
  const desk = await shop(box);
  box.git("clone", desk.path, "laptop");
  const laptop = box.at("laptop").with({ HOME: box.folder("other home").path });
  await text(laptop, "init", { install: false, instructions: false });
  const exportOf = async (from, name = "out.jsonl") => box.write(name, await text(from, "export"));
  const { id } = await data(desk, "remember", { text: "The safe is shut" });
  await text(laptop, "import", { source: await exportOf(desk) });
  await (await work(desk)).user(`Keep in mind: ${LOSING}`).end();
  await text(desk, "notes edit", { id, text: LOSING });
  await text(desk, "notes pin", { id });
  await text(laptop, "notes edit", { id, text: "Ask Sam for the code" });
  const file = await exportOf(laptop);

  const before = await text(desk, "export");
  expect((await data(desk, "import", { source: file, dryRun: true })).counts.notes.conflicts).toEqual([
    { kind: "note", id, field: "text", kept: "Ask Sam for the code", lost: LOSING },
  ]);
  const line = `note ${id}, text: “Ask Sam for the code” wins over “${LOSING}”`;
  expect(await text(desk, "import", { source: file, dryRun: true })).toContain(line);
  expect(await text(desk, "export")).toBe(before);
  expect(await text(desk, "import", { source: file })).toContain(line);
  expect(await text(desk, "import", { source: file })).toContain("nothing new");
  expect(await recalled(desk, { query: "Sam code", kind: "note" })).toEqual(["Ask Sam for the code"]);
  const old = await exportOf(desk, "old.jsonl");
  expect(await text(laptop, "import", { source: old })).not.toContain("Conflicts");
  for (const side of [desk, laptop]) {
    expect(await text(side, "notes list", { pinned: true })).toContain("Ask Sam");
    expect(await text(side, "activity", { type: "conflict" })).toContain(LOSING);
  }

  await text(laptop, "forget", { id });
  await text(laptop, "import", { source: old });
  await text(desk, "import", { source: await exportOf(laptop) });
  const kept = [desk.at(".git"), laptop.at(".git"), box.at("home/.local"), box.at("other home")];
  expect(JSON.stringify(kept.map((it) => it.snapshot()))).not.toContain("birthday backwards");
});

test("what another tool stored, imported on a second machine, undoes no edit or removal of the first", async () => {
  using box = new Sandbox();
  const todos = ["Round the tax", "Print receipts"].map((text) => ({
    id: text,
    text,
    status: "todo",
    created: "2026-01-02T10:00:00Z",
  }));
  const desk = await shop(box, { ".devctx/todos.json": JSON.stringify(todos), ".devctx/state.json": "{}" });
  await text(desk, "import", { source: "devctx" });
  const [first, second] = await data(desk, "todo list");
  await text(desk, "todo done", { id: first.id });
  await text(desk, "todo remove", { id: second.id });
  box.git("clone", desk.path, "laptop");
  const laptop = box.at("laptop");
  await text(laptop, "init", { install: false, instructions: false });
  await text(laptop, "import", { source: "devctx" });
  expect(
    await text(desk, "import", { source: box.write("out.jsonl", await text(laptop, "export")) }),
  ).not.toContain("Conflicts");
  expect(await data(desk, "todo list", { all: true })).toMatchObject([{ id: first.id, status: "done" }]);
});
