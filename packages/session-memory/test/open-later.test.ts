// Open work through what happens to it later: other work in its files, other branches, renames, stashes and commits.
import { existsSync } from "node:fs";
import { briefIn, Conversation, project, text, work } from "@lorepin/feature-testkit";
import { AFTER, BEFORE, type Folder, GOAL, Sandbox } from "@lorepin/testkit";
import { describe, expect, test } from "vitest";
import { AUTH, listedIn, openIn, short, unrelated, withTasks } from "./open-helpers.ts";

const [cookie, docs] = ["Remove the old cookie", "Document the tokens"];
const OTHER = "export const somethingElse = () => entirelyDifferent(42);\n";

const signIn = (repo: Folder) => new Conversation(repo).user("Move sign-in to tokens.");
const halfDone = (repo: Folder) => withTasks(signIn(repo).write("auth.js", AUTH), { [cookie]: "pending" });
const commitAll = (subject: string) => `git add . && git commit -m "${subject}"`;

async function expectAfter(repo: Folder, command: string, open: object[]) {
  expect(repo.run("sh", ["-ec", command]).status, command).toBe(0);
  expect(await openIn(repo), command).toMatchObject(open);
}

test("tasks outlast other work in the same file, a rewrite and a rename, and end with a revert", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const half = await halfDone(repo).shell(commitAll("Tokens")).end();
  const open = [{ conversations: [half.id], tasks: [cookie] }];
  const typo = new Conversation(repo)
    .user("Fix the typo in the sign-in error.")
    .write("auth.js", AUTH + OTHER);
  await withTasks(typo, { "Fix the typo": "completed" }).end();
  expect(await openIn(repo)).toMatchObject([{ conversations: [typo.id] }, ...open]);
  await typo.shell(commitAll("Typo")).reply("Done.").end();
  expect(await openIn(repo)).toMatchObject(open);
  await expectAfter(repo, "git mv auth.js login.js; git commit -m Rename", open);
  await expectAfter(repo, "git reset --hard HEAD~2; echo 'other()' > auth.js; git commit -am Rewrite", open);
  await expectAfter(repo, "git reset --hard HEAD~; git revert --no-edit HEAD", []);
});

describe("work that is parked on another branch", () => {
  const park = `git switch -c wip; ${commitAll("WIP: remove the old cookie")}; git switch main`;

  test("is listed with that branch, from any branch, until it is deleted", async () => {
    using box = new Sandbox();
    const repo = await project(box);
    const half = withTasks(signIn(repo), { [cookie]: "in_progress" }).write("auth.js", AUTH);
    await half.bash("npm test", "1 failed", 1).reply("One test fails.").end();
    const open = [{ branch: "wip", tasks: [cookie], failedBefore: [{ command: "npm test" }] }];
    await expectAfter(repo, park, open);
    expect(await briefIn(repo)).toContain("Its edits have since been committed on branch wip.");
    await unrelated(repo).end();
    expect(await text(repo, "brief", { id: short(half) })).toMatch(/on branch wip\..*1 failed.*old cookie/s);
    await expectAfter(repo, "git switch wip", open);
    await expectAfter(repo, "git switch main; git branch -D wip", []);
  });

  test.each([
    ["squashed", "git merge --squash wip; git commit -m Tokens"],
    ["squashed and deleted", "git merge --squash wip; git commit -m Tokens; git branch -D wip"],
    ["merged", "git merge wip"],
  ])("ends when that is %s", async (_what, command) => {
    using box = new Sandbox();
    const repo = await project(box);
    await halfDone(repo).end();
    await expectAfter(repo, `${park}; ${command}`, []);
    expect(await briefIn(repo)).not.toContain("Open tasks");
  });
});

