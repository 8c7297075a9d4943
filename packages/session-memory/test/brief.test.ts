// Which conversation a brief is about.
import { renameSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { briefIn, Clock, Conversation, project, text, work } from "@lorepin/feature-testkit";
import { type Folder, GOAL, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";

// Git records whole seconds. A test really sleeps where the conversation runs git itself, which `Clock` cannot date.

const LOGO = { goal: "Draw a logo for the shop.", file: "logo.txt" };

/** The brief without its list of open work, which is from all branches. */
const lastWorkIn = async (repo: Folder) => (await briefIn(repo)).split("Earlier work that is still open")[0];

test("a question on Monday does not displace Friday's work, but a test run in it settles Friday's failure", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await (await work(repo, { daysAgo: 3 })).bash("npm test", "1 failed", 1).reply("One test fails.").end();
  const monday = await new Conversation(repo).user("Which Node do we use?").reply("Node 24.").end();
  expect(await briefIn(repo)).toMatch(
    /3 days ago.*Goal: “Round the cart.*Failing.*Later, with no edits.*Which Node do we use/s,
  );
  await monday.bash("npm test").end();
  expect(await briefIn(repo)).not.toContain("Failing");
});

test.each([
  [
    "commits what is there",
    (it: Conversation) => it.user("Commit what is there.").shell("git commit -am Round"),
  ],
  [
    "makes a scratch file",
    (it: Conversation) => it.user("Which Node do we use?").shell("echo 24 > out.tmp; rm out.tmp"),
  ],
  [
    "writes a probe and removes it",
    (it: Conversation) => it.user("Which Node do we use?").write("probe.js", "1").shell("rm probe.js"),
  ],
  ["says 'continue' in Spanish", (it: Conversation) => it.user("continúa").write("tax.js", "1")],
  [
    "leaves a task",
    (it: Conversation) =>
      it.user("What is a monad?").tool("TodoWrite", { todos: [{ content: "Explain" }] }, { content: "" }),
  ],
  [
    "only talks, at length",
    (it: Conversation) => [1, 2, 3, 4, 5, 6].map((n) => it.user(`Explain idea number ${n} to me.`)),
  ],
])("a conversation that %s keeps Friday's goal and correction", async (_what, monday) => {
  using box = new Sandbox();
  const repo = await project(box);
  await (await work(repo, { daysAgo: 3 })).user("Don't use floats.").end();
  monday(new Conversation(repo));
  expect(await briefIn(repo)).toMatch(/oal: “Round the cart.*Don't use floats/s);
});

test("a small fix becomes the last work, with the larger work before it still in view", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await (await work(repo)).user("Don't use floats.").end();
  await (await work(repo, { goal: "Resume upload is broken, fix it.", file: "upload.js" })).end();
  expect(await briefIn(repo)).toMatch(
    /Goal: “Resume upload.*Earlier work.*Round the cart.*Don't use floats/s,
  );
});

test.each([
  ["merged", ["merge", "fix"], "“Round”\n"],
  ["squashed", ["merge", "--squash", "fix"], "“Round” (squashed)"],
])(
  "work that was %s is main's last work, and that of a branch cut afterwards",
  async (_how, merge, commit) => {
    using box = new Sandbox();
    using clock = new Clock();
    const repo = await project(box);
    await (await work(repo, LOGO))
      .bash("npm test", "1 failed", 1)
      .shell("git add . && git commit -m Logo")
      .end();
    repo.git("switch", "-c", "fix");
    await new Conversation(repo)
      .user(GOAL)
      .write("src/cart.js", "const rounded = true;")
      .shell("git commit -am Round")
      .end();
    repo.git("switch", "main");
    expect(await briefIn(repo)).toMatch(/latest work begun in this folder is on branch fix.*Draw a logo/s);
    expect(await briefIn(repo)).not.toContain(GOAL);
    clock.advance(1000);
    clock.git(repo).git(...merge);
    clock.git(repo).commit("Merge the fix");
    repo.git("branch", "-D", "fix");
    expect(await briefIn(repo)).toMatch(/done on branch fix and merged since.*Goal: “Round the cart/s);
    expect(await briefIn(repo)).toContain(commit);
    expect(await briefIn(repo)).not.toMatch(/Failing|not in the working tree/);
    clock.git(repo).git("switch", "-c", "next");
    expect(await briefIn(repo)).toContain(GOAL);
  },
);

test("a conversation that merges its own branch keeps its state through compaction, /clear and its end", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  repo.git("switch", "-c", "fix");
  const session = (await work(repo)).shell("git commit -am Round").user("Never use floats.").reply("Noted.");
  session.user("Now merge it into main.").shell("git switch main && git merge fix").reply("Merged.");
  const briefs = [
    await session.start("compact"),
    (await session.end("clear")) && (await new Conversation(repo).start("clear")),
    await briefIn(repo),
  ];
  for (const brief of briefs) {
    expect(brief).toMatch(
      /Never use floats.*Round the cart.*merge it into main.*src\/cart\.js\n.*“Round”\n.*Merged\./s,
    );
    expect(brief.match(/merge it into|Commits since|no edits/g)).toHaveLength(1);
  }
});

