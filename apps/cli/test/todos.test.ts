// What only the command line and real processes show. The rest is in packages/project-state/test.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { CLI, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { json, project } from "./helpers.ts";

const texts = (todos: { text: string }[]) => todos.map(({ text }) => text);

test("words, repeated and empty options and standard input become the input, and a warning goes to stderr", () => {
  using box = new Sandbox();
  const repo = project(box);
  const todo = json(
    repo,
    "todo",
    "add",
    "Fix",
    "the",
    "total",
    "--tags",
    "#money, api",
    "-t",
    "api",
    "-p",
    "low",
    "-b",
    ".",
  );
  expect(json(repo, "todo")).toMatchObject([
    { text: "Fix the total", tags: ["money", "api"], priority: "low", branch: "main" },
  ]);
  expect(json(repo, "todo", "update", todo.id, "--tags", "", "--branch", "")).toMatchObject({
    tags: [],
    branch: null,
  });
  repo.run(process.execPath, [CLI, "branch-notes", "-"], { input: "Line one\nLine two\n" });
  expect(json(repo, "branch-notes").text).toBe("Line one\nLine two");
  expect(repo.cli("focus", "Tax", "--branch", "mian").stderr).toBe("There is no branch mian, or not yet.\n");
});

test("a mistake is named on stderr, with its exit code", () => {
  using box = new Sandbox();
  const repo = project(box);
  const mistakes = [
    [["todo", "add", " "], 2, "Invalid text"],
    [["todo", "add", "x".repeat(2001)], 2, "2000"],
    [["todo", "add", "x", "--priority", "urgent"], 2, "low, medium, high, critical"],
    [["todo", "add", "x", "--branch", "two words"], 2, "no branch can have that name"],
    [["branch-notes", "-"], 2, "Nothing came on standard input"],
    [["todo", "update", "a"], 2, "Give a new text"],
    [["todo", "finish"], 2, "Did you mean `lorepin todo done`?"],
    [["todo", "done", "%"], 1, "No todo has the id %"],
    [["todo", "claim"], 1, "No todo is free"],
    [["focus", "text", "--clear"], 2, "not both"],
    [["branch-notes", "--append"], 2, "Give the text"],
    [["project", "--unblock", "nothing"], 1, "No blocker holds"],
    [["sessions", "abc"], 1, "No session record has the id abc"],
  ];
  for (const [args, status, message] of mistakes)
    expect(repo.cli(...args), message).toMatchObject({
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