test.each([
  ["from another branch", "git switch auth"],
  ["after its lines were rewritten", "echo 'other()' > auth.js; git commit -am Rewrite"],
  ["if only the remote has it", "git update-ref refs/remotes/origin/main HEAD; git reset --hard HEAD~"],
])("squashed work stays closed %s, and then costs no git", async (_what, command) => {
  using box = new Sandbox();
  const repo = await project(box);
  repo.git("switch", "-c", "auth");
  await halfDone(repo).shell(commitAll("Tokens")).bash("npm test", "1 failed", 1).end();
  await expectAfter(repo, `git switch main; git merge --squash auth; git commit -m Auth; ${command}`, []);
  expect(await briefIn(repo)).not.toContain("Open tasks");
  repo.commit("Later", { "a.md": "" });
  const trace = box.at("trace");
  await openIn(repo.with({ GIT_TRACE: trace.path }));
  expect(existsSync(trace.path) && box.read("trace")).not.toContain("-U0");
});

test("a squash also closes the branch's earlier work whose lines it lacks, and a cherry-pick does not", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  repo.git("switch", "-c", "auth");
  await halfDone(repo).shell(commitAll("Tokens")).end();
  await unrelated(repo).end();
  await expectAfter(repo, "git switch main; git cherry-pick auth; git switch auth", [{ tasks: [cookie] }]);
  await new Conversation(repo)
    .user("Use the other library.")
    .write("auth.js", OTHER)
    .shell(commitAll("Swap"))
    .end();
  await expectAfter(repo, "git switch main; git merge --squash auth; git commit -m Auth", []);
});

test("a committed failure stands through an amend and prose, is dated after other code, and ends with its files", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const session = (await work(repo)).bash("npm test", "FAIL test/tax.test.js\n1 failed", 1);
  await session.shell(commitAll("Round")).end();
  await expectAfter(repo, "git commit --amend -m Rounding", [{ failing: ["npm test"] }]);
  await expectAfter(repo, `touch a.md; ${commitAll("Docs")}`, [{ failing: ["npm test"] }]);
  expect(await briefIn(repo)).toContain("- `npm test` (exit 1): ");
  await unrelated(repo).end();
  expect(await listedIn(repo)).toEqual([
    `- ${short(session)}, just now: “${GOAL}” (failed when last run, just now, before later commits: \`npm test\`)`,
  ]);
  expect(await briefIn(repo)).not.toContain("Failing");
  expect(await text(repo, "brief", { id: short(session) })).toContain("(exit 1; files have changed since)");
  await expectAfter(repo, `mkdir test; touch test/tax.test.js; ${commitAll("Test")}`, []);
});

test("a failure that the last work's part tells is not told again in the list", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await (await work(repo)).bash("npm test", "1 failed", 1).end();
  await unrelated(repo).end();
  const brief = await briefIn(repo);
  expect(brief.match(/npm test/g)).toHaveLength(1);
  expect(brief).toContain("(uncommitted: src/cart.js; failing, as told above)");
});

describe("uncommitted edits", () => {
  test("follow their file through renames, until they are committed", async () => {
    using box = new Sandbox();
    const repo = await project(box);
    await (await work(repo)).end();
    await expectAfter(repo, "git mv src/cart.js src/basket.js", [{ uncommitted: ["src/basket.js"] }]);
    expect(await briefIn(repo)).toMatch(/latest first: src\/basket\.js \(uncommitted\)\n<\/lorepin-brief>/);
    await expectAfter(repo, "git commit -m Rename", [{ uncommitted: ["src/basket.js"] }]);
    await expectAfter(repo, "mv src/basket.js bag.js", [{ uncommitted: ["bag.js"] }]);
    await expectAfter(repo, commitAll("Round"), []);
    await expectAfter(repo, "git mv bag.js sack.js", []);
  });

  test("that only remove lines outlast another change to the file, and not a commit", async () => {
    using box = new Sandbox();
    const repo = await project(box);
    repo.commit("More", { "src/cart.js": AUTH + BEFORE + OTHER });
    await new Conversation(repo)
      .user("Remove the dead code.")
      .write("src/cart.js", BEFORE + OTHER)
      .end();
    await expectAfter(repo, "echo '// More' >> src/cart.js", [{ uncommitted: ["src/cart.js"] }]);
    await expectAfter(repo, "git checkout .; echo '// More' >> src/cart.js", []);
    repo.commit("Mine", { "src/cart.js": BEFORE + OTHER });
    repo.write("src/cart.js", BEFORE);
    expect(await openIn(repo)).toEqual([]);
  });
});

