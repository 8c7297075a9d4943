import { spawnSync } from "node:child_process";
import { renameSync, rmSync } from "node:fs";
import { Conversation, data, project, text, work } from "@lorepin/feature-testkit";
import { GOAL, Sandbox, withRemote } from "@lorepin/testkit";
import { expect, test } from "vitest";

test("the status has the recap, focus, todos, branches, tree, last runs and other sessions", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  withRemote(box, repo);
  repo.git("branch", "old");
  repo.commit("Ahead");
  repo.git("switch", "-c", "fix", "old");
  repo.commit("Aside");
  await (await work(repo))
    .bash("npm run build")
    .bash("npm test", "FAIL cart.test.js", 1)
    .reply("One test still fails.")
    .end();
  const [own, other] = [new Conversation(repo), new Conversation(repo)];
  for (const session of [own, other]) await session.start();
  other.user("What is our refund policy, in short?");
  await data(repo, "focus", { text: "Rounding" });
  await data(repo, "todo add", { text: "Round tax", priority: "high" });
  await data(repo, "log", { type: "deploy", message: "v2 to staging" });

  const shown = await text(repo.with({ CLAUDE_CODE_SESSION_ID: own.id }), "status");
  for (const row of [
    /^shop +fix$/,
    /^Focus +Rounding$/,
    new RegExp(`^ +Asked: ${GOAL}$`),
    /^ +Left failing: npm test$/,
    /^Todos +○ \w{8} +Round tax +high$/,
    /^Branches +\* fix +1 ahead, 1 behind main +just now$/,
    /^ +main +1 ahead of origin\/main +just now$/,
    /^ +old +1 behind main +just now$/,
    /^Changes +1 modified$/,
    /^Build +passed npm run build +just now$/,
    /^Test +failed npm test +just now$/,
    /^Push +Pushed \w{7} to origin\/main +just now$/,
    /^Deploy +v2 to staging +just now$/,
    /^Sessions +● Claude Code on fix +active just now$/,
  ])
    expect(shown.split("\n")).toContainEqual(expect.stringMatching(row));
  expect(shown.match(/●/g)).toHaveLength(1);
  expect(await data(repo, "status")).toMatchObject({
    branch: "fix",
    last: { test: { passed: false } },
    otherSessions: { length: 2 },
  });
  await data(repo, "log", { type: "Test", message: "All green by hand", data: ["suite=a=b"] });
  expect(await data(repo, "activity", { type: "test" })).toMatchObject([{ data: { suite: "a=b" } }]);
  expect(await text(repo, "status")).toMatch(/Test +All green by hand/);
  expect(await text(repo, "status", { full: true })).toMatch(
    /Folder: .*Hand-off .*FAIL cart.test.js.*Commits +\w{7} +Aside.*Activity +test: All green/s,
  );
});

test("a session whose client has died, or has long been silent, is not active", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const { pid: dead } = spawnSync(process.execPath, ["-e", "0"]);
  await work(repo.with({ CLAUDE_PID: String(dead) }));
  const alive = await work(repo.with({ CLAUDE_PID: String(process.pid) }));
  new Conversation(repo, { daysAgo: 0.1 }).user("An old question, never ended");
  expect((await data(repo, "status")).otherSessions.map(({ id }) => id)).toEqual([alive.id]);
});

test("projects lists each known one, marks a missing one, and finds a moved one with --scan", async () => {
  using box = new Sandbox();
  const [work, personal] = [await project(box, "home/work/app"), await project(box, "home/personal/app")];
  work.git("worktree", "add", "-b", "spike", box.home.at("spike").path);
  box.repo("home/plain");
  const listed = async (input = {}) =>
    (await data(box, "projects", input)).map(({ root, missing }) => [root, missing]);
  expect(await listed()).toEqual([
    [personal.path, false],
    [work.path, false],
  ]);

  const moved = box.home.at("work/renamed").path;
  renameSync(personal.path, moved);
  expect(await text(box, "projects")).toContain(`${personal.path} (missing)`);
  expect(await listed({ scan: true })).toEqual([
    [work.path, false],
    [moved, false],
  ]);
  rmSync(moved, { recursive: true });
  expect([(await listed())[1], await listed({ prune: true })]).toEqual([[moved, true], [[work.path, false]]]);
});

test("an agent's deploy is seen, and a dry run is not", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  (await work(repo))
    .bash("npm run deploy", "Error: no such app", 1)
    .bash("kubectl apply --dry-run=client -f k8s");
  expect((await data(repo, "status")).last.deploy).toMatchObject({ text: "npm run deploy", passed: false });
});
