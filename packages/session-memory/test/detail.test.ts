// How much a brief says, and which failures it still tells.
import { setTimeout } from "node:timers/promises";
import { briefIn, Clock, Conversation, data, project, work } from "@lorepin/feature-testkit";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";

const REPORT = `Rounded the total. ${"Each line of the cart is now rounded before the tax is added. ".repeat(60)}`;

test("finished work gets a few lines, open work more, and a compaction all the room", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const session = await (await work(repo)).reply(REPORT).end();
  const open = await briefIn(repo);
  repo.commit("Round");
  const finished = await briefIn(repo);
  expect(finished).toMatch(/Goal: “Round the cart.*src\/cart\.js.*Rounded the total/s);
  expect(finished.length).toBeLessThan(1000);
  expect(open.length).toBeGreaterThan(finished.length + 300);
  expect((await session.start("compact")).length).toBeGreaterThan(2 * open.length);
});

test.each([
  ["as it failed", (it) => it, true],
  ["after an edit that was not checked", (it) => it.write("src/cart.js", "export const total = 1;\n"), false],
])("work that the user commits %s", async (_what, then, isTold) => {
  using box = new Sandbox();
  const repo = await project(box);
  await then((await work(repo)).bash("npm test", "1 failed", 1)).end();
  expect(await briefIn(repo)).toContain("Failing");
  repo.commit("Round");
  expect((await briefIn(repo)).includes("Failing")).toBe(isTold);
  expect((await data(repo, "status")).recap.failing).toEqual(isTold ? ["npm test"] : []);
  repo.write("src/money.js", "export const cents = 100;\n");
  repo.commit("Fix the rounding");
  expect(await briefIn(repo)).not.toContain("Failing");
});

test("another conversation's failure names its owner, outlasts unrelated work, and goes with a new run", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await (await work(repo, { daysAgo: 2 })).bash("npm test", "1 failed", 1).end();
  const logo = new Conversation(repo).user("Draw a logo for the shop.").write("logo.txt", "A cart");
  await logo.shell("git add logo.txt && git commit -m Logo").end();
  expect(await briefIn(repo)).toMatch(
    /Goal: “Draw.*`npm test` \(exit 1;.* from another conversation, in Claude Code, 2 days ago/s,
  );
  await logo.bash("npm test | head -1", "> test").end();
  expect(await briefIn(repo)).not.toContain("Failing");
});

test.each([
  "sed -i 's/0\\.9/discountRate/' src/cart.js",
  "echo 'export const shipping = 499;' >> src/cart.js",
  "cat >> src/cart.js <<'END'\nexport const shipping = 499;\nEND",
])("the edit of %j is marked when it is reverted", async (command) => {
  using box = new Sandbox();
  const repo = await project(box);
  const session = await new Conversation(repo).user("Add the cost of shipping.").shell(command).end();
  expect(await briefIn(repo)).toContain("src/cart.js (uncommitted)");
  repo.git("stash");
  expect(await briefIn(repo)).toContain("in a git stash now: src/cart.js");
  repo.git("stash", "pop");
  await session.user("Take that back, please.").shell("git checkout src/cart.js").end();
  expect(await briefIn(repo)).toContain("src/cart.js (undone in that conversation)");
});

test("a shell edit that only removed lines is marked too, and a long sed script takes no time", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const session = new Conversation(repo).user("Remove the discount.").shell("sed -i /total/d src/cart.js");
  await session
    .bash(`sed -i '/^deps:/a${"\\  - one\\n".repeat(60)}' /elsewhere.yml`)
    .shell("git restore src")
    .end();
  expect(await briefIn(repo)).toContain("src/cart.js (undone in that conversation)");
});

test("lines that later commits reworked were not lost, and a loss that leaves no mark is told with the others", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  repo.write("src/tax.js", "export const rate = 20;\nexport const old = 19;\n");
  const past = { GIT_AUTHOR_DATE: "2020-01-01T00:00:00Z", GIT_COMMITTER_DATE: "2020-01-01T00:00:00Z" };
  repo.with(past).commit("Tax");
  using _clock = new Clock().advance(3000);
  await (await work(repo))
    .write("src/tax.js", "export const rate = 20;\n")
    .write("src/fee.js", "export const fee = 5;\n")
    .end();
  repo.git("stash");
  expect((await data(repo, "brief")).since.editsGone).toEqual(["src/cart.js", "src/tax.js"]);
  repo.git("stash", "pop");
  repo.write("src/cart.js", "export const total = (amount) => Math.ceil(amount);\n");
  repo.commit("Round up");
  expect((await data(repo, "brief")).since).toMatchObject({ editsGone: [], changed: ["src/cart.js"] });
});

test("a conversation that ran at the same time, or talked afterwards, is told with its answer", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const logo = await work(repo, { goal: "Draw a logo for the shop.", file: "logo.txt" });
  await setTimeout(50);
  await (await work(repo)).end();
  await setTimeout(50);
  await logo.reply("The logo is drawn.").end();
  await new Conversation(repo).user("Why does the checkout crash?").reply("It no longer does.").end();
  repo.commit("Both");
  expect(await briefIn(repo)).toMatch(
    /Later, with no edits.*no longer does.*at the same time.*Draw a logo.*is drawn/s,
  );
});

test("an edit that the agent's own script rewrote was not undone", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await (await work(repo)).shell("perl -pi -e 's/cents/amount/g' src/cart.js").end();
  expect(await briefIn(repo)).toContain("latest first: src/cart.js (uncommitted)");
});

test("in a monorepo, the last work in the conversation's folder comes first", async () => {
  using box = new Sandbox();
  using clock = new Clock();
  const repo = await project(box);
  await work(repo, { goal: "Add a form for vouchers.", file: "web/form.js" });
  for (let n = 0; n < 7; n++) {
    clock.advance(1000);
    await work(repo, { goal: `Add endpoint number ${n}.`, file: `api/${n}.js` });
  }
  expect(await briefIn(repo.at("web"))).toMatch(
    /Goal: “Add a form.*Newer work outside this folder.*number 6/s,
  );
  repo.write("web/src/.keep", "");
  expect(await briefIn(repo.at("web/src"))).toContain("Goal: “Add a form");
  expect(await briefIn(repo)).toContain("Goal: “Add endpoint number 6.”");
  expect(await briefIn(repo.at("src"))).toContain("Goal: “Add endpoint number 6.”");
});
