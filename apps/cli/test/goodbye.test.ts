import { chmodSync } from "node:fs";
import { ClaudeSession, type Folder, GOAL, Sandbox, withRemote } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { briefIn, json, project, work } from "./helpers.ts";

const texts = (items: { text: string }[]) => items.map(({ text }) => text);
const inside = (folder: Folder, session: ClaudeSession) =>
  folder.with({ CLAUDE_CODE_SESSION_ID: session.id });
const firstLine = (brief: string) => brief.split("\n")[2];

test("the record says what happened, what is unfinished and what comes next, and the next one starts where it ended", () => {
  using box = new Sandbox();
  const repo = box.repo("shop", { "a.js": "// TODO: stays\n// HACK: goes\n", "b.js": "// XXX: moves\n" });
  repo.lorepin("init", "--no-install", "--no-instructions");
  repo.lorepin("todo", "done", json(repo, "todo", "add", "Write the test").id);
  repo.lorepin("log", "deploy", "To staging");
  work(repo)
    .shell('git add -A && git commit -m "Round the total"')
    .write("a.js", "\n\n// TODO: stays\n// XXX: moves\n// FIXME: halves go down\n")
    .write("b.js", "")
    .tool("TodoWrite", { todos: [{ content: "Round tax too", status: "pending" }] }, { content: "ok" })
    .bash("npm test", "FAIL cart.test.js", 1)
    .reply("One test still fails.")
    .end();

  const record = json(repo, "goodbye", "Look at halves first");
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
    texts(json(repo, "todo", "list", "--source", "suggested")),
  ]).toEqual([steps, steps, steps]);
  expect(json(repo, "todo", "list", "--status", "done")).toHaveLength(1);

  expect(json(repo, "goodbye")).toMatchObject({
    happened: { conversations: [], commits: [], finishedTodos: [] },
    sourceTodos: { added: [], resolved: [] },
    unfinished: record.unfinished,
    suggestedTodos: [],
  });
  expect(json(repo, "sessions").map(({ message }) => message)).toEqual([null, "Look at halves first"]);
  expect(repo.lorepin("sessions", record.id.slice(0, 6))).toMatch(
    /Message +Look at halves.*Committed \w{7} Round the total.*Resolved a.js:2 HACK: goes/s,
  );
});

test("suggestions repeat no todo, and no todo is ever merged or deleted", () => {
  using box = new Sandbox();
  const repo = project(box);
  const own = [
    "tests for the login page",
    "tests for the signup page",
    "修复登录页面",
    "Исправить вход",
    "إصلاح الدخول",
    "ログイン画面を直す",
  ];
  for (const text of own) repo.lorepin("todo", "add", text);
  const fresh = ["tests for the cart page", "login page for the tests", "修复注册页面", "Исправить выход"];
  const next = [
    "Tests for login page.",
    "Add tests for the signup page",
    "修复登录页面。",
    "исправить ВХОД",
    ...fresh,
  ];
  const goodbye = () => json(repo, "goodbye", ...next.flatMap((step) => ["--next", step])).suggestedTodos;
  const suggested = goodbye();
  expect(texts(suggested)).toEqual(fresh);
  expect(repo.cli("todo", "claim", "--json").stdout).toContain(own[0]);
  expect(json(repo, "todo", "promote", suggested[0].id).source).toBe("manual");
  repo.lorepin("todo", "dismiss", suggested[1].id);
  repo.lorepin("todo", "done", suggested[2].id);
  expect(goodbye()).toEqual([]);
  expect(texts(json(repo, "todo", "list", "--all")).sort()).toEqual([...own, ...fresh].sort());
});

test("a suggestion is closed once its check passes or its comment goes, and comes back with the failure", () => {
  using box = new Sandbox();
  const repo = project(box);
  const open = () => {
    repo.lorepin("goodbye");
    return texts(json(repo, "todo"));
  };
  work(repo).write("a.py", "# FIXME: halves\n").bash("pytest", "1 failed", 1).end();
  expect(open()).toHaveLength(2);
  work(repo).bash("ruff check").end();
  expect(open()).toHaveLength(2);
  work(repo).write("a.py", "").bash("pytest", "1 passed").end();
  expect(texts(json(repo, "todo"))).toEqual(["halves (FIXME in a.py)"]);
  expect(open()).toEqual([]);
  work(repo).write("a.py", "# FIXME: halves\n").bash("pytest", "1 failed", 1).end();
  expect(open()).toEqual(["Fix the failing `pytest`", "halves (FIXME in a.py)"]);
});

