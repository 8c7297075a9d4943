import { rmSync } from "node:fs";
import { briefIn, Conversation, data, project, text, work } from "@lorepin/feature-testkit";
import { cloneOf, GOAL, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { ahead, automated, automation, HOUR, init, onEvent } from "./helpers.ts";

const goalIn = (brief: string) => brief.match(/^Goal: “(.*)”/m)?.[1];

test.each([9, 24 * 365])(
  "work after a clock that was %i hours ahead tops the brief, then and later",
  async (hours) => {
    using box = new Sandbox();
    const repo = await project(box);
    const fast = ahead(repo, hours);
    const early = fast.session();
    await early.start();
    early.user("Rename the basket.").write("src/basket.js", "export const basket = [];\n");
    fast.git().commit("Rename the basket");
    await fast.data("goodbye", { message: "Go on with the basket" });
    await early.end();

    // No hook tells of the later work, so Lorepin first sees the right time when that is over.
    new Conversation(repo)
      .user("Add the tax.")
      .write("src/tax.js", "export const tax = 19;\n")
      .reply("Added.");
    for (const brief of [await briefIn(repo), await ahead(repo, hours + 1).text("brief")]) {
      expect(goalIn(brief)).toBe("Add the tax.");
      expect(brief).not.toContain("Go on with the basket");
      expect(brief).not.toContain("Commits since");
    }
  },
);

test("transcripts and commits from the future that are first read with later ones come before them", async () => {
  using box = new Sandbox();
  const repo = box.repo();
  const fast = ahead(repo, 9);
  new Conversation(repo, { daysAgo: 2 }).user("Start the shop.").write("shop.js", "open();\n");
  fast.session().user("Rename the basket.").write("basket.js", "basket();\n");
  fast.git().commit("Fast");
  repo.commit("Right");
  new Conversation(repo).user("Add the tax.").write("tax.js", "tax();\n");
  await init(repo);

  for (const machine of [ahead(repo, 0), ahead(repo, 10)]) {
    expect(goalIn(await machine.text("brief"))).toBe("Add the tax.");
    expect((await machine.data("activity")).map(({ message }) => message)).toEqual([
      "Right",
      "Fast",
      "Start",
    ]);
  }
});

test.each([
  ["as it goes on", 0],
  ["ten hours later", 10],
])("a conversation that spans the correction is in its true order when read %s", async (_when, hours) => {
  using box = new Sandbox();
  const repo = await project(box);
  const before = ahead(repo, 9).session();
  before
    .user("Fix the total.")
    .write("src/cart.js", "export const total = 1;\n")
    .bash("npm test", "# pass 1");
  if (hours === 0) await before.hook("Stop");
  const after = Object.assign(new Conversation(repo), { id: before.id, file: before.file });
  after.user("Now the discount.").bash("npm test", "not ok 1 - discount", 1);
  after.write("src/discount.js", "export const discount = 2;\n").reply("The discount is in.");

  const { handoff, text } = await ahead(repo, hours).data("brief");
  expect(handoff.requests.map((it) => it.text)).toEqual(["Fix the total.", "Now the discount."]);
  expect(text).toContain("not run again after later edits");
  expect(handoff.startedAt).toBeLessThan(handoff.endedAt);
  expect(Math.abs(Date.now() - handoff.endedAt)).toBeLessThan(HOUR);
});

test("the log and goodbyes go on in order", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const fast = ahead(repo, 9);
  await fast.data("log", { type: "deploy", message: "First" });
  await fast.data("goodbye", { message: "Old message" });
  await data(repo, "log", { type: "deploy", message: "Second" });
  await (await work(repo)).end();
  const record = await data(repo, "goodbye", { message: "New message" });
  expect(record.happened.files).toEqual(["src/cart.js"]);
  expect(record.happened.logged.at(-1).message).toBe("Second");
  const status = await ahead(repo, 10).data("status");
  expect(status.goodbyes.map(({ message }) => message)).toEqual(["New message"]);
  expect(status.last.deploy.text).toBe("Second");
});

