// Whose words, and which work, a shared hand-off holds.
import { readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Conversation, data, failure, project, run } from "@lorepin/feature-testkit";
import { AFTER, type Folder, GOAL, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { withTasks } from "./open-helpers.ts";
import { halfDone, nextSecond, onBranch, share, shared } from "./share-helpers.ts";

const STATE = "## State\n\nThe total is rounded. Halves still go the wrong way.\n\n";
const TAX = "export const tax = (cents) => Math.round(cents / 5);\n";
const refusal = async (repo: Folder) => (await failure(repo, "handoff", { share: true }, { yes: true })).text;
const typo = (repo: Folder) =>
  new Conversation(repo)
    .user("Fix the typo in the readme.")
    .write("README.md", "# The shop, spelled well\n")
    .reply("Fixed.");

test.each<[string, (session: Conversation) => Conversation]>([
  ["a request that edited nothing", (it) => it.user("Draft a message about the zebra to my manager.")],
  ["a correction", (it) => it.user("Actually I don't think the zebra will stay, only the horse.")],
  [
    "the agent's memory",
    (it) => it.user("Remember my zebra.").write("../.claude/memory/me.md", "Has a zebra"),
  ],
  ["an ignored file", (it) => it.user("Note down the zebra.").write("scratch/hr.md", "The zebra complaint")],
  ["an excluded file", (it) => it.user("Price the zebra.").write("vault/a.md", "The price of the zebra")],
  ["a task list", (it) => withTasks(it.user("Plan the zebra trip."), { "Book the zebra": "pending" })],
])("the words of a turn with only %s are not shared, before or after the work", async (_what, talk) => {
  using box = new Sandbox();
  const { repo } = await onBranch(box);
  repo.commit("Ignore", { ".gitignore": "scratch/\n", ".cursorignore": "vault/\n" });
  const session = talk(new Conversation(repo)).reply("The zebra is seen to. Anything else?");
  session
    .user(GOAL)
    .write("src/cart.js", AFTER)
    .reply("The total is rounded. Halves still go the wrong way.");
  talk(session).reply("The zebra is seen to.");
  session.user("Does the zebra pass?").bash("npm test", "1 failed", 1).reply("The zebra fails.");
  const markdown = await shared(repo);
  expect(markdown).toContain(`## Goal\n\n${GOAL}\n\n${STATE}## Failing\n\n\`npm test\``);
  expect(markdown).not.toMatch(/zebra/i);
});

test("a branch with nothing but talk shares its goodbye and its commits", async () => {
  using box = new Sandbox();
  const { repo } = await onBranch(box);
  repo.commit("Round by hand", { "src/cart.js": AFTER });
  new Conversation(repo).user("How do I ask for a zebra?").reply("Ask for the zebra.");
  await data(repo, "goodbye", { message: "Over to you." });
  expect((await shared(repo)).split("-->\n\n")[1]).toBe(
    "# Round by hand\n\n## Goodbye message\n\nOver to you.\n\n## Commits\n\n- Round by hand\n",
  );
});

test.each([
  ["continue", "Shall I write the zebra up?", true],
  ["yes", "Shall I write the zebra up?", true],
  ["continue", "Good luck with the zebra.", false],
  ["fix typo", "Shall I write the zebra up?", false],
])("%j does not quote %j (on another branch: %s)", async (words, reply, isElsewhere) => {
  using box = new Sandbox();
  const { repo } = await onBranch(box);
  if (isElsewhere) repo.git("switch", "--create", "secret");
  const session = new Conversation(repo).user("Review the zebra import.").reply(reply);
  repo.git("switch", "rounding");
  session.user(words).write("src/cart.js", AFTER).reply("Rounded.");
  const markdown = await shared(repo);
  expect(markdown).toContain("## State\n\nRounded.");
  expect(markdown).not.toMatch(/zebra|continue/i);
});

test("work that was uncommitted when the branch was cut is the branch's, before and after its commit", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await halfDone(repo).end();
  repo.write("notes.txt", "Something else");
  await nextSecond();
  repo.git("add", "notes.txt");
  repo.git("commit", "--message=Something else");
  repo.git("switch", "--create", "rounding");
  expect(await shared(repo)).toContain(`## Goal\n\n${GOAL}\n\n${STATE}## Failing`);
  repo.commit("Round");
  expect(await shared(repo)).toContain(`## Goal\n\n${GOAL}\n\n${STATE}`);
});