test("what another branch merely has is neither added nor resolved", () => {
  using box = new Sandbox();
  const repo = box.repo("shop", { "a.js": "// TODO: on main\n", "b.js": "" });
  repo.git("switch", "-c", "old");
  repo
    .with({ GIT_COMMITTER_DATE: "2020-01-01T00:00:00Z" })
    .commit("Long ago", { "a.js": "// TODO: on old\n" });
  repo.git("switch", "main");
  repo.lorepin("init", "--no-install", "--no-instructions");
  repo.git("switch", "old");
  repo.write("b.js", "// TODO: new today\n");
  expect(json(repo, "goodbye").sourceTodos).toMatchObject({ added: [{ text: "new today" }], resolved: [] });
});

test("the message tops the brief until later work or a later message takes its place", () => {
  using box = new Sandbox();
  const repo = project(box);
  work(repo).end();
  repo.lorepin("goodbye", "First word");
  repo.lorepin("goodbye", "Second word");
  repo.lorepin("goodbye");
  new ClaudeSession(repo).user("What does the cart do, in short?").reply("It adds up.").end();
  expect(firstLine(briefIn(repo))).toBe("Goodbye message, just now: “Second word”");
  expect(briefIn(repo)).not.toContain("First word");
  repo.git("switch", "-c", "next");
  expect(firstLine(briefIn(repo))).toBe("Goodbye message from branch main, just now: “Second word”");
  repo.git("worktree", "add", "-b", "spike", box.at("other").path);
  expect(briefIn(box.at("other"))).not.toContain("Second word");
  work(repo, { goal: "Round the tax as well.", file: "src/tax.js" }).end();
  expect(briefIn(repo)).not.toContain("Second word");
});

test("one conversation's goodbye leaves another open one as it was", () => {
  using box = new Sandbox();
  const repo = project(box);
  const [leaving, staying] = [
    work(repo),
    work(repo, { goal: "Write the refund policy.", file: "REFUNDS.md" }),
  ];
  staying
    .write("refund.js", "// TODO: partial refunds\n")
    .shell('git add refund.js && git commit -m "Add refunds"')
    .bash("npm run lint", "1 error", 1)
    .hook("Stop");
  const { id } = json(repo, "todo", "add", "Refunds");
  repo.lorepin("todo", "claim", id);
  const before = staying.start("compact");
  staying.hook("Stop");

  const record = json(inside(repo, leaving), "goodbye", "Rounding is done");
  leaving.end();
  expect(record).toMatchObject({
    happened: { conversations: [{ goal: GOAL }], files: ["src/cart.js"], commits: [] },
    sourceTodos: { added: [] },
    suggestedTodos: [],
  });
  expect(staying.start("compact")).toBe(before);
  expect(json(repo, "status").otherSessions).toMatchObject([{ id: staying.id }]);
  expect(json(repo, "todo")).toMatchObject([{ id, status: "in_progress" }]);

  staying.user("Thirty days, not fourteen.").write("REFUNDS.md", "Thirty days.\n");
  expect(json(inside(repo, staying), "goodbye", "Refunds are done")).toMatchObject({
    happened: {
      conversations: [{ goal: "Write the refund policy." }],
      files: ["refund.js", "REFUNDS.md"],
      commits: [{ subject: "Add refunds" }],
    },
    sourceTodos: { added: [{ text: "partial refunds" }] },
  });
  expect(briefIn(repo)).toMatch(/Refunds are done.*Rounding is done.*Thirty days, not fourteen/s);
});

