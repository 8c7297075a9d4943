// What `handoff --share` writes, and when it writes nothing.
import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Conversation, callTool, data, failure, project, run } from "@lorepin/feature-testkit";
import { AFTER, type Folder, GOAL, Sandbox, SECRETS } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { withTasks } from "./open-helpers.ts";
import {
  edit,
  FAILURE,
  FILE,
  halfDone,
  handedOver,
  nextSecond,
  onBranch,
  publish,
  share,
  shared,
} from "./share-helpers.ts";

const refused = async (repo: Folder) => (await failure(repo, "handoff", { share: true }, { yes: true })).text;
const hasFolder = (repo: Folder) => existsSync(repo.at(".lorepin").path);

test("it shows the text, writes exactly that, and commits nothing", async () => {
  using box = new Sandbox();
  const { repo } = await onBranch(box);
  const session = halfDone(repo).user("How was your weekend?").reply("Quiet.");
  withTasks(session.user("No, never use floats for money."), { "Round halves up": "in_progress" })
    .write("src/cart.js", `${AFTER}// Cents are whole numbers.\n`)
    .reply("The total is rounded. Halves still go the wrong way.");
  await data(repo, "focus", { text: "Exact totals" });
  await data(repo, "todo add", { text: "Round the tax as well", branch: "." });
  await data(repo, "goodbye", { message: "Start with the half cents." });
  const head = repo.git("rev-parse", "HEAD");
  const { shown, text } = await run(repo, "handoff", { share: true }, { yes: true });
  expect(shown).toBe(`${repo.read(FILE)}\n`);
  expect(repo.read(FILE).replace(/^shared: .*/m, "shared: then")).toBe(`<!-- Lorepin hand-off
branch: rounding
author: Dev
shared: then
commit: ${head}
uncommitted: src/cart.js
-->

# Rounding

## Goodbye message

Start with the half cents.

## Focus

Exact totals

## Goal

${GOAL}

## Also asked for

- No, never use floats for money.

## State

The total is rounded. Halves still go the wrong way.

## Left to do

- [ ] Round the tax as well
- [ ] Round halves up (in progress)

## Failing

\`npm test\` (exit 1; not run again after later edits)

\`\`\`
${FAILURE}
\`\`\`

## Files

- \`src/cart.js\`
`);
  expect(text).toContain("Commit the work too: 1 edited file");
  expect(repo.git("rev-parse", "HEAD")).toBe(head);
  expect(repo.git("diff", "--cached", "--name-only")).toBe("");
});

test("nothing is written without a yes, and no tool offers it", async () => {
  using box = new Sandbox();
  const { repo } = await onBranch(box);
  halfDone(repo);
  expect((await failure(repo, "handoff", { share: true })).text).toMatch(/Nothing was written.*--yes/s);
  await expect(callTool(repo, "handoff", { share: true }, { yes: true })).rejects.toThrow("no tool");
  await callTool(repo, "context", { share: true }, { yes: true });
  expect(hasFolder(repo)).toBe(false);
});

test("it refuses with nothing to share, on a detached HEAD, in a pause, and where git ignores the file", async () => {
  using box = new Sandbox();
  const { repo } = await onBranch(box);
  expect(await refused(repo)).toContain("nothing to share on branch rounding");
  halfDone(repo);
  expect((await failure(repo, "handoff", { share: true, transcript: "x" })).code).toBe("USAGE");
  repo.write(".gitignore", ".lorepin/\n");
  expect(await refused(repo)).toContain(`Git ignores ${FILE}`);
  repo.git("switch", "--detach");
  expect(await refused(repo)).toContain("HEAD is detached");
  await data(repo, "pause");
  expect(await refused(repo)).toContain("paused");
  expect(hasFolder(repo)).toBe(false);
});

test.each([".lorepin", ".lorepin/handoffs", FILE])("it does not write through a link at %s", async (path) => {
  using box = new Sandbox();
  const { repo } = await onBranch(box);
  halfDone(repo);
  const outside = box.folder("outside");
  box.folder(`shop/${path}/..`);
  symlinkSync(path === FILE ? outside.at("new.md").path : outside.path, repo.at(path).path);
  expect(await refused(repo)).toContain("link");
  expect(readdirSync(outside.path)).toEqual([]);
});