test("work that the agent does in a worktree of its own belongs to that worktree's branch", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const session = new Conversation(repo).user(GOAL).shell("git worktree add -q .worktrees/fix -b fix");
  session
    .write(".worktrees/fix/src/cart.js", "const rounded = true;")
    .bash("cd .worktrees/fix && npm test", "1 failed", 1);
  await session.shell("cd .worktrees/fix && git commit -am Round").reply("Done there.").end();
  const there = await briefIn(repo.at(".worktrees/fix"));
  expect(there).toMatch(
    /Last work on branch fix.*Round the cart.*- `npm test` \(exit 1\).*src\/cart\.js\n.*“Round”\n.*Done there.”\n<\//s,
  );
  expect(await briefIn(repo)).toContain(`is on branch fix, in the worktree ${repo.path}/.worktrees/fix.`);
  expect(await lastWorkIn(repo)).not.toContain("cart");
});

test("a conversation in a nested worktree that is gone by init keeps its paths", async () => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.git("worktree", "add", ".claude/worktrees/fix", "-b", "fix");
  (await work(repo.at(".claude/worktrees/fix"))).shell("git add . && git commit -m Round");
  repo.git("worktree", "remove", ".claude/worktrees/fix");
  repo.git("switch", "fix");
  await text(repo, "init");
  expect(await briefIn(repo)).toMatch(/latest first: src\/cart\.js\nCommits:\n.*“Round”\n<\//);
});

test.each(["let's add dark mode", "Continue button does nothing, fix it"])(
  "%j is new work, not a continuation",
  async (goal) => {
    using box = new Sandbox();
    const repo = await project(box);
    await (await work(repo)).end();
    await (await work(repo, { goal, file: "new.js" })).end();
    expect(await briefIn(repo)).toContain(`Goal: “${goal}”`);
  },
);

test("a rule and a test run in a talk outlast several more questions", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await (await work(repo)).bash("npm test", "1 failed", 1).end();
  new Conversation(repo).user("Run the tests, and never touch the prod config.").bash("npm test");
  for (const number of [1, 2, 3]) new Conversation(repo).user(`What is idea number ${number}?`);
  expect(await briefIn(repo)).toMatch(/never touch the prod config.*Left out: 1 later conversation\./s);
  expect(await briefIn(repo)).not.toContain("Failing");
});

test("a branch that was never merged stays apart, and one committed and merged in one command does not", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const session = (await work(repo))
    .write("tax.js", "tax()")
    .shell("git add . && git commit -m Round")
    .shell("git switch -c spike");
  await session
    .user("Now try a cache, and don't use redis.")
    .write("cache.js", "cache()")
    .shell("git add . && git commit -m Spike")
    .end();
  repo.git("switch", "main");
  await sleep(1000);
  repo.commit("From outside");
  expect(await briefIn(repo)).not.toMatch(/merged|redis/);

  repo.git("switch", "spike");
  const merger = new Conversation(repo).user("Add expiry to the cache.").write("expiry.js", "expire()");
  await merger
    .shell("git add . && git commit -m Expiry && git switch main && git merge spike && sleep 1")
    .reply("Merged.")
    .end();
  expect(await briefIn(repo)).toMatch(/merged since.*Goal: “Add expiry.*expiry\.js/s);
});

