// What import says and keeps when two machines have changed the same things.
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { json, recalled, remember, shop, work } from "./helpers.ts";

const LOSING = "The office safe opens with the founder's birthday backwards";

test("a conflict is named, also in a dry run, and the losing words stay until the note is forgotten", () => {
  using box = new Sandbox();
  const desk = shop(box);
  box.git("clone", desk.path, "laptop");
  const laptop = box.at("laptop").with({ HOME: box.folder("other home").path });
  laptop.lorepin("init", "--no-install", "--no-instructions");
  const exportOf = (from, name = "out.jsonl") => box.write(name, from.lorepin("export"));
  const { id } = remember(desk, "The safe is shut");
  laptop.lorepin("import", exportOf(desk));
  work(desk).user(`Keep in mind: ${LOSING}`).end();
  desk.lorepin("notes", "edit", id, "--text", LOSING);
  desk.lorepin("notes", "pin", id);
  laptop.lorepin("notes", "edit", id, "--text", "Ask Sam for the code");
  const file = exportOf(laptop);

  const before = desk.lorepin("export");
  expect(json(desk, "import", file, "--dry-run").counts.notes.conflicts).toEqual([
    { kind: "note", id, field: "text", kept: "Ask Sam for the code", lost: LOSING },
  ]);
  const line = `note ${id}, text: “Ask Sam for the code” wins over “${LOSING}”`;
  expect(desk.lorepin("import", file, "--dry-run")).toContain(line);
  expect(desk.lorepin("export")).toBe(before);
  expect(desk.lorepin("import", file)).toContain(line);
  expect(desk.lorepin("import", file)).toContain("nothing new");
  expect(recalled(desk, "Sam code", "--kind", "note")).toEqual(["Ask Sam for the code"]);
  const old = exportOf(desk, "old.jsonl");
  expect(laptop.lorepin("import", old)).not.toContain("Conflicts");
  for (const side of [desk, laptop]) {
    expect(side.lorepin("notes", "--pinned")).toContain("Ask Sam");
    expect(side.lorepin("activity", "--type", "conflict")).toContain(LOSING);
  }

  laptop.lorepin("forget", id);
  laptop.lorepin("import", old);
  desk.lorepin("import", exportOf(laptop));
  const kept = [desk.at(".git"), laptop.at(".git"), box.at("home/.local"), box.at("other home")];
  expect(JSON.stringify(kept.map((it) => it.snapshot()))).not.toContain("birthday backwards");
});

test("what another tool stored, imported on a second machine, undoes no edit or removal of the first", () => {
  using box = new Sandbox();
  const todos = ["Round the tax", "Print receipts"].map((text) => ({
    id: text,
    text,
    status: "todo",
    created: "2026-01-02T10:00:00Z",
  }));
  const desk = shop(box, { ".devctx/todos.json": JSON.stringify(todos), ".devctx/state.json": "{}" });
  desk.lorepin("import", "devctx");
  const [first, second] = json(desk, "todo");
  desk.lorepin("todo", "done", first.id);
  desk.lorepin("todo", "remove", second.id);
  box.git("clone", desk.path, "laptop");
  const laptop = box.at("laptop");
  laptop.lorepin("init", "--no-install", "--no-instructions");
  laptop.lorepin("import", "devctx");
  expect(desk.lorepin("import", box.write("out.jsonl", laptop.lorepin("export")))).not.toContain("Conflicts");
  expect(json(desk, "todo", "list", "--all")).toMatchObject([{ id: first.id, status: "done" }]);
});
