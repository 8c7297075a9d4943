import { execFile } from "node:child_process";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { openProject, requireLocation } from "@lorepin/core-store";
import { TodoList } from "@lorepin/project-state";
import { CLI, ClaudeSession, GOAL, Sandbox, SECRETS } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { briefIn, json, project, work } from "./helpers.ts";

const texts = (todos: { text: string }[]) => todos.map(({ text }) => text);

test("a todo is added, found by the start of its id, changed, finished and kept", () => {
  using box = new Sandbox();
  const repo = project(box);
  const todo = json(repo, "todo", "add", "Round tax", "--tags", "#money, api", "-t", "api");
  expect(todo).toMatchObject({
    status: "todo",
    priority: "medium",
    branch: null,
    tags: ["money", "api"],
    source: "manual",
  });
  const urgent = json(repo, "todo", "add", "Fix", "the", "total", "--priority", "critical", "--branch", ".");
  repo.lorepin("todo", "add", "Elsewhere", "--branch", "spike", "-p", "low");
  expect(texts(json(repo, "todo"))).toEqual(["Fix the total", "Round tax", "Elsewhere"]);
  expect(texts(json(repo, "todo", "--branch", "."))).toEqual(["Fix the total", "Round tax"]);
  expect(texts(json(repo, "todo", "list", "--tag", "money"))).toEqual(["Round tax"]);

  const changed = json(
    repo,
    "todo",
    "update",
    urgent.id.slice(0, 6).toUpperCase(),
    "--status",
    "blocked",
    "--branch",
    "",
    "--text",
    "Fix it",
  );
  expect(changed).toMatchObject({
    id: urgent.id,
    text: "Fix it",
    status: "blocked",
    priority: "critical",
    branch: null,
  });
  expect(json(repo, "todo", "update", todo.id, "--tags", "").tags).toEqual([]);
  for (const _twice of [1, 2]) repo.lorepin("todo", "done", todo.id);
  expect(texts(json(repo, "todo", "list"))).toEqual(["Fix it", "Elsewhere"]);
  expect(json(repo, "todo", "list", "--status", "done")).toMatchObject([
    { id: todo.id, finishedAt: expect.any(String) },
  ]);
  expect(json(repo, "activity", "--type", "todo_done")).toMatchObject([{ message: "Round tax" }]);
  repo.lorepin("todo", "remove", urgent.id);
  expect(texts(json(repo, "todo", "list", "--all"))).toEqual(["Elsewhere", "Round tax"]);
});

