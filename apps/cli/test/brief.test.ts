// Which conversation a brief is about.
import { renameSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { ClaudeSession, GOAL, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { briefIn, project, work } from "./helpers.ts";

const LOGO = { goal: "Draw a logo for the shop.", file: "logo.txt" };

test("a question on Monday does not displace Friday's work, but a test run in it settles Friday's failure", () => {
  using box = new Sandbox();
  const repo = project(box);
  work(repo, { daysAgo: 3 }).bash("npm test", "1 failed", 1).reply("One test fails.").end();
  const monday = new ClaudeSession(repo).user("Which Node do we use?").reply("Node 24.").end();
  expect(briefIn(repo)).toMatch(
    /3 days ago.*Goal: “Round the cart.*Failing.*Later, with no edits.*Which Node do we use/s,
  );
  monday.bash("npm test").end();
  expect(briefIn(repo)).not.toContain("Failing");
});

test.each([
  [
    "commits what is there",
    (it: ClaudeSession) => it.user("Commit what is there.").shell("git commit -am Round"),
  ],
  [
    "makes a scratch file",
    (it: ClaudeSession) => it.user("Which Node do we use?").shell("echo 24 > out.tmp; rm out.tmp"),
  ],
  [
    "writes a probe and removes it",
    (it: ClaudeSession) => it.user("Which Node do we use?").write("probe.js", "1").shell("rm probe.js"),
  ],
  ["says 'continue' in Spanish", (it: ClaudeSession) => it.user("continúa").write("tax.js", "1")],
  [
    "leaves a task",
    (it: ClaudeSession) =>
      it.user("What is a monad?").tool("TodoWrite", { todos: [{ content: "Explain" }] }, { content: "" }),
  ],
  [
    "only talks, at length",
    (it: ClaudeSession) => [1, 2, 3, 4, 5, 6].map((n) => it.user(`Explain idea number ${n} to me.`)),
  ],
])("a conversation that %s keeps Friday's goal and correction", (_what, monday) => {
  using box = new Sandbox();
  const repo = project(box);
  work(repo, { daysAgo: 3 }).user("Don't use floats.").end();
  monday(new ClaudeSession(repo));
  expect(briefIn(repo)).toMatch(/oal: “Round the cart.*Don't use floats/s);
});

test("a small fix becomes the last work, with the larger work before it still in view", () => {
  using box = new Sandbox();
  const repo = project(box);
  work(repo).user("Don't use floats.").end();
  work(repo, { goal: "Resume upload is broken, fix it.", file: "upload.js" }).end();
  expect(briefIn(repo)).toMatch(/Goal: “Resume upload.*Earlier work.*Round the cart.*Don't use floats/s);
});

test.each([
  ["merged", ["merge", "fix"], "“Round”\n"],
  ["squashed", ["merge", "--squash", "fix"], "“Round” (squashed)"],
])(
  "work that was %s is main's last work, and that of a branch cut afterwards",
  async (_how, merge, commit) => {
    using box = new Sandbox();
    const repo = project(box);
    work(repo, LOGO).bash("npm test", "1 failed", 1).shell("git add . && git commit -m Logo").end();
    repo.git("switch", "-c", "fix");
    new ClaudeSession(repo)
      .user(GOAL)
      .write("src/cart.js", "const rounded = true;")
      .shell("git commit -am Round")
      .end();
    repo.git("switch", "main");
    expect(briefIn(repo)).toMatch(/latest work begun in this folder is on branch fix.*Draw a logo/s);
    expect(briefIn(repo)).not.toContain(GOAL);
    await sleep(1000);
    repo.git(...merge);
    repo.commit("Merge the fix");
    repo.git("branch", "-D", "fix");
    expect(briefIn(repo)).toMatch(/done on branch fix and merged since.*Goal: “Round the cart/s);
    expect(briefIn(repo)).toContain(commit);
    expect(briefIn(repo)).not.toMatch(/Failing|not in the working tree/);
    repo.git("switch", "-c", "next");
    expect(briefIn(repo)).toContain(GOAL);
  },
);

test("a conversation that merges its own branch keeps its state through compaction, /clear and its end", () => {
  using box = new Sandbox();
  const repo = project(box);
  repo.git("switch", "-c", "fix");
  const session = work(repo).shell("git commit -am Round").user("Never use floats.").reply("Noted.");
  session.user("Now merge it into main.").shell("git switch main && git merge fix").reply("Merged.");
  const briefs = [
    session.start("compact"),
    session.end("clear") && new ClaudeSession(repo).start("clear"),
    briefIn(repo),
  ];
  for (const brief of briefs) {
    expect(brief).toMatch(
      /Round the cart.*Never use floats.*merge it into main.*src\/cart\.js\n.*“Round”\n.*Merged\./s,
    );
    expect(brief.match(/merge it into|Commits since|no edits/g)).toHaveLength(1);
  }
});

test("work that the agent does in a worktree of its own belongs to that worktree's branch", () => {
  using box = new Sandbox();
  const repo = project(box);
  const session = new ClaudeSession(repo).user(GOAL).shell("git worktree add -q .worktrees/fix -b fix");
  session
    .write(".worktrees/fix/src/cart.js", "const rounded = true;")
    .bash("cd .worktrees/fix && npm test", "1 failed", 1);
  session.shell("cd .worktrees/fix && git commit -am Round").reply("Done there.").end();
  const there = briefIn(repo.at(".worktrees/fix"));
  expect(there).toMatch(
    /Last work on branch fix.*Round the cart.*- `npm test` \(exit 1\).*src\/cart\.js\n.*“Round”\n.*Done there.”\n<\//s,
  );
  expect(briefIn(repo)).toContain(`is on branch fix, in the worktree ${repo.path}/.worktrees/fix.`);
  expect(briefIn(repo)).not.toContain("cart");
});

test("a conversation in a nested worktree that is gone by init keeps its paths", () => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.git("worktree", "add", ".claude/worktrees/fix", "-b", "fix");
  work(repo.at(".claude/worktrees/fix")).shell("git add . && git commit -m Round");
  repo.git("worktree", "remove", ".claude/worktrees/fix");
  repo.git("switch", "fix");
  repo.lorepin("init");
  expect(briefIn(repo)).toMatch(/latest first: src\/cart\.js\nCommits:\n.*“Round”\n<\//);
});

test.each(["let's add dark mode", "Continue button does nothing, fix it"])(
  "%j is new work, not a continuation",
  (goal) => {
    using box = new Sandbox();
    const repo = project(box);
    work(repo).end();
    work(repo, { goal, file: "new.js" }).end();
    expect(briefIn(repo)).toContain(`Goal: “${goal}”`);
  },
);

test("a rule and a test run in a talk outlast several more questions", () => {
  using box = new Sandbox();
  const repo = project(box);
  work(repo).bash("npm test", "1 failed", 1).end();
  new ClaudeSession(repo).user("Run the tests, and never touch the prod config.").bash("npm test");
  for (const number of [1, 2, 3]) new ClaudeSession(repo).user(`What is idea number ${number}?`);
  expect(briefIn(repo)).toMatch(/never touch the prod config.*Left out: 1 later conversation\./s);
  expect(briefIn(repo)).not.toContain("Failing");
});

test("a branch that was never merged stays apart, and one committed and merged in one command does not", async () => {
  using box = new Sandbox();
  const repo = project(box);
  const session = work(repo)
    .write("tax.js", "tax()")
    .shell("git add . && git commit -m Round")
    .shell("git switch -c spike");
  session
    .user("Now try a cache, and don't use redis.")
    .write("cache.js", "cache()")
    .shell("git add . && git commit -m Spike")
    .end();
  repo.git("switch", "main");
  await sleep(1000);
  repo.commit("From outside");
  expect(briefIn(repo)).not.toMatch(/merged|redis/);

  repo.git("switch", "spike");
  const merger = new ClaudeSession(repo).user("Add expiry to the cache.").write("expiry.js", "expire()");
  merger
    .shell("git add . && git commit -m Expiry && git switch main && git merge spike && sleep 1")
    .reply("Merged.")
    .end();
  expect(briefIn(repo)).toMatch(/merged since.*Goal: “Add expiry.*expiry\.js/s);
});

test("after compaction, a pass on another branch has not settled this one's failure", async () => {
  using box = new Sandbox();
  const repo = project(box);
  repo.git("branch", "hotfix");
  await sleep(1000);
  const session = work(repo)
    .shell("git commit -am Round")
    .bash("npm test", "1 failed", 1)
    .user("First do the hotfix.");
  session
    .shell("git switch hotfix")
    .write("fix.js", "1")
    .bash("npm test")
    .shell("git add . && git commit -m Fix && git switch main")
    .reply("Back.");
  expect(session.start("compact")).toContain("Failing when last run");
  expect(briefIn(repo).match(/First do the hotfix/g)).toHaveLength(1);
});

test("a question in an old conversation that was resumed does not displace newer work", () => {
  using box = new Sandbox();
  const repo = project(box);
  const old = work(repo, LOGO).end();
  work(repo).end();
  old.user("What font was that?").bash("cat logo.txt").reply("None.").end();
  expect(briefIn(repo)).toContain(`Goal: “${GOAL}”`);
});

test("'continue' keeps the goal, corrections, tasks and failure of the work that it continued", () => {
  using box = new Sandbox();
  const repo = project(box);
  const todos = [{ content: "Round the tax", status: "pending" }];
  work(repo)
    .user("Don't add a decimal library.")
    .tool("TodoWrite", { todos }, { content: "" })
    .bash("npm test", "1 failed", 1)
    .end();
  for (const file of ["tax.js", "refund.js"])
    work(repo, { goal: "Please continue where we left off.", file }).end();
  const brief = briefIn(repo);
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

test("earlier work is mentioned only if it bears on the latest", () => {
  using box = new Sandbox();
  const repo = project(box);
  work(repo).user("Never use floats for money.").end();
  work(repo, LOGO).end();
  work(repo, { goal: "Add a discount code field to the cart." }).end();
  expect(briefIn(repo)).toMatch(/Goal: “Add a discount.*Earlier work.*Never use floats/s);
  expect(briefIn(repo)).not.toContain("logo");
});

test("a new branch inherits what its parent had at the cut and says so, until it has work of its own", async () => {
  using box = new Sandbox();
  const repo = project(box);
  work(repo).end();
  repo.git("worktree", "add", "../side", "-b", "side");
  await sleep(1000);
  work(repo, LOGO).end();
  const side = box.at("side");
  expect(briefIn(side)).toMatch(
    /inherited from branch main.*Round the cart.*not in the working tree now: src\/cart\.js/s,
  );
  expect(briefIn(side)).not.toContain("logo");
  work(side, { goal: "Translate the shop into French.", file: "fr.json" }).end();
  expect(briefIn(side)).toMatch(/Last work on branch side.*French/s);
  expect(briefIn(repo)).not.toContain("French");

  repo.git("worktree", "remove", "--force", "../side");
  repo.git("switch", "side");
  expect(briefIn(repo)).toContain("French");
});

test("work follows a conversation onto a branch that it cuts, and not onto one that was there", async () => {
  using box = new Sandbox();
  const repo = project(box);
  repo.git("branch", "docs");
  await sleep(1000);
  const session = work(repo)
    .user("Commit that on a branch.")
    .shell("git switch -c fix && git commit -am Round");
  session
    .user("Now write a README on the docs branch.")
    .shell("git switch docs")
    .write("README.md", "Hello")
    .end();
  expect(briefIn(repo)).toMatch(/Goal: “Now write a README.*latest first: README.md \(uncommitted\)\n/s);
  repo.git("switch", "fix");
  expect(briefIn(repo)).toMatch(
    /Last work on branch fix.*Round the cart.*src\/cart\.js\n.*“Round”.*moved on to branch docs/s,
  );
});

test("a renamed branch keeps its work, and a reused name does not get it", async () => {
  using box = new Sandbox();
  const repo = project(box);
  repo.git("switch", "-c", "fix");
  work(repo).end();
  repo.git("branch", "--move", "rounding");
  expect(briefIn(repo)).toMatch(/when it was still branch fix.*Round the cart/s);
  await sleep(1000);
  repo.git("switch", "-c", "fix", "main");
  expect(briefIn(repo)).toContain("No earlier conversation is recorded on branch fix.");
  work(repo, LOGO).end();
  await sleep(1000);
  repo.run("sh", ["-c", "git switch main && git branch -D fix && git switch -c fix"]);
  expect(briefIn(repo)).not.toContain("logo");
});

test("branches a/b and a__b, a detached HEAD and a repository with no commit all work, apart", () => {
  using box = new Sandbox();
  const repo = box.folder("new");
  repo.lorepin("init", "--no-install");
  expect(briefIn(repo)).toContain("No earlier conversation");
  repo.git("switch", "-c", "a/b");
  work(repo).end();
  expect(briefIn(repo)).toContain("src/cart.js (uncommitted)");
  repo.commit("The first commit");
  expect(briefIn(repo)).toMatch(/Commits since.*The first commit/s);
  repo.git("switch", "--orphan", "a__b");
  work(repo, LOGO).end();
  expect(briefIn(repo)).not.toContain(GOAL);
  repo.git("switch", "--detach", "a/b");
  work(repo, { goal: "Find the commit that broke the cart.", file: "notes.txt" }).end();
  expect(briefIn(repo)).toMatch(/on a detached HEAD.*Find the commit/s);
  repo.git("switch", "a/b");
  expect(briefIn(repo)).toContain(`Goal: “${GOAL}”`);
});

test("projects of one name or one transcript folder do not mix, and a moved one keeps its memory", () => {
  using box = new Sandbox();
  const paths = ["work/app", "personal/app", "a-b", "a/b", "a/b/nested"];
  const repos = paths.map((path) => box.repo(path));
  for (const [index, repo] of repos.entries()) work(repo, { goal: `Work in <${paths[index]}> only.` });
  for (const [index, repo] of repos.entries()) {
    expect(repo.lorepin("init", "--no-install")).toContain("with 1 conversation ");
    expect(briefIn(repo).match(/<[^>]+> only/g)).toEqual([`<${paths[index]}> only`]);
  }
  renameSync(box.at("work/app").path, box.at("moved").path);
  rmSync(box.home.at(".claude").path, { recursive: true });
  expect(briefIn(box.at("moved"))).toMatch(
    /<work\/app>.*latest first: src\/cart\.js \(uncommitted\)\n<\/lorepin/s,
  );
});

test("compaction and /clear go by the conversation itself, not by a newer one beside it", () => {
  using box = new Sandbox();
  const repo = project(box);
  const own = work(repo);
  work(repo, LOGO).hook("Stop");
  const compacted = own.start("compact");
  expect(compacted).toContain(`This conversation before it was compacted, on branch main:\nGoal: “${GOAL}”`);
  expect(compacted).not.toContain("logo");
  expect(new ClaudeSession(repo).start("compact")).toBe("");
  own.end("clear");
  expect(new ClaudeSession(repo).start("clear")).toContain(`Goal: “${GOAL}”`);
  expect(briefIn(repo)).toContain(`Goal: “${LOGO.goal}”`);
});

test("a resumed conversation is told only what changed", () => {
  using box = new Sandbox();
  const repo = project(box);
  const session = work(repo).end();
  expect(session.start("resume")).toBe("");
  repo.commit("From outside");
  expect(session.end().start("resume")).toContain("From outside");
  expect(session.end().start("resume")).not.toContain(GOAL);
});

test("with 500 tasks and an 80 KB message the brief keeps its budget, and says what it left out", () => {
  using box = new Sandbox();
  const repo = project(box);
  const todos = Array.from({ length: 500 }, (_, index) => ({
    content: `Task number ${index}`,
    status: "pending",
  }));
  work(repo)
    .user("A pasted log line.\n".repeat(4500))
    .tool("TodoWrite", { todos }, { content: "" })
    .bash("npm test", "1 failed", 1)
    .end();
  repo.lorepin("log", "note", "word ".repeat(2000));
  const brief = briefIn(repo);
  expect(brief.length).toBeLessThan(4000);
  expect(brief).toMatch(/Round the cart.*npm test.*src\/cart\.js/s);
  expect(brief).toContain(`Left out: ${500 - brief.match(/Task number/g).length} tasks`);
  expect(repo.lorepin("brief", "--full")).toContain("Task number 499");
  repo.write(".lorepin/config.json", '{ "brief": { "maxCharacters": 1000 } }');
  expect(briefIn(repo).length).toBeLessThan(1000);
  expect(briefIn(repo)).toContain(GOAL);
});
