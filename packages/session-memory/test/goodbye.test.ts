import { chmodSync, globSync, mkdirSync, rmSync } from "node:fs";
import { openProject, requireLocation } from "@lorepin/core-store";
import { snapshotFolderOf } from "@lorepin/core-store/internal";
import { briefIn, Conversation, data, initProject, project, run, text, work } from "@lorepin/feature-testkit";
import { type Folder, GOAL, Sandbox, withRemote } from "@lorepin/testkit";
import { expect, test } from "vitest";

const texts = (items: { text: string }[]) => items.map(({ text }) => text);
const inside = (folder: Folder, session: Conversation) => folder.with({ CLAUDE_CODE_SESSION_ID: session.id });
const firstLine = (brief: string) => brief.split("\n")[2];

test("the record says what happened, what is unfinished and what comes next, and the next one starts where it ended", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", { "a.js": "// TODO: stays\n// HACK: goes\n", "b.js": "// XXX: moves\n" });
  await initProject(repo);
  await text(repo, "todo done", { id: (await data(repo, "todo add", { text: "Write the test" })).id });
  await text(repo, "log", { type: "deploy", message: "To staging" });
  await (await work(repo))
    .shell('git add -A && git commit -m "Round the total"')
    .write("a.js", "\n\n// TODO: stays\n// XXX: moves\n// FIXME: halves go down\n")
    .write("b.js", "")
    .tool("TodoWrite", { todos: [{ content: "Round tax too", status: "pending" }] }, { content: "ok" })
    .bash("npm test", "FAIL cart.test.js", 1)
    .reply("One test still fails.")
    .end();

  const record = await data(repo, "goodbye", { message: "Look at halves first" });
  expect(record).toMatchObject({
    message: "Look at halves first",
    happened: {
      conversations: [{ goal: GOAL, report: "One test still fails." }],
      commits: [{ subject: "Round the total" }],
      files: ["src/cart.js", "a.js", "b.js"],
      finishedTodos: [{ text: "Write the test" }],
      logged: [{ message: "To staging" }],
    },
    unfinished: [
      "Failing when last run: `npm test`",
      "Open task: Round tax too",
      "2 uncommitted changes: a.js, b.js",
    ],
    sourceTodos: {
      added: [{ path: "a.js", line: 5, tag: "FIXME" }],
      resolved: [{ tag: "HACK", text: "goes" }],
    },
  });
  const steps = ["Fix the failing `npm test`", "Round tax too", "halves go down (FIXME in a.js)"];
  expect([
    record.nextSteps,
    texts(record.suggestedTodos),
    texts(await data(repo, "todo list", { source: "suggested" })),
  ]).toEqual([steps, steps, steps]);
  expect(await data(repo, "todo list", { status: "done" })).toHaveLength(1);

  expect(await data(repo, "goodbye")).toMatchObject({
    happened: { conversations: [], commits: [], finishedTodos: [] },
    sourceTodos: { added: [], resolved: [] },
    unfinished: record.unfinished,
    suggestedTodos: [],
  });
  expect((await data(repo, "sessions")).map(({ message }) => message)).toEqual([
    null,
    "Look at halves first",
  ]);
  expect(await text(repo, "sessions", { id: record.id.slice(0, 6) })).toMatch(
    /Message +Look at halves.*Committed \w{7} Round the total.*Resolved a.js:2 HACK: goes/s,
  );
});

test("suggestions repeat no todo, and no todo is ever merged or deleted", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const own = [
    "tests for the login page",
    "tests for the signup page",
    "修复登录页面",
    "Исправить вход",
    "إصلاح الدخول",
    "ログイン画面を直す",
  ];
  for (const todo of own) await text(repo, "todo add", { text: todo });
  const fresh = ["tests for the cart page", "login page for the tests", "修复注册页面", "Исправить выход"];
  const next = [
    "Tests for login page.",
    "Add tests for the signup page",
    "修复登录页面。",
    "исправить ВХОД",
    ...fresh,
  ];
  const goodbye = async () => (await data(repo, "goodbye", { next })).suggestedTodos;
  const suggested = await goodbye();
  expect(texts(suggested)).toEqual(fresh);
  expect(JSON.stringify(await data(repo, "todo claim"))).toContain(own[0]);
  expect((await data(repo, "todo promote", { id: suggested[0].id })).source).toBe("manual");
  await text(repo, "todo dismiss", { id: suggested[1].id });
  await text(repo, "todo done", { id: suggested[2].id });
  expect(await goodbye()).toEqual([]);
  expect(texts(await data(repo, "todo list", { all: true })).sort()).toEqual([...own, ...fresh].sort());
});

