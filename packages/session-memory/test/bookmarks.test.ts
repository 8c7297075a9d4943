// Hand-offs are built on from a bookmark. They must come out as if the whole conversation had been read at once.
import { openProject, requireLocation, type Store } from "@lorepin/core-store";
import { data, network, project, sync, text } from "@lorepin/feature-testkit";
import { type Folder, holding, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { ChainedConversation, Rollout } from "./transcript-writers.ts";

function inStore<T>(repo: Folder, work: (store: Store) => T): T {
  using opened = openProject(requireLocation(repo.path), { env: repo.env });
  return work(opened.store);
}

const derivedIn = (repo: Folder) =>
  inStore(repo, (store) =>
    ["handoffs ORDER BY session_id, branch", "fixes ORDER BY line, at"].map((table) =>
      store.all(`SELECT data FROM ${table}`).map((row) => JSON.parse(row.data)),
    ),
  );

/** Catches up, and compares the result with that of reading all entries again. The bookmarks are put back. */
async function expectAsIfReadWhole(repo: Folder): Promise<void> {
  await text(repo, "brief");
  const resumed = derivedIn(repo);
  inStore(repo, (store) => {
    store.run("CREATE TABLE kept AS SELECT * FROM bookmarks");
    for (const table of ["bookmarks", "fixes"]) store.run(`DELETE FROM ${table}`);
    store.run("UPDATE sessions SET stale = 1");
  });
  await text(repo, "brief");
  expect(resumed).toEqual(derivedIn(repo));
  inStore(repo, (store) => {
    store.run("INSERT OR REPLACE INTO bookmarks SELECT * FROM kept");
    store.run("DROP TABLE kept");
  });
}

test("a conversation that is read step by step gives the same hand-offs and fixes as one that is read whole", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const chat = new ChainedConversation(repo);
  let kept = chat.leaf;
  const steps = [
    () => chat.user("Round the tax in the cart."),
    () => chat.write("tax.js", "export const tax = round(price);\n"),
    () => chat.bash("npm test", "TypeError: round is not a function\n1 failed", 1),
    () => chat.write("round.js", "export const round = Math.round;\n"),
    () => chat.bash("npm test", "1 passed"),
    () => chat.reply("The helper was missing."),
    () => chat.user("Put the rest on a branch.").shell("git switch -c discounts"),
    () => chat.write("discount.js", "export const discount = 0.1;\n").reply("Added the discount."),
    () => {
      kept = chat.leaf;
      chat.user("Drop the orders table.").reply("Dropped.");
    },
    () => {
      chat.leaf = kept;
      chat.user("Go back to the trunk.").shell("git switch main");
    },
    () => chat.bash("git stash").bash("npm test", "1 failed", 1),
    () => chat.shell("git branch -D discounts && git switch -c discounts").write("new.js", "export {};\n"),
  ];
  for (const step of steps) {
    step();
    await expectAsIfReadWhole(repo);
  }
  expect(derivedIn(repo)[1]).toMatchObject([{ files: ["round.js"], report: "The helper was missing." }]);
});

test("an entry that arrives late, or a fork's parent that is read after it, still counts", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const parent = new Rollout(box, repo).user("Add order history.").edit("history.js");
  const whole = box.home.read(parent.file.slice(box.home.path.length));
  const meta = { forked_from_id: parent.id };
  box.home.write(parent.file.slice(box.home.path.length), `${whole.split("\n")[0]}\n`);
  new Rollout(box, repo, { meta, kept: parent.ordinal }).user("Add paging to it.").edit("paging.js");
  await expectAsIfReadWhole(repo);
  box.home.write(parent.file.slice(box.home.path.length), whole);
  await expectAsIfReadWhole(repo);
  expect(await text(repo, "brief")).toMatch(/history\.js[\s\S]*paging\.js|paging\.js[\s\S]*history\.js/);

  const chat = new ChainedConversation(repo).user("Round the tax.");
  const edit = { type: "tool_use", id: "late", name: "Write", input: { file_path: "late.js", content: "1" } };
  const late = [
    { type: "assistant", message: { content: [edit] } },
    { type: "user", message: { content: [{ type: "tool_result", tool_use_id: "late" }] } },
  ].map((record) => chat.line({ ...record, isSidechain: true }));
  chat.reply("Started.").reply("Waiting.");
  await expectAsIfReadWhole(repo);
  box.home.write(
    chat.file.slice(box.home.path.length).replace(".jsonl", "/subagents/agent-1.jsonl"),
    late.join(""),
  );
  await expectAsIfReadWhole(repo);
  expect(await text(repo, "brief")).toContain("late.js");
});

