import { ClaudeSession, GOAL, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { briefIn, json, project, work } from "./helpers.ts";

test("nothing of a pause is captured, then or later, and all around it is", () => {
  using box = new Sandbox();
  const repo = project(box);
  const session = work(repo);
  repo.commit("Just before");
  repo.lorepin("pause");

  session
    .user("PRIVATE prompt")
    .write("src/cart.js", "export const other = 1;\n")
    .bash("npm test PRIVATE", "FAIL PRIVATE", 1);
  session.tool("TaskCreate", { subject: "PRIVATE task" }, { content: "ok", details: { task: { id: "1" } } });
  session.tool("Bash", { command: "echo PRIVATE, still running" }).hook("Stop");
  const whole = new ClaudeSession(repo);
  whole.start();
  whole.user("PRIVATE conversation").reply("PRIVATE reply").end();
  repo.commit("PRIVATE commit");
  expect(briefIn(repo)).toContain(GOAL);
  repo.lorepin("status");

  repo.lorepin("resume");
  repo.write("src/cart.js", "stashed");
  repo.lorepin("git", "stash");
  repo.commit("Just after");
  session
    .user("Now the tax, please.")
    .tool("TaskCreate", { subject: "Round tax" }, { content: "ok", details: { task: { id: "2" } } })
    .end();
  repo.lorepin("init", "--force", "--no-install", "--no-instructions");
  const told = [
    briefIn(repo),
    repo.lorepin("brief", "--full"),
    repo.lorepin("goodbye"),
    repo.lorepin("status", "--full"),
    repo.lorepin("activity"),
  ].join("\n");
  expect(told).toMatch(/Now the tax.*Round tax/s);
  expect(told).toContain("(made while paused)");
  expect(json(repo, "activity", "--type", "commit").map(({ message }) => message)).toEqual([
    "Just after",
    "Just before",
    "Start",
  ]);
  expect(told + Object.values(repo.at(".git/lorepin").snapshot()).join()).not.toContain("PRIVATE");
});

test("while paused, writes are refused with the reason, reads work, and the brief says so", () => {
  using box = new Sandbox();
  const repo = project(box);
  const { id } = json(repo, "todo", "add", "Round tax");
  work(repo).end();
  repo.lorepin("pause", "client work");
  expect(json(repo, "pause")).toMatchObject({ changed: false, pause: { reason: "client work" } });
  const before = repo.snapshot();
  const writes = [
    "todo add x",
    `todo done ${id}`,
    "todo claim",
    "focus x",
    "focus --clear",
    "branch-notes x",
    "project --stage x",
    "log note x",
    "goodbye",
    "sync",
    "init --force",
    "git commit -a -m x",
    "git stash",
  ];
  for (const write of writes)
    expect(repo.cli(...write.split(" ")), write).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(
        /paused since .* \(client work\), so nothing was changed\. Run `lorepin resume`/,
      ),
    });
  expect(repo.snapshot()).toEqual(before);
  for (const read of [
    "todo",
    "todo scan",
    "focus",
    "branch-notes",
    "project",
    "activity",
    "sessions",
    "handoff",
    "git",
    "git stash list",
    "doctor",
    "projects",
  ])
    expect(repo.cli(...read.split(" ")), read).toMatchObject({ status: 0, stderr: "" });
  for (const text of [briefIn(repo), repo.lorepin("status"), repo.lorepin("statusline")])
    expect(text).toContain("paused");
  expect(briefIn(repo)).toMatch(/Round tax.*Goal/s);

  expect([json(repo, "resume").changed, json(repo, "resume").changed]).toEqual([true, false]);
  expect(briefIn(repo)).toMatch(/^(?!.*has been paused).*Nothing was recorded from/s);
  repo.lorepin("todo", "done", id);
});