test("nothing is committed or pushed unless asked, and then the instruction file alone", () => {
  using box = new Sandbox();
  const repo = box.repo();
  const remote = withRemote(box, repo);
  repo.lorepin("init", "--no-install");
  repo.commit("Unpushed");
  repo.lorepin("sync", "--remove");
  repo.commit("Without the block");
  repo.write("staged.js", "1");
  repo.git("add", "staged.js");
  const state = () => [
    repo.git("rev-parse", "HEAD"),
    remote.git("rev-parse", "main"),
    repo.git("status", "--porcelain"),
  ];
  const before = state();
  expect(json(repo, "goodbye").unfinished).toContain("2 commits not pushed");
  expect(state()).toEqual(before);

  repo.lorepin("goodbye", "--commit");
  expect(repo.git("show", "--name-only", "--format=")).toBe("CLAUDE.md");
  expect(state().slice(1)).toEqual([before[1], "A  staged.js"]);
  expect(repo.lorepin("goodbye", "--commit", "--push")).toMatch(/no changes to commit\.\nPushed/);
  expect(state()).toEqual([state()[0], state()[0], "A  staged.js"]);
  expect(json(repo, "activity", "--type", "push")).toHaveLength(2);
});

test("a commit that a hook refuses leaves the index as it was, pushes nothing, and still saves the record", () => {
  using box = new Sandbox();
  const repo = project(box);
  const remote = withRemote(box, repo);
  const pushed = remote.git("rev-parse", "main");
  repo.commit("Unpushed");
  chmodSync(repo.write(".git/hooks/pre-commit", "#!/bin/sh\necho 'lint says no' >&2\nexit 1\n"), 0o755);
  expect(repo.cli("goodbye", "Kept", "--commit", "--push")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("lint says no"),
  });
  expect([repo.git("status", "--porcelain"), remote.git("rev-parse", "main")]).toEqual([
    "?? CLAUDE.md",
    pushed,
  ]);
  expect(json(repo, "sessions", "last").message).toBe("Kept");
});

test("what was pulled is not this stretch's work, and what was rebased and pushed is", () => {
  using box = new Sandbox();
  const repo = project(box);
  box.git("clone", withRemote(box, repo).path, "teammate");
  const other = box.at("teammate").with({ GIT_AUTHOR_NAME: "Teammate" });
  other.commit("wip", { "theirs.js": "// TODO: theirs\n" });
  other.git("push");
  repo.git("switch", "-c", "fix", "origin/main");
  repo.commit("wip", { "mine.js": "// TODO: mine\n" });
  repo.lorepin("git", "pull", "--rebase");
  expect(json(repo, "goodbye", "--push")).toMatchObject({
    happened: { commits: [{ sha: repo.git("rev-parse", "HEAD") }] },
    sourceTodos: { added: [{ text: "mine" }] },
    unfinished: [],
  });
});

test("work in a resumed conversation retires the message, and so does an empty one", () => {
  using box = new Sandbox();
  const repo = project(box);
  const session = work(repo).end();
  repo.lorepin("goodbye", "The tax is not begun");
  expect(session.start("resume")).toContain("The tax is not begun");
  session.user("Do the tax now, please.").write("src/tax.js", "1").end();
  expect(briefIn(repo)).not.toContain("not begun");
  for (const message of ["Never mind", ""]) repo.lorepin("goodbye", message);
  expect(briefIn(repo)).not.toContain("Goodbye message");
});

test("a goodbye in a terminal tells of work on another branch, and leaves out a conversation that ran beside it", () => {
  using box = new Sandbox();
  const repo = project(box);
  repo.git("switch", "-c", "fix");
  const ended = work(repo)
    .shell('git commit -am "Round it"')
    .bash("npm test", "FAIL", 1)
    .shell("git switch main");
  const open = work(repo, { goal: "Write the refund policy.", file: "REFUNDS.md" }).bash(
    "npm run lint",
    "1 error",
    1,
  );
  ended.user("And note it in the changelog.").write("CHANGELOG.md", "Rounded").end();
  expect(json(repo, "goodbye")).toMatchObject({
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
  open.end();
  expect(json(repo, "goodbye").happened.files).toEqual(["REFUNDS.md"]);
});