test("the entries before a bookmark are not read again", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const chat = new ChainedConversation(repo).user("Always use tabs.").write("tax.js", "1\n").reply("Done.");
  await text(repo, "brief");
  inStore(repo, (store) => {
    store.run("DROP TRIGGER bookmarks_after_update");
    store.run("UPDATE entries SET data = json_replace(data, '$.text', 'Changed.', '$.path', 'changed.js')");
  });
  chat.user("Never use semicolons.").write("cart.js", "1\n");
  await text(repo, "brief");
  expect(JSON.stringify(derivedIn(repo))).toMatch(/tax\.js.*cart\.js/);
  expect((await data(repo, "rules list")).map((rule) => rule.text).sort()).toEqual([
    "Always use tabs.",
    "Never use semicolons.",
  ]);
});

test("a check that passed early in a very long turn does not count as failing", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const chat = new ChainedConversation(repo).user("Round the tax.").write("tax.js", "1\n");
  chat.bash("npm test", "1 failed", 1);
  await text(repo, "brief");
  chat.bash("npm test", "1 passed");
  for (let step = 0; step < 3100; step++) chat.reply(`Step ${step}.`);
  await text(repo, "brief");
  expect(derivedIn(repo)[0]).toMatchObject([{ failures: [] }]);
});

test("a conversation that arrives from another machine in parts, with a pause and a wrong clock, is read as if whole", async () => {
  using box = new Sandbox();
  const { desk, machine } = await network(box);
  const laptop = await machine("laptop");
  const chat = new ChainedConversation(desk);
  const ahead = { timestamp: new Date(Date.now() + 5 * 3_600_000) };
  const steps = [
    () => chat.user("Round the tax.").write("tax.js", "1\n").bash("npm test", "1 failed", 1),
    async () => {
      await text(desk, "pause");
      chat.user("Try something else.").write("paused.js", "1\n");
      await text(desk, "resume");
    },
    () => chat.user("Fix the test.").write("round.js", "1\n").bash("npm test", "1 passed"),
    () => chat.record({ type: "user", message: { content: "Add the discount." }, ...ahead }),
    () => chat.write("discount.js", "1\n").reply("Added."),
  ];
  for (const step of steps) {
    await step();
    await expectAsIfReadWhole(desk);
    for (const repo of [desk, laptop]) await sync(repo);
    await expectAsIfReadWhole(laptop);
  }
  expect(JSON.stringify(derivedIn(laptop))).toMatch(/tax\.js.*round\.js.*discount\.js/);
});

test("a forgotten conversation is in no bookmark, not in a fork's and not in a snapshot's", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const parent = new Rollout(box, repo).user("Add the zanzibar tariff.").edit("tariff.js");
  const meta = { forked_from_id: parent.id };
  new Rollout(box, repo, { meta, kept: parent.ordinal }).user("Add paging to it.").edit("paging.js");
  await text(repo, "goodbye");
  const sql = "SELECT 1 FROM bookmarks WHERE state LIKE '%zanzibar%'";
  expect(inStore(repo, (store) => store.all(sql))).toHaveLength(2);
  await data(repo, "forget", { id: parent.id }, { yes: true });
  for (const folder of [repo, box.home.at(".local")]) expect(holding(folder, /zanzibar/)).toEqual([]);
});