test("after compaction, a pass on another branch has not settled this one's failure", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  repo.git("branch", "hotfix");
  await sleep(1000);
  const session = (await work(repo))
    .shell("git commit -am Round")
    .bash("npm test", "1 failed", 1)
    .user("First do the hotfix.");
  session
    .shell("git switch hotfix")
    .write("fix.js", "1")
    .bash("npm test")
    .shell("git add . && git commit -m Fix && git switch main")
    .reply("Back.");
  expect(await session.start("compact")).toContain("Failing when last run");
  expect((await briefIn(repo)).match(/First do the hotfix/g)).toHaveLength(1);
});

test("a question in an old conversation that was resumed does not displace newer work", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const old = await (await work(repo, LOGO)).end();
  await (await work(repo)).end();
  await old.user("What font was that?").bash("cat logo.txt").reply("None.").end();
  expect(await briefIn(repo)).toContain(`Goal: “${GOAL}”`);
});

test("'continue' keeps the goal, corrections, tasks and failure of the work that it continued", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const todos = [{ content: "Round the tax", status: "pending" }];
  await (await work(repo))
    .user("Don't add a decimal library.")
    .tool("TodoWrite", { todos }, { content: "" })
    .bash("npm test", "1 failed", 1)
    .end();
  for (const file of ["tax.js", "refund.js"])
    await (await work(repo, { goal: "Please continue where we left off.", file })).end();
  const brief = await briefIn(repo);
  for (const fact of [
    `Goal: “${GOAL}”`,
    "decimal library",
    "Round the tax",
    "`npm test`",
    "refund.js",
    "src/cart.js",
  ]) {
    expect(brief).toContain(fact);
  }
});

test("earlier work is mentioned only if it bears on the latest", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await (await work(repo)).user("Don't use floats for money.").end();
  await (await work(repo, LOGO)).end();
  await (await work(repo, { goal: "Add a discount code field to the cart." })).end();
  expect(await briefIn(repo)).toMatch(/Goal: “Add a discount.*Earlier work.*use floats/s);
  expect(await lastWorkIn(repo)).not.toContain("logo");
});

test("a new branch inherits what its parent had at the cut and says so, until it has work of its own", async () => {
  using box = new Sandbox();
  using clock = new Clock();
  const repo = await project(box);
  await (await work(repo)).end();
  repo.git("worktree", "add", "../side", "-b", "side");
  clock.advance(1000);
  await (await work(repo, LOGO)).end();
  const side = box.at("side");
  expect(await briefIn(side)).toMatch(
    /inherited from branch main.*Round the cart.*not in the working tree now: src\/cart\.js/s,
  );
  expect(await lastWorkIn(side)).not.toContain("logo");
  await (await work(side, { goal: "Translate the shop into French.", file: "fr.json" })).end();
  expect(await briefIn(side)).toMatch(/Last work on branch side.*French/s);
  expect(await lastWorkIn(repo)).not.toContain("French");

  repo.git("worktree", "remove", "--force", "../side");
  repo.git("switch", "side");
  expect(await briefIn(repo)).toContain("French");
});

test("work follows a conversation onto a branch that it cuts, and not onto one that was there", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  repo.git("branch", "docs");
  await sleep(1000);
  const session = (await work(repo))
    .user("Commit that on a branch.")
    .shell("git switch -c fix && git commit -am Round");
  await session
    .user("Now write a README on the docs branch.")
    .shell("git switch docs")
    .write("README.md", "Hello")
    .end();
  expect(await briefIn(repo)).toMatch(
    /Goal: “Now write a README.*latest first: README.md \(uncommitted\)\n/s,
  );
  repo.git("switch", "fix");
  expect(await briefIn(repo)).toMatch(
    /Last work on branch fix.*Round the cart.*src\/cart\.js\n.*“Round”.*moved on to branch docs/s,
  );
});

test("a renamed branch keeps its work, and a reused name does not get it", async () => {
  using box = new Sandbox();
  using clock = new Clock();
  const repo = await project(box);
  repo.git("switch", "-c", "fix");
  await (await work(repo)).end();
  repo.git("branch", "--move", "rounding");
  expect(await briefIn(repo)).toMatch(/when it was still branch fix.*Round the cart/s);
  clock.advance(1000).git(repo).git("switch", "-c", "fix", "main");
  expect(await briefIn(repo)).toContain("No earlier conversation is recorded on branch fix.");
  await (await work(repo, LOGO)).end();
  clock
    .advance(1000)
    .git(repo)
    .run("sh", ["-c", "git switch main && git branch -D fix && git switch -c fix"]);
  expect(await lastWorkIn(repo)).not.toContain("logo");
});

