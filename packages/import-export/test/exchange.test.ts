// Export and import between two machines.
import { statSync } from "node:fs";
import { briefIn, data, failure, shop, text, work } from "@lorepin/feature-testkit";
import { type Folder, GOAL, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { recalled, states } from "./helpers.ts";

const PRIVATE = "The office safe opens with the founder's birthday backwards";

/** A clone on a machine of its own. */
async function elsewhere(box: Sandbox, repo: Folder) {
  box.git("clone", repo.path, "laptop");
  const clone = box.at("laptop").with({ HOME: box.folder("other home").path });
  await text(clone, "init", { install: false, instructions: false });
  return clone;
}

async function send(box: Sandbox, from: Folder, to: Folder) {
  await text(from, "export", { out: box.at("out.jsonl").path });
  return (await data(to, "import", { source: box.at("out.jsonl").path })).counts;
}

test("another machine goes on with the work, and what either forgets or removes stays gone", async () => {
  using box = new Sandbox();
  const desk = await shop(box);
  const session = await (await work(desk, { file: "src/tax.js" })).user(`Keep in mind: ${PRIVATE}`).end();
  const note = await data(desk, "remember", { text: PRIVATE });
  await data(desk, "remember", { text: "Totals are whole cents", about: ["src/cart.js#cartTotal"] });
  const todo = await data(desk, "todo add", { text: "Round the tax" });
  const laptop = await elsewhere(box, desk);
  await send(box, desk, laptop);
  expect(statSync(box.at("out.jsonl").path).mode & 0o777).toBe(0o600);
  expect(await briefIn(laptop)).toMatch(/Round the tax.*Round the cart total/s);
  expect([
    (await states(laptop))["Totals are whole cents"],
    (await recalled(laptop, { query: "safe birthday" })).length,
  ]).toEqual(["current", 2]);
  const old = box.write("old.jsonl", await text(desk, "export"));
  await text(laptop, "snapshot save");

  await text(desk, "forget", { id: note.id });
  await text(desk, "todo remove", { id: todo.id });
  expect(await send(box, desk, laptop)).toMatchObject({ notes: { removed: 1 }, todos: { removed: 1 } });
  for (const side of [desk, laptop]) await text(side, "import", { source: old });
  const kept = [desk.at(".git"), laptop.at(".git"), box.at("home/.local"), box.at("other home")];
  expect(JSON.stringify(kept.map((it) => it.snapshot()))).not.toContain("birthday backwards");
  expect([await data(desk, "todo list"), await data(laptop, "todo list")]).toEqual([[], []]);

  await data(desk, "remember", { text: PRIVATE });
  await text(desk, "import", { source: old });
  await text(laptop, "forget", { id: session.id });
  await send(box, desk, laptop);
  await send(box, laptop, desk);
  for (const side of [desk, laptop])
    expect([(await briefIn(side)).includes(GOAL), PRIVATE in (await states(side))]).toEqual([false, true]);
});

test("a file that is damaged, cut short, newer or another repository's is refused whole", async () => {
  using box = new Sandbox();
  const desk = await shop(box);
  await text(desk, "todo add", { text: "Round the tax" });
  const [whole, laptop] = [await text(desk, "export"), await elsewhere(box, desk)];
  const cases = [
    [whole.replace(/\n.*$/, ""), "is incomplete"],
    [whole.replace('"tags":"[]"', '"tags":"["'), /damaged at line \d+ \(its tags is not JSON/],
    [whole.replace('"tags":', '"tags) --":'), "unknown table or column"],
    [whole.replace('"format":1', '"format":2'), "newer Lorepin"],
    [whole.replace(/"repository":"\w+"/, '"repository":"0"'), "another first commit"],
    [Buffer.from(whole, "utf16le"), "UTF-16"],
    ["", "is empty"],
  ];
  for (const [content, message] of cases)
    expect((await failure(laptop, "import", { source: box.write("in.jsonl", content) })).text).toMatch(
      message,
    );
  expect(await data(laptop, "todo list")).toEqual([]);
  await text(laptop, "import", {
    source: box.write("in.jsonl", `\ufeff${whole.replaceAll("\n", "\r\n\r\n")}`),
  });
  expect(await data(laptop, "todo list")).toEqual(await data(desk, "todo list"));
});