test.each([true, false])(
  "an automation that was trusted under the fast clock fires (looked at then: %s)",
  async (looked) => {
    using box = new Sandbox();
    const repo = await automated(box, []);
    repo.write(
      ".lorepin/config.json",
      JSON.stringify({ automations: [automation("note", onEvent("deploy"))] }),
    );
    const fast = ahead(repo, 9);
    await fast.data("trust", {}, { yes: true });
    if (looked) await fast.data("automation fire");
    await data(repo, "log", { type: "deploy", message: "Live" });
    await ahead(repo, 10).data("automation fire");
    expect(await data(repo, "automation runs", { id: "note" })).toMatchObject([{ outcome: "ok" }]);
  },
);

test("a clock that is far behind rewrites nothing", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await data(repo, "log", { type: "deploy", message: "Live" });
  const before = await data(repo, "activity");
  for (const days of [30, 20 * 365]) await ahead(repo, -24 * days).data("activity");
  expect(await data(repo, "activity")).toEqual(before);
});

test.each([
  ["began under the fast clock", 9, 0],
  ["lay wholly under the fast clock", 9, 9],
])("a pause that %s hides its own work and no later work", async (_when, atPause, atResume) => {
  using box = new Sandbox();
  const repo = await project(box);
  const [before, after] = [atPause, atResume].map((hours) => ahead(repo, hours));
  await before.data("pause");
  before.session().user("Draft the dismissal letter.").reply("Drafted.");
  after.session().user("Sign the dismissal letter.").reply("Signed.");
  after.git().commit("File the dismissal");
  await after.data("resume");
  await (await work(repo)).end();
  for (const machine of [ahead(repo, 0), ahead(repo, 10)]) {
    expect(goalIn(await machine.text("brief"))).toBe(GOAL);
    expect(await machine.text("recall", { query: "dismissal" })).toContain("Nothing matches");
  }
});

test("snapshots go on after one that a fast clock dated, and the newest is the one to restore", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await ahead(repo, 33).data("goodbye", { message: "Early" });
  await data(repo, "todo add", { text: "Round the tax" });
  await data(repo, "status");
  rmSync(repo.at(".git/lorepin").path, { recursive: true });
  await init(repo, { yes: true });
  expect(await text(repo, "todo list")).toContain("Round the tax");
});

test("a clock that is weeks behind leaves days of work, and their snapshots, as they are", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  for (const days of [40, 42, 44]) await ahead(repo, 24 * days).data("goodbye", { message: `Day ${days}` });
  const state = () => ahead(repo, 24 * 45).data("activity");
  const before = await state();
  await ahead(repo, 24 * 20).data("status");
  expect(await state()).toEqual(before);
  expect((await data(box, "snapshot list"))[0].snapshots).toHaveLength(3);
});

test("a pause that a fast clock began holds when it is resumed after that time has come", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await ahead(repo, 9).data("pause");
  new Conversation(repo).user("Draft the dismissal letter.").reply("Drafted.");
  repo.commit("File the dismissal");
  const machine = ahead(repo, 24);
  await machine.data("resume");
  expect(await machine.text("recall", { query: "dismissal" })).toContain("Nothing matches");
});

test("importing from a fast machine again leaves newer work on top", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const laptop = cloneOf(box, repo, "laptop", repo.path).with({ HOME: box.folder("other home").path });
  await init(laptop);
  const fast = ahead(laptop, 9);
  await fast.session().user("Rename the basket.").write("basket.js", "1").end();
  const file = box.write("out.jsonl", await fast.text("export"));
  await text(repo, "import", { source: file });
  await (await work(repo)).end();
  expect(await text(repo, "import", { source: file })).toContain("nothing new");
  expect(goalIn(await briefIn(repo))).toBe(GOAL);
});
