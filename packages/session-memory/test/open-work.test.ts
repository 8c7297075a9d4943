// Earlier work that is still open: what the brief lists, what ends it, and how the user drops it.
import { existsSync } from "node:fs";
import {
  briefIn,
  Conversation,
  callTool,
  data,
  failure,
  initProject,
  project,
  run,
  text,
  work,
} from "@lorepin/feature-testkit";
import { AFTER, BEFORE, type Folder, GOAL, Sandbox } from "@lorepin/testkit";
import { describe, expect, test } from "vitest";
import { AUTH, listedIn, openIn, openLines, short, unrelated, withTasks } from "./open-helpers.ts";

test("half-done work is listed through three weeks of other work, and opens in full by its id", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const half = withTasks(await work(repo, { daysAgo: 21 }), { "Round the tax": "pending" });
  await half.bash("npm test", "1 failed", 1).end();
  expect(await listedIn(repo)).toEqual([]);
  for (let day = 12; day > 0; day--) unrelated(repo, `icon${day}`, day);
  expect(await listedIn(repo)).toEqual([
    `- ${short(half)}, 21 days ago: “${GOAL}” (uncommitted: src/cart.js; failing when last run: \`npm test\`; 1 open task: “Round the tax”)`,
  ]);
  expect(await text(repo, "brief", { id: short(half) })).toMatch(
    /Goal: “Round.*1 failed.*Round the tax.*src\/cart\.js \(uncommitted\)\n12 later commits left its files alone/s,
  );
  expect(await text(repo, "status")).toMatch(
    new RegExp(`Open work ${short(half)}.*\n +uncommitted: src/cart.js`),
  );
  expect(await text(repo.at(".."), "brief")).toContain("(uncommitted: shop/src/cart.js;");
  await unrelated(repo).end("clear");
  expect(openLines(await new Conversation(repo).start("clear"))).toHaveLength(1);
});

describe("edits", () => {
  const uncommitted = [{ uncommitted: ["src/cart.js"], stashed: [] }];
  const more = `${AFTER}// A later remark\n`;
  test.each([
    ["added to by hand", (repo: Folder) => repo.write("src/cart.js", more), uncommitted],
    ["staged", (repo: Folder) => repo.git("add", "."), uncommitted],
    ["committed", (repo: Folder) => repo.commit("Mine"), []],
    [
      "committed and changed again",
      (repo: Folder) => [repo.commit("Mine"), repo.write("src/cart.js", more)],
      [],
    ],
    [
      "committed and indented",
      (repo: Folder) => [repo.commit("Mine"), repo.write("src/cart.js", AFTER.replace(/^/gm, "  "))],
      [],
    ],
    ["reverted", (repo: Folder) => repo.git("checkout", "."), []],
    ["replaced by another change", (repo: Folder) => repo.write("src/cart.js", `${BEFORE}// Other\n`), []],
    ["stashed", (repo: Folder) => repo.git("stash"), [{ uncommitted: [], stashed: ["src/cart.js"] }]],
  ])("that were %s", async (_what, change, expected) => {
    using box = new Sandbox();
    const repo = await project(box);
    await (await work(repo)).end();
    change(repo);
    expect(await openIn(repo)).toMatchObject(expected);
  });

  test("that were committed are not reopened by later work that repeats a short line of theirs", async () => {
    using box = new Sandbox();
    const repo = await project(box);
    const code = `${AUTH}continue;\n`;
    await new Conversation(repo)
      .user("Skip empty tokens.")
      .write("auth.js", code)
      .shell("git add . && git commit -m Skip")
      .end();
    repo.write("auth.js", `${code}continue;\n`);
    expect(await openIn(repo)).toEqual([]);
  });

  test("follow a new file into a stash and out of it, and a commit that is taken back", async () => {
    using box = new Sandbox();
    const repo = await project(box);
    await (await work(repo, { file: "new dir/täx.js" })).end();
    const expectAfter = async (command: string, parts: object[]) => {
      repo.run("sh", ["-c", command]);
      expect(await openIn(repo), command).toMatchObject(parts);
    };
    await expectAfter("git stash -u", [{ stashed: ["new dir/täx.js"] }]);
    await expectAfter("git stash apply && git add . && git commit -m WIP", []);
    await expectAfter("git reset --soft HEAD~", [{ uncommitted: ["new dir/täx.js"], stashed: [] }]);
    await expectAfter("git stash && git stash clear", []);
  });

  test("in another worktree are listed with it, until it is removed", async () => {
    using box = new Sandbox();
    const repo = await project(box);
    repo.git("worktree", "add", "-b", "side", "../side");
    const side = repo.at("../side");
    await (await work(side)).end();
    expect(await listedIn(repo)).toEqual([
      expect.stringContaining(`on branch side, in the worktree ${side.path}: “${GOAL}”`),
    ]);
    repo.git("worktree", "remove", "--force", side.path);
    expect(await listedIn(repo)).toEqual([]);
  });
});