test.each([
  [
    "committed on another branch",
    "git switch -c wip; git stash apply; git commit -am Round; git switch main",
  ],
  [
    "committed and rewritten",
    "git stash apply; git commit -am Round; echo 'x()' > src/cart.js; git commit -am X",
  ],
  ["done again in other words", "echo 'const total = roundedTotal;' > src/cart.js; git commit -am Round"],
])("an edit in a stash is not stashed once it is %s", async (_what, command) => {
  using box = new Sandbox();
  const repo = await project(box);
  await (await work(repo)).end();
  await expectAfter(repo, "git stash", [{ stashed: ["src/cart.js"] }]);
  await expectAfter(repo, command, []);
});

test("a stashed edit outlasts other work in its file, and not the same work done again", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await signIn(repo)
    .write("src/cart.js", BEFORE + AUTH)
    .end();
  repo.git("stash");
  repo.commit("Other", { "src/cart.js": AFTER });
  expect(await openIn(repo)).toMatchObject([{ stashed: ["src/cart.js"] }]);
  await signIn(repo)
    .write("src/cart.js", AFTER + OTHER)
    .shell(commitAll("Tokens"))
    .end();
  expect(await openIn(repo)).toEqual([]);
});

test("a chosen hand-off is checked in its own worktree, and lists only the commits to its files", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  repo.git("worktree", "add", "-b", "side", "../side");
  const side = repo.at("../side");
  const id = short(await (await work(side)).end());
  await unrelated(repo).end();
  const chosen = await text(repo, "brief", { id });
  expect(chosen).toContain(`It is checked against the worktree ${side.path}`);
  expect(chosen).toMatch(/src\/cart\.js \(uncommitted\)\n<\/lorepin-brief>/);
  side.commit("Round");
  side.commit("Unrelated", { "a.js": "" });
  expect(await text(repo, "brief", { id })).toMatch(
    /that changed its files, newest first:\n- \w+ “Round” by Dev\n1 later commit left its files alone\.\n</,
  );
});

describe("tasks that were never ticked", () => {
  const planned = (repo: Folder) => withTasks(signIn(repo), { [cookie]: "pending", [docs]: "pending" });
  test.each([
    ["Tokens", "All done, and committed.", undefined],
    ["Tokens", "Moved the sign-in button to the tokens page.", [cookie, docs]],
    ["Tokens", "Sign-in is moved to tokens.", undefined],
    ["Remove old cookies", "Committed.", [docs]],
    ["Tokens", "I removed the old cookie. I have not documented the tokens yet.", [docs]],
    ["Tokens", "Done with the first part.", [cookie, docs]],
    ["Tokens", "Committed.", [cookie, docs]],
  ])("after the commit “%s” and the reply “%s”", async (subject, reply, tasks) => {
    using box = new Sandbox();
    const repo = await project(box);
    await planned(repo).write("auth.js", AUTH).shell(commitAll(subject)).reply(reply).end();
    expect((await openIn(repo))[0]?.tasks).toEqual(tasks);
    expect((await briefIn(repo)).includes("Open tasks")).toBe(Boolean(tasks));
  });

  test.each([
    ["Implement the plan.", undefined],
    ["Please get the old cookie removed.", [docs]],
  ])("end when a later conversation commits what “%s” asks for", async (request, tasks) => {
    using box = new Sandbox();
    const repo = await project(box);
    await planned(repo).reply("That is the plan.").end();
    await new Conversation(repo).user(request).write("auth.js", AUTH).reply("Here it is.").end();
    expect((await openIn(repo)).flatMap((it) => it.tasks)).toEqual([cookie, docs]);
    repo.commit("Mine");
    expect((await openIn(repo))[0]?.tasks).toEqual(tasks);
  });
});