test("a suggestion is closed once its check passes or its comment goes, and comes back with the failure", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const open = async () => {
    await text(repo, "goodbye");
    return texts(await data(repo, "todo list"));
  };
  await (await work(repo)).write("a.py", "# FIXME: halves\n").bash("pytest", "1 failed", 1).end();
  expect(await open()).toHaveLength(2);
  await (await work(repo)).bash("ruff check").end();
  expect(await open()).toHaveLength(2);
  await (await work(repo)).write("a.py", "").bash("pytest", "1 passed").end();
  expect(texts(await data(repo, "todo list"))).toEqual(["halves (FIXME in a.py)"]);
  expect(await open()).toEqual([]);
  await (await work(repo)).write("a.py", "# FIXME: halves\n").bash("pytest", "1 failed", 1).end();
  expect(await open()).toEqual(["Fix the failing `pytest`", "halves (FIXME in a.py)"]);
});

test("what another branch merely has is neither added nor resolved", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", { "a.js": "// TODO: on main\n", "b.js": "" });
  repo.git("switch", "-c", "old");
  repo
    .with({ GIT_COMMITTER_DATE: "2020-01-01T00:00:00Z" })
    .commit("Long ago", { "a.js": "// TODO: on old\n" });
  repo.git("switch", "main");
  await initProject(repo);
  repo.git("switch", "old");
  repo.write("b.js", "// TODO: new today\n");
  expect((await data(repo, "goodbye")).sourceTodos).toMatchObject({
    added: [{ text: "new today" }],
    resolved: [],
  });
});

test("the message tops the brief until later work or a later message takes its place", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await (await work(repo)).end();
  await text(repo, "goodbye", { message: "First word" });
  await text(repo, "goodbye", { message: "Second word" });
  await text(repo, "goodbye");
  await new Conversation(repo).user("What does the cart do, in short?").reply("It adds up.").end();
  expect(firstLine(await briefIn(repo))).toBe("Goodbye message, just now: “Second word”");
  expect(await briefIn(repo)).not.toContain("First word");
  repo.git("switch", "-c", "next");
  expect(firstLine(await briefIn(repo))).toBe("Goodbye message from branch main, just now: “Second word”");
  repo.git("worktree", "add", "-b", "spike", box.at("other").path);
  expect(await briefIn(box.at("other"))).not.toContain("Second word");
  await (await work(repo, { goal: "Round the tax as well.", file: "src/tax.js" })).end();
  expect(await briefIn(repo)).not.toContain("Second word");
});

test("one conversation's goodbye leaves another open one as it was", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const [leaving, staying] = [
    await work(repo),
    await work(repo, { goal: "Write the refund policy.", file: "REFUNDS.md" }),
  ];
  await staying
    .write("refund.js", "// TODO: partial refunds\n")
    .shell('git add refund.js && git commit -m "Add refunds"')
    .bash("npm run lint", "1 error", 1)
    .hook("Stop");
  const { id } = await data(repo, "todo add", { text: "Refunds" });
  await text(repo, "todo claim", { id });
  const before = await staying.start("compact");
  await staying.hook("Stop");

  const record = await data(inside(repo, leaving), "goodbye", { message: "Rounding is done" });
  await leaving.end();
  expect(record).toMatchObject({
    happened: { conversations: [{ goal: GOAL }], files: ["src/cart.js"], commits: [] },
    sourceTodos: { added: [] },
    suggestedTodos: [],
  });
  expect(await staying.start("compact")).toBe(before);
  expect((await data(repo, "status")).otherSessions).toMatchObject([{ id: staying.id }]);
  expect(await data(repo, "todo list")).toMatchObject([{ id, status: "in_progress" }]);

  staying.user("Thirty days, not fourteen.").write("REFUNDS.md", "Thirty days.\n");
  expect(await data(inside(repo, staying), "goodbye", { message: "Refunds are done" })).toMatchObject({
    happened: {
      conversations: [{ goal: "Write the refund policy." }],
      files: ["refund.js", "REFUNDS.md"],
      commits: [{ subject: "Add refunds" }],
    },
    sourceTodos: { added: [{ text: "partial refunds" }] },
  });
  expect(await briefIn(repo)).toMatch(/Refunds are done.*Rounding is done.*Thirty days, not fourteen/s);
});

test("nothing is committed or pushed unless asked, and then the instruction file alone", async () => {
  using box = new Sandbox();
  const repo = box.repo();
  const remote = withRemote(box, repo);
  await text(repo, "init", { install: false });
  repo.commit("Unpushed");
  await text(repo, "sync", { remove: true });
  repo.commit("Without the block");
  repo.write("staged.js", "1");
  repo.git("add", "staged.js");
  const state = () => [
    repo.git("rev-parse", "HEAD"),
    remote.git("rev-parse", "main"),
    repo.git("status", "--porcelain"),
  ];
  const before = state();
  expect((await data(repo, "goodbye")).unfinished).toContain("2 commits not pushed");
  expect(state()).toEqual(before);

  await text(repo, "goodbye", { commit: true });
  expect(repo.git("show", "--name-only", "--format=")).toBe("AGENTS.md");
  expect(state().slice(1)).toEqual([before[1], "A  staged.js"]);
  expect(await text(repo, "goodbye", { commit: true, push: true })).toMatch(/no changes to commit\.\nPushed/);
  expect(state()).toEqual([state()[0], state()[0], "A  staged.js"]);
  expect(await data(repo, "activity", { type: "push" })).toHaveLength(2);
});

