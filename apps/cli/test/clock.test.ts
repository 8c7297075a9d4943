import { rmSync } from "node:fs";
import { ClaudeSession, cloneOf, GOAL, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { automated, automation, onEvent, outcomesOf } from "./automation-helpers.ts";
import { ahead, HOUR } from "./clock-helpers.ts";
import { briefIn, init, json, project, work } from "./helpers.ts";

const goalIn = (brief: string) => brief.match(/^Goal: “(.*)”/m)?.[1];

test.each([9, 24 * 365])(
  "work after a clock that was %i hours ahead tops the brief, then and later",
  (hours) => {
    using box = new Sandbox();
    const repo = project(box);
    const fast = ahead(box, repo, hours);
    const early = fast.session();
    early.start();
    early.user("Rename the basket.").write("src/basket.js", "export const basket = [];\n");
    fast.git().commit("Rename the basket");
    fast.run("goodbye", "Go on with the basket");
    early.end();

    // No hook tells of the later work, so Lorepin first sees the right time when that is over.
    new ClaudeSession(repo)
      .user("Add the tax.")
      .write("src/tax.js", "export const tax = 19;\n")
      .reply("Added.");
    for (const brief of [briefIn(repo), ahead(box, repo, hours + 1).run("brief")]) {
      expect(goalIn(brief)).toBe("Add the tax.");
      expect(brief).not.toContain("Go on with the basket");
      expect(brief).not.toContain("Commits since");
    }
  },
);

test("transcripts and commits from the future that are first read with later ones come before them", () => {
  using box = new Sandbox();
  const repo = box.repo();
  const fast = ahead(box, repo, 9);
  new ClaudeSession(repo, { daysAgo: 2 }).user("Start the shop.").write("shop.js", "open();\n");
  fast.session().user("Rename the basket.").write("basket.js", "basket();\n");
  fast.git().commit("Fast");
  repo.commit("Right");
  new ClaudeSession(repo).user("Add the tax.").write("tax.js", "tax();\n");
  repo.lorepin("init", "--no-install", "--no-instructions");

  for (const run of [(...args) => repo.lorepin(...args), ahead(box, repo, 10).run]) {
    expect(goalIn(run("brief"))).toBe("Add the tax.");
    expect(JSON.parse(run("activity", "--json")).map(({ message }) => message)).toEqual([
      "Right",
      "Fast",
      "Start",
    ]);
  }
});

test.each([
  ["as it goes on", 0],
  ["ten hours later", 10],
])("a conversation that spans the correction is in its true order when read %s", (_when, hours) => {
  using box = new Sandbox();
  const repo = project(box);
  const before = ahead(box, repo, 9).session();
  before
    .user("Fix the total.")
    .write("src/cart.js", "export const total = 1;\n")
    .bash("npm test", "# pass 1");
  if (hours === 0) before.hook("Stop");
  const after = Object.assign(new ClaudeSession(repo), { id: before.id, file: before.file });
  after.user("Now the discount.").bash("npm test", "not ok 1 - discount", 1);
  after.write("src/discount.js", "export const discount = 2;\n").reply("The discount is in.");

  const { handoff, text } = JSON.parse(ahead(box, repo, hours).run("brief", "--json"));
  expect(handoff.requests.map((it) => it.text)).toEqual(["Fix the total.", "Now the discount."]);
  expect(text).toContain("not run again after later edits");
  expect(handoff.startedAt).toBeLessThan(handoff.endedAt);
  expect(Math.abs(Date.now() - handoff.endedAt)).toBeLessThan(HOUR);
});

test("the log and goodbyes go on in order", () => {
  using box = new Sandbox();
  const repo = project(box);
  const fast = ahead(box, repo, 9);
  fast.run("log", "deploy", "First");
  fast.run("goodbye", "Old message");
  repo.lorepin("log", "deploy", "Second");
  work(repo).end();
  const record = json(repo, "goodbye", "New message");
  expect(record.happened.files).toEqual(["src/cart.js"]);
  expect(record.happened.logged.at(-1).message).toBe("Second");
  const status = JSON.parse(ahead(box, repo, 10).run("status", "--json"));
  expect(status.goodbyes.map(({ message }) => message)).toEqual(["New message"]);
  expect(status.last.deploy.text).toBe("Second");
});

test.each([true, false])(
  "an automation that was trusted under the fast clock fires (looked at then: %s)",
  (looked) => {
    using box = new Sandbox();
    const repo = automated(box, []);
    repo.write(
      ".lorepin/config.json",
      JSON.stringify({ automations: [automation("note", onEvent("deploy"))] }),
    );
    const fast = ahead(box, repo, 9);
    fast.run("trust", "--yes");
    if (looked) fast.run("automation", "fire");
    repo.lorepin("log", "deploy", "Live");
    ahead(box, repo, 10).run("automation", "fire");
    expect(outcomesOf(repo, "note")).toEqual(["ok"]);
  },
);

test("a clock that is far behind rewrites nothing", () => {
  using box = new Sandbox();
  const repo = project(box);
  repo.lorepin("log", "deploy", "Live");
  const before = json(repo, "activity");
  for (const days of [30, 20 * 365]) ahead(box, repo, -24 * days).run("activity");
  expect(json(repo, "activity")).toEqual(before);
});

test.each([
  ["began under the fast clock", 9, 0],
  ["lay wholly under the fast clock", 9, 9],
])("a pause that %s hides its own work and no later work", (_when, atPause, atResume) => {
  using box = new Sandbox();
  const repo = project(box);
  const [before, after] = [atPause, atResume].map((hours) => ahead(box, repo, hours));
  before.run("pause");
  before.session().user("Draft the dismissal letter.").reply("Drafted.");
  after.session().user("Sign the dismissal letter.").reply("Signed.");
  after.git().commit("File the dismissal");
  after.run("resume");
  work(repo).end();
  for (const { run } of [ahead(box, repo, 0), ahead(box, repo, 10)]) {
    expect(goalIn(run("brief"))).toBe(GOAL);
    expect(run("recall", "dismissal")).toContain("Nothing matches");
  }
});

test("snapshots go on after one that a fast clock dated, and the newest is the one to restore", () => {
  using box = new Sandbox();
  const repo = project(box);
  ahead(box, repo, 33).run("goodbye", "Early");
  repo.lorepin("todo", "add", "Round the tax");
  repo.lorepin("status");
  rmSync(repo.at(".git/lorepin").path, { recursive: true });
  repo.lorepin("init", "--no-install", "--no-instructions", "--yes");
  expect(repo.lorepin("todo")).toContain("Round the tax");
});

test("a clock that is weeks behind leaves days of work, and their snapshots, as they are", () => {
  using box = new Sandbox();
  const repo = project(box);
  for (const days of [40, 42, 44]) ahead(box, repo, 24 * days).run("goodbye", `Day ${days}`);
  const state = () => JSON.parse(ahead(box, repo, 24 * 45).run("activity", "--json"));
  const before = state();
  ahead(box, repo, 24 * 20).run("status");
  expect(state()).toEqual(before);
  expect(json(box, "snapshot", "list")[0].snapshots).toHaveLength(3);
});

test("a pause that a fast clock began holds when it is resumed after that time has come", () => {
  using box = new Sandbox();
  const repo = project(box);
  ahead(box, repo, 9).run("pause");
  new ClaudeSession(repo).user("Draft the dismissal letter.").reply("Drafted.");
  repo.commit("File the dismissal");
  const { run } = ahead(box, repo, 24);
  run("resume");
  expect(run("recall", "dismissal")).toContain("Nothing matches");
});

test("importing from a fast machine again leaves newer work on top", () => {
  using box = new Sandbox();
  const repo = project(box);
  const laptop = cloneOf(box, repo, "laptop", repo.path).with({ HOME: box.folder("other home").path });
  init(laptop);
  const fast = ahead(box, laptop, 9);
  fast.session().user("Rename the basket.").write("basket.js", "1").end();
  const file = box.write("out.jsonl", fast.run("export"));
  repo.lorepin("import", file);
  work(repo).end();
  expect(repo.lorepin("import", file)).toContain("nothing new");
  expect(goalIn(briefIn(repo))).toBe(GOAL);
});
