import { globSync, renameSync, rmSync } from "node:fs";
import { ClaudeSession, cloneOf, holding, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { briefIn, init, json, recalled, remember, shop, states, work } from "./helpers.ts";

const STORE = ".git/lorepin/store.db";
const ORIGIN = "https://example.com/acme/shop.git";
const snapshotsIn = (box: Sandbox, kind = "*") =>
  globSync(box.home.at(`.local/share/lorepin/snapshots/*/*-${kind}.db`).path).sort();
const remove = ({ path }) => rmSync(path, { recursive: true });

test("the last snapshot of each of five days is kept, and doctor puts the newest sound one in a damaged store's place", () => {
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
  const daily = snapshotsIn(box);
  expect(daily).toHaveLength(5);
  for (let n = 0; n < 6; n++) repo.lorepin("snapshot");
  expect([snapshotsIn(box, "daily").length, snapshotsIn(box, "manual").length]).toEqual([5, 3]);
  expect(snapshotsIn(box).slice(0, 4)).toEqual(daily.slice(0, 4));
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

test.each([
  ["a conversation's end", (repo) => work(repo, { goal: "Close the till." }).end()],
  ["a goodbye", (repo) => repo.lorepin("goodbye")],
  ["a pause", (repo) => ["pause", "resume"].map((it) => repo.lorepin(it))],
])("a new clone on a machine without the transcripts gets all up to %s", (_moment, finish) => {
  using box = new Sandbox();
  const repo = shop(box);
  repo.git("remote", "add", "origin", ORIGIN);
  repo.lorepin("status");
  for (const fruit of ["apples", "pears", "plums"]) work(repo, { goal: `Weigh the ${fruit}.` }).end();
  repo.lorepin("todo", "add", "Round the tax");
  finish(repo);
  const clone = cloneOf(box, repo, "clone", ORIGIN);
  for (const folder of [repo, box.home.at(".claude")]) remove(folder);
  init(clone, "--yes");
  expect(recalled(clone, "weigh", "--kind", "message")).toHaveLength(3);
  expect(clone.lorepin("todo")).toContain("Round the tax");
  expect(snapshotsIn(box)).toHaveLength(1);
});

test("a conversation that no hook has ended gets into a snapshot once it has gone quiet", () => {
  using box = new Sandbox();
  const repo = shop(box);
  repo.lorepin("status");
  const [first] = snapshotsIn(box);
  const earlier = new Date(Date.now() - 7_200_000).toISOString().slice(0, 19).replaceAll(":", "-");
  renameSync(first, first.replace(/\d{4}-[\dT-]+(?=-daily)/, earlier));
  new ClaudeSession(repo, { daysAgo: 1 / 24 }).user("Weigh the apples.").reply("Done.");
  repo.lorepin("status");
  expect(holding(box.home.at(".local"), /Weigh the apples/)).toHaveLength(1);
});

test("clones that are thrown away leave one folder of snapshots, which has all their memory", () => {
  using box = new Sandbox();
  const source = box.repo("source");
  for (const name of ["one", "two", "three", "four"]) {
    const clone = cloneOf(box, source, name, ORIGIN);
    init(clone);
    clone.lorepin("todo", "add", `Task ${name}`);
    clone.lorepin("goodbye");
    remove(clone);
  }
  const last = cloneOf(box, source, "last", ORIGIN);
  init(last, "--yes");
  expect(json(last, "todo")).toHaveLength(4);
  expect(json(box, "snapshot", "list")).toMatchObject([{ missing: true }]);
});

test("a deleted repository's snapshots can be listed and erased, and no word of it is left", () => {
  using box = new Sandbox();
  const [repo, other] = [shop(box), box.repo("blog")];
  init(other);
  remember(repo, "The Quokka merger closes in March");
  repo.lorepin("pause", "Quokka talks");
  for (const folder of [repo, other]) folder.lorepin("snapshot");
  remove(repo);
  const [, id] = box.lorepin("snapshot", "list").match(/^(\w{8}) .*shop \(deleted or moved\)$/m);
  expect(box.cli("snapshot", "erase", id).stderr).toContain("Add --yes to erase 2 snapshots");
  box.lorepin("snapshot", "erase", id, "--yes");
  expect(holding(box.home, /quokka/i)).toEqual([]);
  expect(json(box, "snapshot", "list")).toMatchObject([{ root: other.path, missing: false }]);
});

test("a moved repository's manual snapshot survives the tidying of deleted clones", () => {
  using box = new Sandbox();
  const source = box.repo("source");
  const [main, passing, last] = ["main", "passing", "last"].map((name) => cloneOf(box, source, name, ORIGIN));
  init(main);
  const { id } = json(main, "todo", "add", "Only in the manual one");
  const { file } = json(main, "snapshot");
  renameSync(file, file.replace(/\d{4}-\d\d-\d\dT/, "2020-01-01T"));
  main.lorepin("todo", "remove", id);
  main.lorepin("goodbye");
  renameSync(main.path, box.at("moved").path);
  init(passing);
  passing.lorepin("goodbye");
  remove(passing);
  init(last);
  expect(holding(box.home, /Only in the manual one/)).toEqual([expect.stringContaining("manual.db")]);
});