test("a commit that a hook refuses leaves the index as it was, pushes nothing, and still saves the record", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const remote = withRemote(box, repo);
  const pushed = remote.git("rev-parse", "main");
  repo.commit("Unpushed");
  chmodSync(repo.write(".git/hooks/pre-commit", "#!/bin/sh\necho 'lint says no' >&2\nexit 1\n"), 0o755);
  expect(await run(repo, "goodbye", { message: "Kept", commit: true, push: true })).toMatchObject({
    failed: true,
    warnings: [expect.stringContaining("lint says no")],
  });
  expect([repo.git("status", "--porcelain"), remote.git("rev-parse", "main")]).toEqual([
    "?? AGENTS.md",
    pushed,
  ]);
  expect((await data(repo, "sessions", { id: "last" })).message).toBe("Kept");
});

test("what was pulled is not this stretch's work, and what was rebased and pushed is", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  box.git("clone", withRemote(box, repo).path, "teammate");
  const other = box.at("teammate").with({ GIT_AUTHOR_NAME: "Teammate" });
  other.commit("wip", { "theirs.js": "// TODO: theirs\n" });
  other.git("push");
  repo.git("switch", "-c", "fix", "origin/main");
  repo.commit("wip", { "mine.js": "// TODO: mine\n" });
  await text(repo, "git pull", { rebase: true });
  expect(await data(repo, "goodbye", { push: true })).toMatchObject({
    happened: { commits: [{ sha: repo.git("rev-parse", "HEAD") }] },
    sourceTodos: { added: [{ text: "mine" }] },
    unfinished: [],
  });
});

test("work in a resumed conversation retires the message, and so does an empty one", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const session = await (await work(repo)).end();
  await text(repo, "goodbye", { message: "The tax is not begun" });
  expect(await session.start("resume")).toContain("The tax is not begun");
  await session.user("Do the tax now, please.").write("src/tax.js", "1").end();
  expect(await briefIn(repo)).not.toContain("not begun");
  for (const message of ["Never mind", ""]) await text(repo, "goodbye", { message });
  expect(await briefIn(repo)).not.toContain("Goodbye message");
});

test("a goodbye in a terminal tells of work on another branch, and leaves out a conversation that ran beside it", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  repo.git("switch", "-c", "fix");
  const ended = (await work(repo))
    .shell('git commit -am "Round it"')
    .bash("npm test", "FAIL", 1)
    .shell("git switch main");
  const open = (await work(repo, { goal: "Write the refund policy.", file: "REFUNDS.md" })).bash(
    "npm run lint",
    "1 error",
    1,
  );
  await ended.user("And note it in the changelog.").write("CHANGELOG.md", "Rounded").end();
  expect(await data(repo, "goodbye")).toMatchObject({
    happened: {
      files: ["CHANGELOG.md"],
      otherBranches: [{ branch: "fix", commits: ["Round it"], files: ["src/cart.js"] }],
    },
    unfinished: [
      "Failing on branch fix when last run: `npm test`",
      expect.stringMatching(/^Still open.*refund policy/),
      expect.any(String),
    ],
    suggestedTodos: [],
  });
  await open.end();
  expect((await data(repo, "goodbye")).happened.files).toEqual(["REFUNDS.md"]);
});

test("a new TODO counts in a folder that has taken a file's place", async () => {
  using box = new Sandbox();
  const repo = await initProject(box.repo("shop", { tax: "1\n" }));
  repo.git("switch", "-c", "tax");
  rmSync(repo.at("tax").path);
  repo.write("tax/index.js", "// TODO: round\n");
  expect((await data(repo, "goodbye")).sourceTodos.added).toMatchObject([{ path: "tax/index.js" }]);
});

test("a project without a remote is known by its first commit, also after that was amended", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await text(repo, "goodbye");
  repo.git("reset", "--soft", repo.git("rev-list", "--max-parents=0", "HEAD"));
  repo.git("commit", "--amend", "-m", "Begin");
  await text(repo, "goodbye");
  using opened = openProject(requireLocation(repo.path), { env: repo.env });
  expect(snapshotFolderOf(opened).firstCommit).toBe(repo.git("rev-parse", "HEAD"));
});

test("a goodbye succeeds, with a warning, if the folder of snapshots cannot be read", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await text(repo, "goodbye");
  const [about] = globSync(`${box.home.path}/.local/**/snapshots/*/about.txt`);
  rmSync(about);
  mkdirSync(about);
  expect(await run(repo, "goodbye", { message: "Kept" })).toMatchObject({
    failed: false,
    warnings: [expect.stringContaining("No snapshot was taken")],
  });
});
