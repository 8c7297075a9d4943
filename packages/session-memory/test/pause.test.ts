import { briefIn, Conversation, data, failure, project, run, text, work } from "@lorepin/feature-testkit";
import { GOAL, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";

test("nothing of a pause is captured, then or later, and all around it is", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const session = await work(repo);
  repo.commit("Just before");
  await text(repo, "pause");

  session
    .user("PRIVATE prompt")
    .write("src/cart.js", "export const other = 1;\n")
    .bash("npm test PRIVATE", "FAIL PRIVATE", 1);
  session.tool("TaskCreate", { subject: "PRIVATE task" }, { content: "ok", details: { task: { id: "1" } } });
  await session.tool("Bash", { command: "echo PRIVATE, still running" }).hook("Stop");
  const whole = new Conversation(repo);
  await whole.start();
  await whole.user("PRIVATE conversation").reply("PRIVATE reply").end();
  repo.commit("PRIVATE commit");
  expect(await briefIn(repo)).toContain(GOAL);
  await text(repo, "status");

  await text(repo, "resume");
  repo.write("src/cart.js", "stashed");
  await text(repo, "git stash");
  repo.commit("Just after");
  await session
    .user("Now the tax, please.")
    .tool("TaskCreate", { subject: "Round tax" }, { content: "ok", details: { task: { id: "2" } } })
    .end();
  await text(repo, "init", { force: true, install: false, instructions: false });
  const told = [
    await briefIn(repo),
    await text(repo, "brief", { full: true }),
    await text(repo, "goodbye"),
    await text(repo, "status", { full: true }),
    await text(repo, "activity"),
  ].join("\n");
  expect(told).toMatch(/Now the tax.*Round tax/s);
  expect(told).toContain("(made while paused)");
  expect((await data(repo, "activity", { type: "commit" })).map(({ message }) => message)).toEqual([
    "Just after",
    "Just before",
    "Start",
  ]);
  expect(told + Object.values(repo.at(".git/lorepin").snapshot()).join()).not.toContain("PRIVATE");
});

test("while paused, writes are refused with the reason, reads work, and the brief says so", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const { id } = await data(repo, "todo add", { text: "Round tax" });
  await (await work(repo)).end();
  await text(repo, "pause", { reason: "client work" });
  expect(await data(repo, "pause")).toMatchObject({ changed: false, pause: { reason: "client work" } });
  const before = repo.snapshot();
  const writes: [string, object?][] = [
    ["todo add", { text: "x" }],
    ["todo done", { id }],
    ["todo claim"],
    ["focus", { text: "x" }],
    ["focus", { clear: true }],
    ["branch-notes", { text: "x" }],
    ["project", { stage: "x" }],
    ["log", { type: "note", message: "x" }],
    ["goodbye"],
    ["sync"],
    ["init", { force: true }],
    ["git commit", { all: true, message: "x" }],
    ["git stash"],
  ];
  for (const [name, input] of writes)
    expect(await failure(repo, name, input), name).toEqual({
      code: "PAUSED",
      text: expect.stringMatching(
        /paused since .* \(client work\), so nothing was changed\. Run `lorepin resume`/,
      ),
    });
  expect(repo.snapshot()).toEqual(before);
  for (const read of [
    "todo list",
    "todo scan",
    "focus",
    "branch-notes",
    "project",
    "activity",
    "sessions",
    "handoff",
    "git summary",
    "git stash",
    "doctor",
    "projects",
  ])
    expect(await run(repo, read, read === "git stash" ? { stash: "list" } : {}), read).toMatchObject({
      failed: false,
      warnings: [],
    });
  for (const output of [await briefIn(repo), await text(repo, "status"), await text(repo, "statusline")])
    expect(output).toContain("paused");
  expect(await briefIn(repo)).toMatch(/Round tax.*Goal/s);

  expect([(await data(repo, "resume")).changed, (await data(repo, "resume")).changed]).toEqual([true, false]);
  expect(await briefIn(repo)).toMatch(/^(?!.*has been paused).*Nothing was recorded from/s);
  await text(repo, "todo done", { id });
});
