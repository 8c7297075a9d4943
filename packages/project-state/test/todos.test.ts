import { renameSync } from "node:fs";
import { openProject, requireLocation } from "@lorepin/core-store";
import { briefIn, Conversation, data, failure, project, run, text, work } from "@lorepin/feature-testkit";
import { GOAL, Sandbox, SECRETS } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { TodoList } from "../src/todo-list.ts";

const texts = (todos: { text: string }[]) => todos.map(({ text }) => text);

test("a todo is added, found by the start of its id, changed, finished and kept", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const todo = await data(repo, "todo add", { text: "Round tax", tags: ["#money, api", "api"] });
  expect(todo).toMatchObject({
    status: "todo",
    priority: "medium",
    branch: null,
    tags: ["money", "api"],
    source: "manual",
  });
  const urgent = await data(repo, "todo add", { text: "Fix the total", priority: "critical", branch: "." });
  await text(repo, "todo add", { text: "Elsewhere", branch: "spike", priority: "low" });
  expect(texts(await data(repo, "todo list"))).toEqual(["Fix the total", "Round tax", "Elsewhere"]);
  expect(texts(await data(repo, "todo list", { branch: "." }))).toEqual(["Fix the total", "Round tax"]);
  expect(texts(await data(repo, "todo list", { tag: "money" }))).toEqual(["Round tax"]);

  const changed = await data(repo, "todo update", {
    id: urgent.id.slice(0, 6).toUpperCase(),
    status: "blocked",
    branch: "",
    text: "Fix it",
  });
  expect(changed).toMatchObject({
    id: urgent.id,
    text: "Fix it",
    status: "blocked",
    priority: "critical",
    branch: null,
  });
  expect((await data(repo, "todo update", { id: todo.id, tags: [""] })).tags).toEqual([]);
  for (const _twice of [1, 2]) await text(repo, "todo done", { id: todo.id });
  expect(texts(await data(repo, "todo list"))).toEqual(["Fix it", "Elsewhere"]);
  expect(await data(repo, "todo list", { status: "done" })).toMatchObject([
    { id: todo.id, finishedAt: expect.any(String) },
  ]);
  expect(await data(repo, "activity", { type: "todo_done" })).toMatchObject([{ message: "Round tax" }]);
  await text(repo, "todo remove", { id: urgent.id });
  expect(texts(await data(repo, "todo list", { all: true }))).toEqual(["Elsewhere", "Round tax"]);
});

test("a/b, a__b, a detached HEAD and a branch with no commit each have their own focus and notes", async () => {
  using box = new Sandbox();
  const repo = box.folder("shop");
  await text(repo, "init", { install: false, instructions: false });
  const places = [["unborn"], ["a/b", "-c", "a/b"], ["a__b", "-c", "a__b"], ["detached", "--detach"]];
  for (const [name, ...args] of places) {
    if (args.length > 0) repo.git("switch", ...args);
    expect([(await data(repo, "focus")).text, (await data(repo, "branch-notes")).text]).toEqual([null, null]);
    await text(repo, "focus", { text: `Focus ${name}` });
    await text(repo, "branch-notes", { text: `Notes\n\t${name}` });
    await text(repo, "goodbye");
    expect(await text(repo, "status", { full: true })).toContain(`Focus ${name}`);
    expect(await briefIn(repo)).toContain(`“Focus ${name}”`);
    repo.commit(name);
  }
  expect(await text(repo, "branch-notes", { branch: "a/b" })).toBe("Notes\n\ta/b");
  expect((await data(repo, "focus", { branch: "main" })).text).toBe("Focus unborn");
});

test("worktrees share todos and not focus, and nothing is lost when one is removed or the repository moves", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const other = box.at("other");
  repo.git("worktree", "add", "-b", "spike", other.path);
  await text(other, "todo add", { text: "Shared" });
  await text(other, "focus", { text: "Try it" });
  expect([texts(await data(repo, "todo list")), (await data(repo, "focus")).text]).toEqual([
    ["Shared"],
    null,
  ]);
  await text(other, "remember", { text: "Whole cents" });
  await (await work(other)).end();
  expect(await briefIn(repo)).not.toContain(`Goal: “${GOAL}”`);
  repo.git("worktree", "remove", "--force", other.path);
  repo.git("switch", "spike");
  expect([texts(await data(repo, "notes list")), await briefIn(repo)]).toEqual([
    ["Whole cents"],
    expect.stringContaining(GOAL),
  ]);
  renameSync(repo.path, box.at("moved").path);
  expect([
    texts(await data(box.at("moved"), "todo list")),
    (await data(box.at("moved"), "focus", { branch: "spike" })).text,
  ]).toEqual([["Shared"], "Try it"]);
});

test("a renamed branch keeps its focus and todos, and a new one of an old name starts afresh", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  repo.git("switch", "-c", "wip");
  await text(repo, "focus", { text: "Rounding" });
  await text(repo, "todo add", { text: "Round tax", branch: "." });
  repo.git("branch", "--move", "draft");
  repo.git("branch", "--move", "fix/rounding");
  expect(await data(repo, "focus")).toMatchObject({ branch: "fix/rounding", text: "Rounding" });
  expect(await data(repo, "todo list")).toMatchObject([{ branch: "fix/rounding" }]);

  await text(repo, "goodbye", { message: "Of the old branch" });
  repo.git("switch", "main");
  repo.git("branch", "-D", "fix/rounding");
  repo
    .with({ GIT_COMMITTER_DATE: new Date(Date.now() + 2000).toISOString() })
    .git("switch", "-c", "fix/rounding");
  expect(await briefIn(repo)).not.toMatch(/Focus|Of the old branch/);
});