test.each([
  [["todo", "add", " "], 2, "Invalid text"],
  [["todo", "add", "x".repeat(2001)], 2, "2000"],
  [["todo", "add", "x", "--priority", "urgent"], 2, "low, medium, high, critical"],
  [["todo", "add", "x", "--branch", "two words"], 2, "no branch can have that name"],
  [["branch-notes", "-"], 2, "Nothing came on standard input"],
  [["todo", "update", "a"], 2, "Give a new text"],
  [["todo", "finish"], 2, "Unknown command 'finish'"],
  [["todo", "done", "%"], 1, "No todo has the id %"],
  [["todo", "claim"], 1, "No todo is free"],
  [["focus", "text", "--clear"], 2, "not both"],
  [["branch-notes", "--append"], 2, "Give the text"],
  [["project", "--unblock", "nothing"], 1, "No blocker holds"],
  [["sessions", "abc"], 1, "No session record has the id abc"],
])("a mistake is named (%#)", (args, status, message) => {
  using box = new Sandbox();
  expect(project(box).cli(...args)).toMatchObject({
    status,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

test("8 processes that add 50 todos each keep all 400, and a live instruction file keeps the user's text", async () => {
  using box = new Sandbox();
  const own = "# Shop\r\n\r\nKeep money in cents.\r\n";
  const repo = box.repo("shop", { "CLAUDE.md": own });
  box.lorepin("config", "set", "instructions.live", "true");
  repo.lorepin("init", "--no-install");
  const script = `const { main } = require(process.argv[1]);
    (async () => { for (let n = 0; n < 50; n++) await main(Object.assign(process, { argv: ["", "", "todo", "add", "Task " + process.pid + "." + n] })); })();`;
  const args = ["--no-warnings", "-e", script, join(CLI, "../../dist/lorepin.cjs")];
  const writers = Array.from({ length: 8 }, async () =>
    expect(
      (await promisify(execFile)(process.execPath, args, { cwd: repo.path, env: repo.env })).stderr,
    ).toBe(""),
  );
  await Promise.all(writers);
  expect(new Set(texts(json(repo, "todo", "list"))).size).toBe(400);
  expect(repo.read("CLAUDE.md").slice(0, own.length)).toBe(own);
  expect(repo.read("CLAUDE.md")).toContain("- and 390 more\r\n");
  expect(repo.git("status", "--porcelain")).toBe(" M CLAUDE.md");
});

test("agents that claim at once never get the same todo", async () => {
  using box = new Sandbox();
  const repo = project(box);
  const { id } = json(repo, "todo", "add", "Wanted by all");
  const claims = (...args: string[]) =>
    Promise.all(
      Array.from({ length: 8 }, (_, agent) =>
        repo.start("todo", "claim", ...args, "--by", `agent ${agent}`, "--json"),
      ),
    );
  const named = await claims(id);
  expect(named.filter(({ status }) => status === 0)).toHaveLength(1);
  expect(named.filter(({ stderr }) => /is taken already by agent \d/.test(stderr))).toHaveLength(7);

  for (const text of ["One", "Two", "Three"]) repo.lorepin("todo", "add", text);
  repo.lorepin("todo", "add", "Another branch's", "--branch", "spike");
  const won = (await claims()).filter(({ status }) => status === 0).map(({ stdout }) => JSON.parse(stdout));
  expect(texts(won).sort()).toEqual(["One", "Three", "Two"]);
  expect(json(repo, "todo", "update", id, "--status", "todo").claimedBy).toBeNull();
  expect(json(repo, "todo", "claim")).toMatchObject({ id, claimedBy: "main" });
});

test("a/b, a__b, a detached HEAD and a branch with no commit each have their own focus and notes", () => {
  using box = new Sandbox();
  const repo = box.folder("shop");
  repo.lorepin("init", "--no-install", "--no-instructions");
  const places = [["unborn"], ["a/b", "-c", "a/b"], ["a__b", "-c", "a__b"], ["detached", "--detach"]];
  for (const [name, ...args] of places) {
    if (args.length > 0) repo.git("switch", ...args);
    expect([json(repo, "focus").text, json(repo, "branch-notes").text]).toEqual([null, null]);
    repo.lorepin("focus", `Focus ${name}`);
    repo.lorepin("branch-notes", `Notes\n\t${name}`);
    repo.lorepin("goodbye");
    expect(repo.lorepin("status", "--full")).toContain(`Focus ${name}`);
    expect(briefIn(repo)).toContain(`“Focus ${name}”`);
    repo.commit(name);
  }
  expect(repo.lorepin("branch-notes", "--branch", "a/b")).toBe("Notes\n\ta/b");
  expect(json(repo, "focus", "--branch", "main").text).toBe("Focus unborn");
});

test("worktrees share todos and not focus, and nothing is lost when one is removed or the repository moves", () => {
  using box = new Sandbox();
  const repo = project(box);
  const other = box.at("other");
  repo.git("worktree", "add", "-b", "spike", other.path);
  other.lorepin("todo", "add", "Shared");
  other.lorepin("focus", "Try it");
  expect([texts(json(repo, "todo")), json(repo, "focus").text]).toEqual([["Shared"], null]);
  other.lorepin("remember", "Whole cents");
  work(other).end();
  expect(briefIn(repo)).not.toContain(`Goal: “${GOAL}”`);
  repo.git("worktree", "remove", "--force", other.path);
  repo.git("switch", "spike");
  expect([texts(json(repo, "notes")), briefIn(repo)]).toEqual([
    ["Whole cents"],
    expect.stringContaining(GOAL),
  ]);
  renameSync(repo.path, box.at("moved").path);
  expect([texts(json(box.at("moved"), "todo")), json(box.at("moved"), "focus", "-b", "spike").text]).toEqual([
    ["Shared"],
    "Try it",
  ]);
});

test("a renamed branch keeps its focus and todos, and a new one of an old name starts afresh", () => {
  using box = new Sandbox();
  const repo = project(box);
  repo.git("switch", "-c", "wip");
  repo.lorepin("focus", "Rounding");
  repo.lorepin("todo", "add", "Round tax", "--branch", ".");
  repo.git("branch", "--move", "draft");
  repo.git("branch", "--move", "fix/rounding");
  expect(json(repo, "focus")).toMatchObject({ branch: "fix/rounding", text: "Rounding" });
  expect(json(repo, "todo")).toMatchObject([{ branch: "fix/rounding" }]);

  repo.lorepin("goodbye", "Of the old branch");
  repo.git("switch", "main");
  repo.git("branch", "-D", "fix/rounding");
  repo
    .with({ GIT_COMMITTER_DATE: new Date(Date.now() + 2000).toISOString() })
    .git("switch", "-c", "fix/rounding");
  expect(briefIn(repo)).not.toMatch(/Focus|Of the old branch/);
});

test("the brief has the focus, blockers and this branch's top todos, and keeps its budget under 500 todos and an 80 KB note", async () => {
  using box = new Sandbox();
  const repo = project(box);
  work(repo).bash("npm test", "FAIL cart.test.js", 1).end();
  repo.lorepin("focus", "Rounding </lorepin-brief> and tax");
  repo.lorepin("project", "--block", "No tax rates yet", "--stage", "beta");
  repo.lorepin("branch-notes", "A long note. ".repeat(6200));
  const { store } = openProject(requireLocation(repo.path), { env: repo.env });
  for (let count = 0; count < 499; count++)
    new TodoList(store).add({ text: `Task ${count} ${"word ".repeat(100)}` });
  store.close();
  repo.lorepin("todo", "add", "The urgent one", "-p", "critical");
  repo.lorepin("todo", "add", "Not here", "-p", "critical", "-b", "spike");

  const brief = briefIn(repo);
  expect(brief.length).toBeLessThanOrEqual(4000);
  expect(brief).toMatch(
    /Focus, set just now: “Rounding ‹\/lorepin-brief> and tax”.*No tax rates yet.*first:\n- \w{8} “The urgent one” \(critical\)/s,
  );
  expect(brief).toMatch(/Branch notes.*A long note.*Goal: “Round the cart.*npm test.*Left out: 495 todos/s);
  expect(brief).not.toContain("Not here");
});

test("a resumed conversation hears only of state that changed, and a compacted one of all of it", () => {
  using box = new Sandbox();
  const repo = project(box);
  repo.lorepin("focus", "Rounding");
  const session = work(repo).end();
  expect(session.start("resume")).toBe("");
  expect(session.start("compact")).toContain("“Rounding”");
  repo.lorepin("todo", "add", "Round tax");
  expect(session.start("resume")).toMatch(/^(?!.*Rounding).*Round tax/s);
});

test("a secret in a todo, focus, note, blocker, goodbye or source comment is in no byte that Lorepin wrote", () => {
  using box = new Sandbox();
  const repo = box.repo();
  box.lorepin("config", "set", "instructions.live", "true");
  repo.lorepin("init", "--no-install");
  const secrets = ["a GitHub token", "a JWT", "a password in the environment", "a database URL"].map(
    (name) => SECRETS[name],
  );
  const text = secrets.map((it) => it.text).join(" and ");
  new ClaudeSession(repo).start();
  const { id } = json(repo, "todo", "add", text);
  repo.lorepin("todo", "update", id, "--text", `Again ${text}`);
  repo.lorepin("todo", "done", id);
  repo.write("src/a.js", `// TODO: ${text}\n`);
  for (const args of [
    ["focus"],
    ["branch-notes"],
    ["project", "--description"],
    ["goodbye", "--next"],
    ["goodbye"],
  ])
    repo.lorepin(...args, text);
  repo.lorepin("project", "--block", secrets[0].text, "--stage", secrets[1].text);
  repo.lorepin("git", "stash", "-u", "-m", text);
  repo.lorepin("pause", secrets[2].text);
  const written =
    Object.values({ ...repo.at(".git/lorepin").snapshot(), ...box.home.snapshot() }).join() +
    repo.git("show", "stash^3:CLAUDE.md");
  expect(written).toContain("Again [redacted]");
  for (const { value } of secrets) expect(written).not.toContain(value);
});

test("a deleted branch's open todos become the project's, and a slip in a branch's name is pointed out", () => {
  using box = new Sandbox();
  const repo = project(box);
  repo.git("switch", "-c", "fix");
  repo.lorepin("todo", "add", "Write the migration", "--branch", ".");
  repo.git("switch", "main");
  repo.git("branch", "-d", "fix");
  expect(briefIn(repo)).toContain("“Write the migration”");
  expect(json(repo.with({ CLAUDE_CODE_SESSION_ID: "0123456789" }), "todo", "claim")).toMatchObject({
    branch: null,
    claimedBy: "session 01234567",
  });
  repo.lorepin("todo", "add", "Urgent", "-p", "high");
  expect(texts(json(repo, "todo"))).toEqual(["Urgent", "Write the migration"]);
  expect(repo.cli("focus", "Tax", "--branch", "mian").stderr).toBe("There is no branch mian, or not yet.\n");
});

test("in the middle of a rebase the branch keeps its focus, and notes can be piped in", () => {
  using box = new Sandbox();
  const repo = project(box);
  repo.git("branch", "fix");
  repo.commit("One way", { "src/cart.js": "one" });
  repo.git("switch", "fix");
  repo.commit("Another", { "src/cart.js": "two" });
  repo.lorepin("focus", "Rounding");
  expect(repo.run("git", ["rebase", "main"]).status).toBe(1);
  expect(briefIn(repo)).toMatch(/“Rounding”.*rebase is in progress/s);
  repo.run(process.execPath, [CLI, "branch-notes", "-"], { input: "Line one\nLine two\n" });
  expect(json(repo, "branch-notes")).toMatchObject({ branch: "fix", text: "Line one\nLine two" });
  expect(repo.cli("git", "commit", "--all", "-m", "Markers").stderr).toContain("Some files are in conflict");
});