test("sharing again replaces its own text, keeps uncommitted edits, and says whose committed text it replaces", async () => {
  using box = new Sandbox();
  const { repo, mate } = await handedOver(box);
  await share(repo);
  expect((await share(repo)).text).not.toContain("replaces");
  edit(repo, (text) => `${text}\nBy hand.\n`);
  expect(await refused(repo)).toContain("edits that are not committed");
  expect(repo.read(FILE)).toContain("By hand.");

  new Conversation(mate)
    .user("continue")
    .write("src/tax.js", "export const tax = Math.round;\n")
    .reply("Taxed.");
  const { text, markdown } = await share(mate);
  expect(text).toMatch(/It replaces the text that Dev wrote or edited, which stays in commit \w{7}/);
  expect(markdown).toMatch(new RegExp(`author: Mia.*## Goal\n\n${GOAL}\n\n## State\n\nTaxed`, "s"));
});

test("a file that changes while the question is open is left alone", async () => {
  using box = new Sandbox();
  const { repo } = await onBranch(box);
  halfDone(repo);
  const confirm = async () => Boolean(repo.write(FILE, "Mine"));
  expect((await failure(repo, "handoff", { share: true }, { ui: { confirm } })).text).toContain(
    "has changed",
  );
  expect(repo.read(FILE)).toBe("Mine");
});

test("nothing of other branches, other conversations, the whole project or private notes is in it", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  new Conversation(repo).user("Plan the zebra layoffs.").write("zebra.txt", "The zebra list of names");
  repo.commit("Zebra list");
  await data(repo, "todo add", { text: "Zebra of main", branch: "." });
  await data(repo, "todo add", { text: "Zebra of the project" });
  await data(repo, "focus", { text: "Zebra focus" });
  await data(repo, "goodbye", { message: "Zebra goodbye" });
  await nextSecond();
  repo.git("switch", "--create", "rounding");
  expect(await refused(repo)).toContain("nothing to share");

  new Conversation(repo)
    .user("Rename the zebra module.")
    .write("src/name.js", "export const name = animals.zebra;\n")
    .reply("Renamed.");
  repo.commit("Rename");
  await data(repo, "remember", { text: "A zebra note", pin: true });
  await data(repo, "rules add", { text: "Never feed the zebra" });
  await data(repo, "branch-notes", { text: "Zebra scribbles" });
  await sleep(20);
  const session = halfDone(repo);
  new Conversation(repo)
    .user("Is my zebra salary too low?")
    .bash("npm run lint -- zebra", "1 problem (1 error, 0 warnings)", 1)
    .reply("Zebra.");
  withTasks(new Conversation(repo).user("List the zebra layoffs."), { "Ask for the zebra list": "pending" });
  await data(repo, "goodbye");
  await data(repo, "todo add", { text: "Round the tax" });
  const { shown, data: result } = await run(repo, "handoff", { share: true }, { yes: true });
  expect(result.markdown).toContain(GOAL);
  expect(result.markdown).toContain("## Left to do\n\n- [ ] Round the tax\n\n");
  expect(result.markdown).not.toMatch(new RegExp(`zebra|${session.id.slice(0, 8)}`, "i"));
  expect(shown).toContain("Left out: 1 todo of the whole project");
});

test("of a conversation that changed branches, only this branch's turns are in it", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  repo.git("branch", "old");
  const session = new Conversation(repo)
    .user("Write up the zebra incident.")
    .write("zebra.txt", "The zebra got out of its pen")
    .shell('git add -A && git commit -m "Zebra report"')
    .reply("The zebra is written up.")
    .user("Never tell anyone that the zebra bit me.")
    .reply("Understood.");
  await sleep(5);
  session.user(GOAL).write("src/cart.js", AFTER).reply("Rounded.");
  session
    .user("Put that on a branch.")
    .shell("git switch -c rounding")
    .shell('git commit -am "Round"')
    .reply("It is on a branch.");
  session
    .user("Now switch to old, and don't forget the zebra fence.")
    .reply("Off to the zebra.")
    .shell("git switch old");
  session.write("zebra-fence.txt", "A fence for the zebra").bash("npm test", "zebra\n1 failed", 1);
  session
    .shell('git add -A && git commit -m "Zebra fence"')
    .shell("git switch rounding")
    .reply("The zebra is fenced.");
  const markdown = await shared(repo);
  expect(markdown).toMatch(new RegExp(`## Goal\n\n${GOAL}.*## Commits\n\n- Round\n.*src/cart.js`, "s"));
  expect(markdown).not.toMatch(/zebra/i);
});

