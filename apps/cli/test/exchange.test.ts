// Export, import and snapshots, through the command line.
import { globSync, renameSync, rmSync, statSync } from "node:fs";
import { type Folder, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { briefIn, GOAL, json, recalled, remember, shop, states, work } from "./helpers.ts";

const PRIVATE = "The office safe opens with the founder's birthday backwards";
const STORE = ".git/lorepin/store.db";
const snapshotsIn = (box: Sandbox) =>
  globSync(box.home.at(".local/share/lorepin/snapshots/*/*.db").path).sort();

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
    [text.replace('"tags"', '"tags) --"'), "unknown table or column"],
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

test("a snapshot is taken once a day, five are kept, and doctor puts the newest sound one in a damaged store's place", () => {
  using box = new Sandbox();
  const repo = shop(box);
  repo.lorepin("todo", "add", "Round the tax");
  work(repo).end();
  repo.lorepin("status");
  expect(snapshotsIn(box)).toHaveLength(1);
  for (let day = 1; day <= 6; day++) {
    const newest = snapshotsIn(box).at(-1);
    renameSync(newest, newest.replace(/\d{4}-\d\d-\d\dT/, `2020-01-0${day}T`));
    repo.lorepin("status");
  }
  expect(snapshotsIn(box)).toHaveLength(5);
  repo.lorepin("pause");
  repo.commit("Private");
  repo.lorepin("resume");
  box.write(snapshotsIn(box).at(-1).slice(box.path.length), "Damaged too");
  repo.write(STORE, "Not a database");
  expect(repo.cli("doctor")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("`lorepin doctor --yes` restores"),
  });
  expect(repo.lorepin("doctor", "--yes")).toContain("Restored");
  expect(briefIn(repo)).toMatch(/Round the tax.*Round the cart total/s);
  expect(Object.values(repo.at(".git/lorepin").snapshot())).toContain("Not a database");
  expect(repo.lorepin("activity")).not.toContain("Private");
});

test("init in a fresh clone offers the snapshot, and another repository gets no offer", () => {
  using box = new Sandbox();
  const repo = shop(box);
  remember(repo, "Totals are whole cents", "--about", "src/cart.js#cartTotal");
  repo.lorepin("snapshot");
  for (const name of ["asked", "unasked"]) box.git("clone", repo.path, name);
  rmSync(repo.path, { recursive: true });
  expect(box.at("unasked").lorepin("init", "--no-install")).toMatch(/has a snapshot.*lorepin import/);
  box.at("unasked").lorepin("snapshot");
  box.at("asked").lorepin("init", "--no-install", "--yes");
  expect([states(box.at("asked")), states(box.at("unasked"))]).toEqual([
    { "Totals are whole cents": "current" },
    {},
  ]);
  const blog = box.repo("shop", { "post.md": "Hello" });
  expect(blog.lorepin("init", "--no-install")).not.toContain("snapshot");
  expect(blog.cli("import", snapshotsIn(box)[0]).stderr).toContain("another first commit");
  expect([blog.cli("export", "--out", "post.md").status, blog.read("post.md")]).toEqual([1, "Hello"]);
});
