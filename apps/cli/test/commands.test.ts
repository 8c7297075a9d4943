import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { describedProgram } from "../reference.ts";
import { briefIn, json, project } from "./helpers.ts";

test("log and activity keep text as text, in order with git, from any folder", () => {
  using box = new Sandbox();
  const repo = project(box);
  const message = "-rf `id` $(id)\t'q'\n\u001b[2Jsecond line";
  repo.commit("Before");
  box.lorepin("-C", repo.at("src").path, "log", "deploy", "--", message);
  repo.commit("After");
  expect(json(box, "activity", "-C", "shop", "--limit", "3")).toMatchObject([
    { type: "commit", message: "After" },
    {
      type: "deploy",
      message: message.replace("\u001b[2J", ""),
      branch: "main",
      at: expect.stringMatching(/^\d{4}-.*Z$/),
    },
    { type: "commit", message: "Before" },
  ]);
  expect(repo.lorepin("activity", "--type", "deploy")).toMatch(
    /^[\d :-]+deploy +-rf `id` \$\(id\) 'q' second line \(main\)$/,
  );
  expect(json(repo, "activity", "--type", "push")).toEqual([]);
  expect(briefIn(repo)).toContain("Logged lately:\n- deploy, just now: “-rf");
});

test.each([
  [["nonsense"], "Unknown command"],
  [["log", "note"], "Missing required argument 'message'"],
  [["log", "two words", "text"], "type: use one word"],
  [["log", "note", " "], "Invalid message"],
  [["log", "note", "x".repeat(10_001)], "10000"],
  [["activity", "--limit", "many"], "Give a whole number"],
  [["activity", "--limit", "0"], "Invalid limit"],
  [["serch"], "Unknown command 'serch'. Did you mean search?\n"],
  [["todo", "lsit"], "Unknown command 'lsit'. Did you mean list?\n"],
  [["goodbye", "do", "not", "--push", "yet"], "An option stands in the middle of the text"],
  [["log", "note", "ran", "make", "-C", ".", "html"], "An option stands in the middle of the text"],
  [["focus", "make", "-V", "work"], "Unknown option '-V'"],
  [["trust", "--show", "--revoke"], "not both"],
  [["install", "emacs"], "claude-code"],
])("wrong usage exits 2 and names the mistake (%#)", (args, message) => {
  using box = new Sandbox();
  const { status, stdout, stderr } = project(box).cli(...args, "--json");
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  const { error } = JSON.parse(stdout);
  expect([error.code, `${error.message} ${error.hint}\n`]).toEqual(["USAGE", stderr]);
});

test("outside a project a command exits 1 with the cause and the next step", () => {
  using box = new Sandbox();
  const repo = box.repo();
  expect(repo.cli("brief")).toMatchObject({
    status: 1,
    stderr: `Lorepin is not set up in ${repo.path}. Run \`lorepin init\` there.\n`,
    stdout: "",
  });
  const { status, stdout } = repo.cli("--json", "brief");
  expect([status, JSON.parse(stdout)]).toEqual([
    1,
    {
      error: {
        code: "NOT_INITIALIZED",
        message: `Lorepin is not set up in ${repo.path}.`,
        hint: "Run `lorepin init` there.",
      },
    },
  ]);
  expect(box.folder("empty").cli("activity")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("is not in a git repository. Change to"),
  });
  expect(box.cli("-C", "nowhere", "init")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("There is no folder"),
  });
  expect(box.lorepin("doctor")).toMatch(/warn +store/);
});

test("the first help has a dozen commands on one screen, and --all has every one", async () => {
  using box = new Sandbox();
  const commandsIn = (help: string) => help.match(/(?<=^ {2})[a-z][a-z-]+/gm);
  const first = box.lorepin();
  expect(commandsIn(first)).toHaveLength(12);
  expect(first.split("\n").length).toBeLessThanOrEqual(40);
  expect(first).not.toMatch(/.{81}/);
  const all = (await describedProgram()).commands.map((it) => it.name());
  for (const line of ["help --all", "--help --all"])
    expect(commandsIn(box.lorepin(...line.split(" ")))).toEqual(all);
});

test("a guess that runs names its command on stderr, and prints only its result", () => {
  using box = new Sandbox();
  const { stdout, stderr } = project(box).cli("todo", "Fix the tax", "-p", "high", "--json");
  expect(JSON.parse(stdout)).toMatchObject({ text: "Fix the tax", priority: "high" });
  expect(stderr).toBe("Running `lorepin todo add`.\n");
});

test("help and the version can be asked for in any usual way, and a verb replaces no notes", () => {
  using box = new Sandbox();
  const repo = project(box);
  for (const line of ["todo help", "help todo", "-C . help todo", "--json help todo"])
    expect(repo.lorepin(...line.split(" ")), line).toContain("Usage: lorepin todo");
  expect(repo.lorepin("-C", ".", "--version")).toBe(repo.lorepin("--version"));
  expect(repo.lorepin("todo", "add", "help")).toContain("Added");
  repo.lorepin("branch-notes", "Keep cents");
  for (const line of ["help nonsense", "branch-notes show", "branch-notes clear all", "focus clear"])
    expect(repo.cli(...line.split(" ")).status, line).toBe(2);
  expect(repo.lorepin("branch-notes")).toBe("Keep cents");
});