test("branches a/b and a__b, a detached HEAD and a repository with no commit all work, apart", async () => {
  using box = new Sandbox();
  const repo = box.folder("new");
  await text(repo, "init", { install: false });
  expect(await briefIn(repo)).toContain("No earlier conversation");
  repo.git("switch", "-c", "a/b");
  await (await work(repo)).end();
  expect(await briefIn(repo)).toContain("src/cart.js (uncommitted)");
  repo.commit("The first commit");
  expect(await briefIn(repo)).toMatch(/Commits since.*The first commit/s);
  repo.git("switch", "--orphan", "a__b");
  await (await work(repo, LOGO)).end();
  expect(await briefIn(repo)).not.toContain(GOAL);
  repo.git("switch", "--detach", "a/b");
  await (await work(repo, { goal: "Find the commit that broke the cart.", file: "notes.txt" })).end();
  expect(await briefIn(repo)).toMatch(/on a detached HEAD.*Find the commit/s);
  repo.git("switch", "a/b");
  expect(await briefIn(repo)).toContain(`Goal: “${GOAL}”`);
});

test("projects of one name or one transcript folder do not mix, and a moved one keeps its memory", async () => {
  using box = new Sandbox();
  const paths = ["work/app", "personal/app", "a-b", "a/b", "a/b/nested"];
  const repos = paths.map((path) => box.repo(path));
  for (const [index, repo] of repos.entries()) await work(repo, { goal: `Work in <${paths[index]}> only.` });
  for (const [index, repo] of repos.entries()) {
    expect(await text(repo, "init", { install: false })).toContain("with 1 conversation ");
    expect((await briefIn(repo)).match(/<[^>]+> only/g)).toEqual([`<${paths[index]}> only`]);
  }
  renameSync(box.at("work/app").path, box.at("moved").path);
  rmSync(box.home.at(".claude").path, { recursive: true });
  expect(await briefIn(box.at("moved"))).toMatch(
    /<work\/app>.*latest first: src\/cart\.js \(uncommitted\)\n<\/lorepin/s,
  );
});

test("compaction and /clear go by the conversation itself, not by a newer one beside it", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const own = await work(repo);
  await (await work(repo, LOGO)).hook("Stop");
  const compacted = await own.start("compact");
  expect(compacted).toContain(`This conversation before it was compacted, on branch main:\nGoal: “${GOAL}”`);
  expect(compacted).not.toContain("logo");
  expect(await new Conversation(repo).start("compact")).toBe("");
  await own.end("clear");
  expect(await new Conversation(repo).start("clear")).toContain(`Goal: “${GOAL}”`);
  expect(await briefIn(repo)).toContain(`Goal: “${LOGO.goal}”`);
});

test("a resumed conversation is told only what changed", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const session = await (await work(repo)).end();
  expect(await session.start("resume")).toBe("");
  repo.commit("From outside");
  expect(await (await session.end()).start("resume")).toContain("From outside");
  expect(await (await session.end()).start("resume")).not.toContain(GOAL);
});

test("with 500 tasks and an 80 KB message the brief keeps its budget, and says what it left out", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const todos = Array.from({ length: 500 }, (_, index) => ({
    content: `Task number ${index}`,
    status: "pending",
  }));
  await (await work(repo))
    .user("A pasted log line.\n".repeat(4500))
    .tool("TodoWrite", { todos }, { content: "" })
    .bash("npm test", "1 failed", 1)
    .end();
  await text(repo, "log", { type: "note", message: "word ".repeat(2000) });
  const brief = await briefIn(repo);
  expect(brief.length).toBeLessThan(4000);
  expect(brief).toMatch(/Round the cart.*npm test.*src\/cart\.js/s);
  expect(brief).toContain(`Left out: ${500 - brief.match(/Task number/g).length} tasks`);
  expect(await text(repo, "brief", { full: true })).toContain("Task number 499");
  repo.write(".lorepin/config.json", '{ "brief": { "maxCharacters": 1000 } }');
  expect((await briefIn(repo)).length).toBeLessThan(1000);
  expect(await briefIn(repo)).toContain(GOAL);
});
