import { globSync, renameSync, rmSync } from "node:fs";
import { briefIn, Conversation, data, failure, run, shop, text, work } from "@lorepin/feature-testkit";
import { cloneOf, holding, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { init, recalled, states } from "./helpers.ts";

const STORE = ".git/lorepin/store.db";
const ORIGIN = "https://example.com/acme/shop.git";
const snapshotsIn = (box: Sandbox, kind = "*") =>
  globSync(box.home.at(`.local/share/lorepin/snapshots/*/*-${kind}.db`).path).sort();
const remove = ({ path }) => rmSync(path, { recursive: true });

test("the last snapshot of each of five days is kept, and doctor puts the newest sound one in a damaged store's place", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  await text(repo, "todo add", { text: "Round the tax" });
  await (await work(repo)).end();
  await text(repo, "status");
  expect(snapshotsIn(box)).toHaveLength(1);
  for (let day = 1; day <= 6; day++) {
    const newest = snapshotsIn(box).at(-1);
    renameSync(newest, newest.replace(/\d{4}-\d\d-\d\dT/, `2020-01-0${day}T`));
    await text(repo, "status");
  }
  const daily = snapshotsIn(box);
  expect(daily).toHaveLength(5);
  for (let n = 0; n < 6; n++) await text(repo, "snapshot save");
  expect([snapshotsIn(box, "daily").length, snapshotsIn(box, "manual").length]).toEqual([5, 3]);
  expect(snapshotsIn(box).slice(0, 4)).toEqual(daily.slice(0, 4));
  await text(repo, "pause");
  repo.commit("Private");
  await text(repo, "resume");
  box.write(snapshotsIn(box).at(-1).slice(box.path.length), "Damaged too");
  repo.write(STORE, "Not a database");
  expect(await run(repo, "doctor")).toMatchObject({
    failed: true,
    text: expect.stringContaining("`lorepin doctor --yes` restores"),
  });
  expect(await text(repo, "doctor", {}, { yes: true })).toContain("Restored");
  expect(await briefIn(repo)).toMatch(/Round the tax.*Round the cart total/s);
  expect(Object.values(repo.at(".git/lorepin").snapshot())).toContain("Not a database");
  expect(await text(repo, "activity")).not.toContain("Private");
});

test("init in a fresh clone offers the snapshot, and another repository gets no offer", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  await data(repo, "remember", { text: "Totals are whole cents", about: ["src/cart.js#cartTotal"] });
  await text(repo, "snapshot save");
  for (const name of ["asked", "unasked"]) box.git("clone", repo.path, name);
  rmSync(repo.path, { recursive: true });
  expect(await text(box.at("unasked"), "init", { install: false })).toMatch(/has a snapshot.*lorepin import/);
  await text(box.at("unasked"), "snapshot save");
  await text(box.at("asked"), "init", { install: false }, { yes: true });
  expect([await states(box.at("asked")), await states(box.at("unasked"))]).toEqual([
    { "Totals are whole cents": "current" },
    {},
  ]);
  const blog = box.repo("shop", { "post.md": "Hello" });
  expect(await text(blog, "init", { install: false })).not.toContain("snapshot");
  expect((await failure(blog, "import", { source: snapshotsIn(box)[0] })).text).toContain(
    "another first commit",
  );
  expect([(await failure(blog, "export", { out: "post.md" })).code, blog.read("post.md")]).toEqual([
    "REFUSED",
    "Hello",
  ]);
});

test.each([
  ["a conversation's end", async (repo) => await (await work(repo, { goal: "Close the till." })).end()],
  ["a goodbye", async (repo) => await text(repo, "goodbye")],
  ["a pause", async (repo) => [await text(repo, "pause"), await text(repo, "resume")]],
])("a new clone on a machine without the transcripts gets all up to %s", async (_moment, finish) => {
  using box = new Sandbox();
  const repo = await shop(box);
  repo.git("remote", "add", "origin", ORIGIN);
  await text(repo, "status");
  for (const fruit of ["apples", "pears", "plums"])
    await (await work(repo, { goal: `Weigh the ${fruit}.` })).end();
  await text(repo, "todo add", { text: "Round the tax" });
  await finish(repo);
  const clone = cloneOf(box, repo, "clone", ORIGIN);
  for (const folder of [repo, box.home.at(".claude")]) remove(folder);
  await init(clone, { yes: true });
  expect(await recalled(clone, { query: "weigh", kind: "message" })).toHaveLength(3);
  expect(await text(clone, "todo list")).toContain("Round the tax");
  expect(snapshotsIn(box)).toHaveLength(1);
});

test("a conversation that no hook has ended gets into a snapshot once it has gone quiet", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  await text(repo, "status");
  const [first] = snapshotsIn(box);
  const earlier = new Date(Date.now() - 7_200_000).toISOString().slice(0, 19).replaceAll(":", "-");
  renameSync(first, first.replace(/\d{4}-[\dT-]+(?=-daily)/, earlier));
  new Conversation(repo, { daysAgo: 1 / 24 }).user("Weigh the apples.").reply("Done.");
  await text(repo, "status");
  expect(holding(box.home.at(".local"), /Weigh the apples/)).toHaveLength(1);
});

test("clones that are thrown away leave one folder of snapshots, which has all their memory", async () => {
  using box = new Sandbox();
  const source = box.repo("source");
  for (const name of ["one", "two", "three", "four"]) {
    const clone = cloneOf(box, source, name, ORIGIN);
    await init(clone);
    await text(clone, "todo add", { text: `Task ${name}` });
    await text(clone, "goodbye");
    remove(clone);
  }
  const last = cloneOf(box, source, "last", ORIGIN);
  await init(last, { yes: true });
  expect(await data(last, "todo list")).toHaveLength(4);
  expect(await data(box, "snapshot list")).toMatchObject([{ missing: true }]);
});

test("a deleted repository's snapshots can be listed and erased, and no word of it is left", async () => {
  using box = new Sandbox();
  const [repo, other] = [await shop(box), box.repo("blog")];
  await init(other);
  await data(repo, "remember", { text: "The Quokka merger closes in March" });
  await text(repo, "pause", { reason: "Quokka talks" });
  for (const folder of [repo, other]) await text(folder, "snapshot save");
  remove(repo);
  const [, id] = (await text(box, "snapshot list")).match(/^(\w{8}) .*shop \(deleted or moved\)$/m);
  expect((await failure(box, "snapshot erase", { id })).text).toContain("Add --yes to erase 2 snapshots");
  await text(box, "snapshot erase", { id }, { yes: true });
  expect(holding(box.home, /quokka/i)).toEqual([]);
  expect(await data(box, "snapshot list")).toMatchObject([{ root: other.path, missing: false }]);
});

test("a moved repository's manual snapshot survives the tidying of deleted clones", async () => {
  using box = new Sandbox();
  const source = box.repo("source");
  const [main, passing, last] = ["main", "passing", "last"].map((name) => cloneOf(box, source, name, ORIGIN));
  await init(main);
  const { id } = await data(main, "todo add", { text: "Only in the manual one" });
  const { file } = await data(main, "snapshot save");
  renameSync(file, file.replace(/\d{4}-\d\d-\d\dT/, "2020-01-01T"));
  await text(main, "todo remove", { id });
  await text(main, "goodbye");
  renameSync(main.path, box.at("moved").path);
  await init(passing);
  await text(passing, "goodbye");
  remove(passing);
  await init(last);
  expect(holding(box.home, /Only in the manual one/)).toEqual([expect.stringContaining("manual.db")]);
});
