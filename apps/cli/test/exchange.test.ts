// Export and import, through the command line.
import { statSync } from "node:fs";
import { type Folder, GOAL, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { briefIn, json, recalled, remember, shop, states, work } from "./helpers.ts";

const PRIVATE = "The office safe opens with the founder's birthday backwards";

/** A clone on a machine of its own. */
function elsewhere(box: Sandbox, repo: Folder) {
  box.git("clone", repo.path, "laptop");
  const clone = box.at("laptop").with({ HOME: box.folder("other home").path });
  clone.lorepin("init", "--no-install", "--no-instructions");
  return clone;
}

function send(box: Sandbox, from: Folder, to: Folder) {
  from.lorepin("export", "--out", box.at("out.jsonl").path);
  return json(to, "import", box.at("out.jsonl").path).counts;
}

test("another machine goes on with the work, and what either forgets or removes stays gone", () => {
  using box = new Sandbox();
  const desk = shop(box);
  const session = work(desk, { file: "src/tax.js" }).user(`Keep in mind: ${PRIVATE}`).end();
  const note = remember(desk, PRIVATE);
  remember(desk, "Totals are whole cents", "--about", "src/cart.js#cartTotal");
  const todo = json(desk, "todo", "add", "Round the tax");
  const laptop = elsewhere(box, desk);
  send(box, desk, laptop);
  expect(statSync(box.at("out.jsonl").path).mode & 0o777).toBe(0o600);
  expect(briefIn(laptop)).toMatch(/Round the tax.*Round the cart total/s);
  expect([states(laptop)["Totals are whole cents"], recalled(laptop, "safe birthday").length]).toEqual([
    "current",
    2,
  ]);
  const old = box.write("old.jsonl", desk.lorepin("export"));
  laptop.lorepin("snapshot");

  desk.lorepin("forget", note.id);
  desk.lorepin("todo", "remove", todo.id);
  expect(send(box, desk, laptop)).toMatchObject({ notes: { removed: 1 }, todos: { removed: 1 } });
  for (const side of [desk, laptop]) side.lorepin("import", old);
  const kept = [desk.at(".git"), laptop.at(".git"), box.at("home/.local"), box.at("other home")];
  expect(JSON.stringify(kept.map((it) => it.snapshot()))).not.toContain("birthday backwards");
  expect([json(desk, "todo"), json(laptop, "todo")]).toEqual([[], []]);

  remember(desk, PRIVATE);
  desk.lorepin("import", old);
  laptop.lorepin("forget", session.id);
  send(box, desk, laptop);
  send(box, laptop, desk);
  for (const side of [desk, laptop])
    expect([briefIn(side).includes(GOAL), PRIVATE in states(side)]).toEqual([false, true]);
});

test("a file that is damaged, cut short, newer or another repository's is refused whole", () => {
  using box = new Sandbox();
  const desk = shop(box);
  desk.lorepin("todo", "add", "Round the tax");
  const [text, laptop] = [desk.lorepin("export"), elsewhere(box, desk)];
  const cases = [
    [text.replace(/\n.*$/, ""), "is not whole"],
    [text.replace('"tags":"[]"', '"tags":"["'), /damaged at line \d+ \(its tags is not JSON/],
    [text.replace('"tags":', '"tags) --":'), "unknown table or column"],
    [text.replace('"format":1', '"format":2'), "newer Lorepin"],
    [text.replace(/"repository":"\w+"/, '"repository":"0"'), "another first commit"],
    [Buffer.from(text, "utf16le"), "UTF-16"],
    ["", "is empty"],
  ];
  for (const [content, message] of cases)
    expect(laptop.cli("import", box.write("in.jsonl", content)).stderr).toMatch(message);
  expect(json(laptop, "todo")).toEqual([]);
  laptop.lorepin("import", box.write("in.jsonl", `\ufeff${text.replaceAll("\n", "\r\n\r\n")}`));
  expect(json(laptop, "todo")).toEqual(json(desk, "todo"));
});