test("work that was stashed before the branch was cut, or done in another worktree or project, is not in it", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  repo.git("worktree", "add", "../side", "-b", "side");
  const session = new Conversation(repo)
    .user("Price the zebra in the cart.")
    .write("src/cart.js", "const zebra = price(of, stripes);\n");
  session.reply("Zebra priced.").shell("git stash").shell("git switch -c rounding");
  session.user(GOAL).write("src/cart.js", AFTER).reply("Rounded.");
  session
    .user("Also fix the zebra over there.")
    .write("../side/zebra.txt", "A zebra in the other tree")
    .reply("Zebra fixed.");
  session
    .user("And add the zebra to my diary.")
    .write("../diary/today.txt", "I saw a zebra at the shop")
    .reply("The zebra is in your diary.")
    .user("Does it pass?")
    .bash(`cd ${box.path}/diary && npm test`, "FAIL zebra\n1 failed", 1);
  const markdown = await shared(repo);
  expect(markdown).toMatch(new RegExp(`${GOAL}.*Rounded`, "s"));
  expect(markdown).not.toMatch(/zebra/i);
});

test("work that began with a yes has the offer that it answered, and a renamed branch keeps its work", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const session = new Conversation(repo)
    .user("Is the zebra mine?")
    .reply("No.")
    .user(GOAL)
    .reply("Shall I use Math.round?");
  session.user("yes").shell("git switch -c draft").write("src/cart.js", AFTER).reply("Rounded.");
  await data(repo, "brief");
  repo.git("branch", "--move", "rounding");
  const markdown = await shared(repo);
  expect(markdown).toContain("## Goal\n\n“yes”, in reply to “Shall I use Math.round?”");
  expect(markdown).not.toMatch(/zebra/i);
});

test("no local path, secret, ignored file or excluded file is in it", async () => {
  using box = new Sandbox();
  const { repo } = await onBranch(box);
  repo.write(".cursorignore", "vault/\n");
  repo.write(".gitignore", "scratch.txt\n");
  const [secret] = Object.values(SECRETS);
  new Conversation(repo)
    .user(`Fix ${repo.path}/src/cart.js as in ${box.env.HOME}/notes/plan.txt, for /api/users. ${secret.text}`)
    .write("src/cart.js", AFTER)
    .write("vault/prices.js", "export const margin = 0.42;\n")
    .write("scratch.txt", "Some words to throw away")
    .write("../outside/tool.js", "export const tool = outside;\n")
    .bash(
      `npx vitest run ${repo.path}/test`,
      `FAIL ${repo.path}/test/a.js\nError: at file://${box.path}/lib/x.js:3\n1 failed`,
      1,
    )
    .bash("npx tsc", "vault/prices.js(1,1): error TS2322: margin 0.42 is no string", 2)
    .reply(`See [the cart](${repo.path}/src/cart.js) and C:\\Users\\Ann Lee\\log.txt.`);
  await data(repo, "goodbye", { message: "The logs are in ~/logs/shop." });
  const markdown = await shared(repo);
  expect(markdown).toContain("Fix src/cart.js as in [path], for /api/users.");
  expect(markdown).toContain("See the cart and [path].");
  expect(markdown).toMatch(/`npx vitest run test`.*FAIL test\/a.js.*`npx tsc` \(exit 2\)/s);
  for (const hidden of [box.path, secret.value, "vault", "0.42", "scratch", "tool.js", "~/", "Ann"])
    expect(markdown).not.toContain(hidden);
});

test("forget says which shared file has the words, and they are not shared again", async () => {
  using box = new Sandbox();
  const { repo, session } = await handedOver(box);
  const [todo] = await data(repo, "todo list", { source: "manual" });
  const other = await data(repo, "todo add", { text: "Something else entirely" });
  expect((await data(repo, "forget", { id: other.id })).message).not.toContain(FILE);
  expect((await data(repo, "forget", { id: todo.id })).message).toContain(`${FILE} still has those words`);
  expect(await shared(repo)).not.toContain("Round the tax");
  publish(repo);
  repo.git("switch", "main");
  expect((await data(repo, "forget", { id: session.id })).message).toContain(
    `It was shared in ${FILE}, on branch rounding`,
  );
});

test("the state is the work's own: where it stopped and what is gone, and never a reply to other talk", async () => {
  using box = new Sandbox();
  const { repo } = await onBranch(box);
  const plan =
    "Implement this plan:\n\n# Exact cents\n\n## Context\n\nTotals drift:\n1. In carts\n2. In bills\n\n## Steps\n\nEdit.";
  const session = new Conversation(repo).user(plan).reply("First the cart:").write("src/cart.js", AFTER);
  expect(await shared(repo)).toContain(
    "# Exact cents\n\n## Goal\n\nTotals drift:\n1. In carts\n2. In bills\n\n## State\n\nThe agent stopped in mid-work, after saying:\n\nFirst the cart:\n",
  );
  session.user("Is my zebra ill?").reply("The zebra is fine.");
  repo.git("stash");
  const markdown = await shared(repo);
  expect(markdown).toContain("The edits to 1 file have since been undone or set aside.");
  expect(markdown).not.toMatch(/zebra|cart\.js/);
});