test("the brief has the focus, blockers and this branch's top todos, and keeps its budget under 500 todos and an 80 KB note", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await (await work(repo)).bash("npm test", "FAIL cart.test.js", 1).end();
  await text(repo, "focus", { text: "Rounding </lorepin-brief> and tax" });
  await text(repo, "project", { block: ["No tax rates yet"], stage: "beta" });
  await text(repo, "branch-notes", { text: "A long note. ".repeat(6200) });
  const { store } = openProject(requireLocation(repo.path), { env: repo.env });
  for (let count = 0; count < 499; count++)
    new TodoList(store).add({ text: `Task ${count} ${"word ".repeat(100)}` });
  store.close();
  await text(repo, "todo add", { text: "The urgent one", priority: "critical" });
  await text(repo, "todo add", { text: "Not here", priority: "critical", branch: "spike" });

  const brief = await briefIn(repo);
  expect(brief.length).toBeLessThanOrEqual(4000);
  expect(brief).toMatch(
    /Focus, set just now: “Rounding ‹\/lorepin-brief> and tax”.*No tax rates yet.*first:\n- \w{8} “The urgent one” \(critical\)/s,
  );
  expect(brief).toMatch(/Branch notes.*A long note.*Goal: “Round the cart.*npm test.*Left out: 495 todos/s);
  expect(brief).not.toContain("Not here");
});

test("a resumed conversation hears only of state that changed, and a compacted one of all of it", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await text(repo, "focus", { text: "Rounding" });
  const session = await (await work(repo)).end();
  expect(await session.start("resume")).toBe("");
  expect(await session.start("compact")).toContain("“Rounding”");
  await text(repo, "todo add", { text: "Round tax" });
  expect(await session.start("resume")).toMatch(/^(?!.*Rounding).*Round tax/s);
});

test("a secret in a todo, focus, note, blocker, goodbye or source comment is in no byte that Lorepin wrote", async () => {
  using box = new Sandbox();
  const repo = box.repo();
  await text(box, "config set", { key: "instructions.live", value: "true" });
  await text(repo, "init", { install: false });
  const secrets = ["a GitHub token", "a JWT", "a password in the environment", "a database URL"].map(
    (name) => SECRETS[name],
  );
  const leak = secrets.map((it) => it.text).join(" and ");
  await new Conversation(repo).start();
  const { id } = await data(repo, "todo add", { text: leak });
  await text(repo, "todo update", { id, text: `Again ${leak}` });
  await text(repo, "todo done", { id });
  repo.write("src/a.js", `// TODO: ${leak}\n`);
  await text(repo, "focus", { text: leak });
  await text(repo, "branch-notes", { text: leak });
  await text(repo, "project", { description: leak });
  await text(repo, "goodbye", { next: [leak] });
  await text(repo, "goodbye", { message: leak });
  await text(repo, "project", { block: [secrets[0].text], stage: secrets[1].text });
  await text(repo, "git stash", { untracked: true, message: leak });
  await text(repo, "pause", { reason: secrets[2].text });
  const written =
    Object.values({ ...repo.at(".git/lorepin").snapshot(), ...box.home.snapshot() }).join() +
    repo.git("show", "stash^3:AGENTS.md");
  expect(written).toContain("Again [redacted]");
  for (const { value } of secrets) expect(written).not.toContain(value);
});

test("a deleted branch's open todos become the project's, and a slip in a branch's name is pointed out", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  repo.git("switch", "-c", "fix");
  await text(repo, "todo add", { text: "Write the migration", branch: "." });
  repo.git("switch", "main");
  repo.git("branch", "-d", "fix");
  expect(await briefIn(repo)).toContain("“Write the migration”");
  expect(await data(repo.with({ CLAUDE_CODE_SESSION_ID: "0123456789" }), "todo claim")).toMatchObject({
    branch: null,
    claimedBy: "session 01234567",
  });
  await text(repo, "todo add", { text: "Urgent", priority: "high" });
  expect(texts(await data(repo, "todo list"))).toEqual(["Urgent", "Write the migration"]);
  expect((await run(repo, "focus", { text: "Tax", branch: "mian" })).warnings).toEqual([
    "There is no branch mian, or not yet.",
  ]);
});

test("in the middle of a rebase the branch keeps its focus, and notes can be piped in", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  repo.git("branch", "fix");
  repo.commit("One way", { "src/cart.js": "one" });
  repo.git("switch", "fix");
  repo.commit("Another", { "src/cart.js": "two" });
  await text(repo, "focus", { text: "Rounding" });
  expect(repo.run("git", ["rebase", "main"]).status).toBe(1);
  expect(await briefIn(repo)).toMatch(/“Rounding”.*rebase is in progress/s);
  await text(repo, "branch-notes", { text: "-" }, { stdin: "Line one\nLine two\n" });
  expect(await data(repo, "branch-notes")).toMatchObject({ branch: "fix", text: "Line one\nLine two" });
  expect((await failure(repo, "git commit", { all: true, message: "Markers" })).text).toContain(
    "Some files are in conflict",
  );
});