test("work that began on the trunk and came back to it by a merge is not a later branch's", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await halfDone(repo).end();
  await nextSecond();
  repo.git("switch", "--create", "first");
  repo.commit("Round");
  repo.git("switch", "main");
  repo.git("merge", "first");
  repo.git("switch", "--create", "second");
  repo.write("src/cart.js", `${AFTER}// More\n`);
  expect(await refusal(repo)).toContain("nothing to share");
});

test("a transcript that names no branch counts for the one that was checked out", async () => {
  using box = new Sandbox();
  const { repo } = await onBranch(box);
  await nextSecond();
  const { file } = halfDone(repo);
  const transcript = readFileSync(file, "utf8");
  expect(transcript).toContain("gitBranch");
  writeFileSync(file, transcript.replace(/"gitBranch":"\w+",|,"gitBranch":"\w+"/g, ""));
  expect(await shared(repo)).toContain(`## Goal\n\n${GOAL}\n\n${STATE}## Failing`);
});

test("a last errand hides neither the branch's main work nor its open work, except on a trunk", async () => {
  for (const branch of ["rounding", "develop"]) {
    using box = new Sandbox();
    const { repo } = await onBranch(box, branch);
    new Conversation(repo)
      .user(GOAL)
      .write("src/cart.js", AFTER)
      .write("src/tax.js", TAX)
      .shell('git add -A && git commit -m "Round totals"')
      .reply("Totals are rounded.");
    await sleep(20);
    const open = new Conversation(repo)
      .user("Print the invoice.")
      .write("src/pdf.js", "export const print = pdf;\n");
    withTasks(open, { "Embed the fonts": "pending" }).reply("Fonts are left.");
    await sleep(20);
    typo(repo);
    const markdown = await shared(repo);
    if (branch === "develop") expect(markdown).not.toMatch(/round|invoice|fonts/i);
    else
      expect(markdown).toContain(
        `# Round totals\n\n## Goal\n\n${GOAL}\n\n## Also asked for\n\n- Print the invoice.\n- Fix the typo in the readme.\n\n` +
          "## State\n\nTotals are rounded.\n\nLater, on “Print the invoice.”:\n\nFonts are left.\n\n" +
          "Later, on “Fix the typo in the readme.”:\n\nFixed.\n\n## Left to do\n\n- [ ] Embed the fonts\n",
      );
    expect(markdown).toContain("README.md");
  }
});

test("the commit that added the file does not give it its title", async () => {
  using box = new Sandbox();
  const { repo } = await onBranch(box);
  const session = halfDone(repo);
  await share(repo);
  session.user("commit that").shell('git add -A && git commit -m "Hand over"').reply("Committed.");
  expect(await shared(repo)).toContain("\n# Rounding\n");
});

test("on a branch that goes on after a merge, the merged work is not the main work", async () => {
  using box = new Sandbox();
  const { repo } = await onBranch(box);
  new Conversation(repo).user(GOAL).write("src/cart.js", AFTER).shell('git commit -am "Round totals"');
  repo.git("branch", "--force", "main");
  await sleep(20);
  typo(repo);
  const markdown = await shared(repo);
  expect(markdown).toContain("## Goal\n\nFix the typo");
  expect(markdown).not.toContain("total");
});

test("the next steps that a goodbye names are shared, and what it only infers is not", async () => {
  using box = new Sandbox();
  const { repo } = await onBranch(box);
  await halfDone(repo).end();
  await run(repo, "goodbye", { next: ["Round the discounts too"] });
  const markdown = await shared(repo);
  expect(markdown).toContain("- [ ] Round the discounts too");
  expect(markdown).not.toContain("Fix the failing");
});