test("a failure ends with a later pass, or with a commit of the work", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await (await work(repo)).bash("npm test", "1 failed", 1).bash("npx tsc", "error TS2322", 1).end();
  await unrelated(repo).bash("npm test", "3 passed").end();
  expect(await openIn(repo)).toMatchObject([{ failing: [expect.stringContaining("tsc")] }]);
  repo.commit("Mine");
  expect(await openIn(repo)).toEqual([]);
});

test.each([
  [
    "renamed",
    "git branch -m auth login",
    [{ branch: "login", tasks: ["Remove the old cookie"], failing: ["npm test"] }],
  ],
  ["merged", "git merge --no-edit auth", []],
  ["squashed", "git merge --squash auth && git commit -m Auth", []],
  ["deleted", "git branch -D auth", []],
])("committed work on a branch that is then %s", async (_what, command, expected) => {
  using box = new Sandbox();
  const repo = await project(box);
  repo.git("switch", "-c", "auth");
  const session = new Conversation(repo).user("Move sign-in to tokens.").write("auth.js", AUTH);
  await withTasks(session, { "Remove the old cookie": "pending" })
    .shell("git add . && git commit -m Tokens")
    .bash("npm test", "1 failed", 1)
    .end();
  repo.git("switch", "main");
  await unrelated(repo).bash("npm test", "3 passed").end();
  expect(await listedIn(repo)).toEqual([expect.stringMatching(/on branch auth: .*\(failing.*1 open task/)]);
  repo.run("sh", ["-c", command]);
  expect(await openIn(repo)).toMatchObject(expected);
});

describe("tasks", () => {
  const [cookie, docs] = ["Remove the old cookie", "Document the tokens"];
  const later = (repo: Folder, request: string) => new Conversation(repo).user(request);
  test.each([
    [
      "outlast other work",
      (repo: Folder) => withTasks(unrelated(repo, "icon"), { Draw: "completed" }),
      [cookie, docs],
    ],
    [
      "end when another list completes them",
      (repo: Folder) => withTasks(later(repo, "Tidy up a little."), { [docs]: "completed" }),
      [cookie],
    ],
    [
      "end with a commit that says the same",
      (repo: Folder) => repo.commit("docs: document tokens", { "a.md": "" }),
      [cookie],
    ],
    [
      "end when the work goes on to a commit",
      (repo: Folder) =>
        later(repo, "Let us finish the sign-in.")
          .write("auth.js", `${AUTH}// Done\n`)
          .shell("git commit -am Finish"),
      undefined,
    ],
  ])("%s", async (_what, act, expected) => {
    using box = new Sandbox();
    const repo = await project(box);
    const session = later(repo, "Move sign-in to tokens.").write("auth.js", AUTH);
    await withTasks(session, { [cookie]: "in_progress", [docs]: "pending" })
      .shell("git add . && git commit -m Begin")
      .end();
    await unrelated(repo).end();
    act(repo);
    expect((await openIn(repo))[0]?.tasks).toEqual(expected);
  });

  test("end when their conversation empties its list on another branch", async () => {
    using box = new Sandbox();
    const repo = await project(box);
    const session = withTasks(unrelated(repo), { [cookie]: "pending", [docs]: "pending" });
    await session.hook("Stop");
    expect(await openIn(repo)).toHaveLength(1);
    session.branch = "elsewhere";
    await withTasks(session.user("Do the rest over here."), {}).end();
    expect(await openIn(repo)).toEqual([]);
  });

  test("a last task that the agent worked through and did not tick ends with the commit, unless it stopped halfway", async () => {
    using box = new Sandbox();
    const repo = await project(box);
    const begin = (task: string, file: string) =>
      withTasks(later(repo, `Please see to ${file}.`), { [task]: "in_progress" }).write(file, AUTH);
    await begin(cookie, "auth.js").reply("The cookie is gone.").end();
    await begin(docs, "auth.md").end();
    expect(await openIn(repo)).toMatchObject([{ tasks: [docs] }, { tasks: [cookie] }]);
    repo.commit("Mine");
    await withTasks(unrelated(repo), { "Summarize the changes": "in_progress" }).reply("All is drawn.").end();
    expect(await openIn(repo)).toMatchObject([{ tasks: [docs] }]);
  });
});

test("conversations on the same work are one line, which the last work does not repeat", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const first = await (await work(repo)).end("clear");
  const second = await (await work(repo, { goal: "continue", file: "tax.js" })).end();
  expect(await listedIn(repo)).toEqual([]);
  const third = await new Conversation(repo)
    .user("Explain the tax in a comment.")
    .write("tax.js", `${AFTER}// Tax is rounded\n`)
    .end();
  await unrelated(repo).end();
  expect(await listedIn(repo)).toEqual([
    `- ${short(first)}, continued in ${short(third)}, just now: “${GOAL}” (uncommitted: tax.js, src/cart.js)`,
  ]);
  await data(repo, "open-work drop", { id: second.id });
  expect(await openIn(repo)).toEqual([]);
});

test("what does not fit is counted, and only the latest finished work is looked at again", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  for (let n = 0; n < 14; n++)
    new Conversation(repo).user(`Write the page number ${n}.`).write(`page${n}.js`, AFTER);
  await unrelated(repo).end();
  const brief = await briefIn(repo);
  expect(brief).toContain(`${14 - openLines(brief).length} open work items`);
  expect(openLines(await text(repo, "brief", { full: true }))).toHaveLength(14);
  repo.commit("All pages");
  expect(await openIn(repo)).toEqual([]);
  repo.git("reset", "--soft", "HEAD~");
  expect(await openIn(repo)).toHaveLength(9);
});

test("with nothing new, a start that lists open work runs no git", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await withTasks(await work(repo), { "Round the tax": "pending" })
    .bash("npm test", "1 failed", 1)
    .end();
  await unrelated(repo).end();
  const trace = box.at("trace").path;
  for (const _start of [1, 2]) expect(await listedIn(repo.with({ GIT_TRACE: trace }))).toHaveLength(1);
  expect(existsSync(trace)).toBe(false);
});

describe("dropping", () => {
  test("lasts until it is undone or that conversation works again, and goes with an export", async () => {
    using box = new Sandbox();
    const repo = await project(box);
    const half = await (await work(repo)).bash("npm test", "1 failed", 1).end();
    const id = short(half);
    expect(await text(repo, "open-work drop", { id })).toContain(`open-work restore ${id}`);
    expect(await briefIn(repo)).toContain("The user has since dropped this work");
    await unrelated(repo).end();
    await half.user("What time is it?").reply("Noon.").end();
    expect(await briefIn(repo)).not.toMatch(/cart|npm test/);
    expect((await failure(repo, "open-work drop", { id })).text).toContain("has no open work");

    const dropped = box.write("dropped.jsonl", await text(repo, "export"));
    repo.git("clone", ".", "../laptop");
    const laptop = await initProject(repo.at("../laptop"));
    laptop.write("src/cart.js", AFTER);
    await data(laptop, "import", { source: dropped }, { yes: true });
    expect(await openIn(laptop)).toEqual([]);
    expect(await data(laptop, "open-work list", { dropped: true })).toMatchObject([
      { id: half.id, isDropped: true },
    ]);

    await data(repo, "open-work restore", { id });
    await data(repo, "import", { source: dropped }, { yes: true });
    expect(await openIn(repo)).toHaveLength(1);
    await data(repo, "open-work drop", { id });
    await half.user("Round the tax too.").write("tax.js", AFTER).end();
    expect(await openIn(repo)).toMatchObject([{ uncommitted: ["tax.js", "src/cart.js"] }]);
  });

  test("is refused during a pause, and an agent does it with the todo tool", async () => {
    using box = new Sandbox();
    const repo = await project(box);
    const id = short(await (await work(repo)).end());
    await run(repo, "pause");
    await (await work(repo, { file: "private.js" })).end();
    expect((await callTool(repo, "todo", { action: "dismiss", id })).failed).toBe(true);
    await run(repo, "resume");
    expect(await openIn(repo)).toMatchObject([{ uncommitted: ["src/cart.js"] }]);
    expect((await callTool(repo, "todo", { action: "dismiss", id })).text).toContain(`Dropped ${id}`);
    expect(await openIn(repo)).toEqual([]);
  });
});

test("an excluded file is not named to an agent, and a forgotten conversation leaves nothing", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const half = await withTasks(await work(repo, { file: "private/plan.js" }), {
    "Ask the lawyer": "pending",
  }).end();
  repo.write(".claude/settings.json", JSON.stringify({ permissions: { deny: ["Read(./private/**)"] } }));
  await unrelated(repo).end();
  expect(await listedIn(repo)).toEqual([expect.stringContaining("” (1 open task: “Ask the lawyer”)")]);
  expect(await openIn(repo)).toMatchObject([{ uncommitted: ["private/plan.js"] }]);
  await data(repo, "open-work drop", { id: half.id });
  await data(repo, "forget", { id: half.id }, { yes: true });
  expect(await data(repo, "open-work list", { dropped: true })).toEqual([]);
  expect(repo.read(".git/lorepin/store.db")).not.toContain("lawyer");
});
