// A brief checked against git.
import { rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { briefIn, Conversation, data, project, work } from "@lorepin/feature-testkit";
import { AFTER, BEFORE, type Folder, Sandbox } from "@lorepin/testkit";
import { describe, expect, test } from "vitest";

const sinceIn = async (repo: Folder) => (await data(repo, "brief")).since;

describe.each([
  ["ended", (session: Conversation) => session.end()],
  ["was killed", () => sleep(20)],
])("after a conversation that %s", (_how, end) => {
  test.each([
    ["left alone", () => {}, { uncommitted: ["src/cart.js"], changed: [], editsGone: [] }],
    [
      "committed as it was",
      (repo: Folder) => repo.commit("Mine"),
      { uncommitted: [], changed: [], commits: [{ subject: "Mine" }] },
    ],
    [
      "changed by hand",
      (repo: Folder) => repo.write("src/cart.js", `${AFTER}// more\n`),
      { changed: ["src/cart.js"], editsGone: [] },
    ],
    [
      "stashed",
      (repo: Folder) => repo.git("stash"),
      { changed: [], editsGone: ["src/cart.js"], commits: [] },
    ],
    [
      "deleted",
      (repo: Folder) => rmSync(repo.at("src").path, { recursive: true }),
      { editsGone: ["src/cart.js"] },
    ],
  ])("a file that was %s", async (_what, change, expected) => {
    using box = new Sandbox();
    const repo = await project(box);
    await end(await work(repo));
    change(repo);
    expect(await sinceIn(repo)).toMatchObject(expected);
  });
});

test("each brief looks again: content counts, not the time, and a kept answer does not outlive a change", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await (await work(repo)).bash("npm test", "1 failed", 1).end();
  repo.git("stash");
  expect(await briefIn(repo)).toMatch(
    /files have changed since.*latest first: src\/cart\.js\nEdits that are in a git stash now: src\/cart\.js/s,
  );
  repo.git("stash", "pop");
  expect(await briefIn(repo)).toMatch(
    /`npm test` \(exit 1\).*src\/cart\.js \(uncommitted\)\n<\/lorepin-brief>$/s,
  );
  repo.commit("Add `docs` $(now)", { "docs.md": "" });
  expect(await briefIn(repo)).toMatch(
    /src\/cart\.js\nCommits since.*\n- \w{7} “Add `docs` \$\(now\)” by Dev\nOther files those commits changed: docs\.md\n/,
  );
});

test("what was done by hand between two turns is not taken for the agent's, though it runs a command after", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const session = await work(repo);
  await session.hook("Stop");
  repo.commit("By hand", { "src/cart.js": `${AFTER}// mine\n` });
  await sleep(20);
  await session.user("Thanks, what time is it?").shell("date").reply("Noon.").end();
  expect(await sinceIn(repo)).toMatchObject({ changed: ["src/cart.js"], commits: [{ subject: "By hand" }] });
});

test("what the agent formats, removes or takes back itself is no outside change", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const session = (await work(repo))
    .write("debug.js", "log(1)")
    .write("old.js", "one(1)")
    .write("tax.js", "two(2)");
  await session.hook("Stop");
  await session
    .user("Tidy that up again.")
    .shell(
      "git checkout src/cart.js && rm debug.js && mv old.js new.js && node -e 'fs.appendFileSync(`tax.js`, `;`)'",
    )
    .end();
  expect(await sinceIn(repo)).toMatchObject({ changed: [], editsGone: [], undone: ["src/cart.js"] });
  expect(await briefIn(repo)).toContain(
    "new.js (uncommitted), tax.js (uncommitted), src/cart.js (undone in that conversation), old.js (made and removed again)",
  );
});

test("a commit that git does not have is said to be missing, and only that one", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const session = (await work(repo))
    .shell("git commit -am First")
    .shell("git commit --allow-empty -m Second");
  await session.bash("git commit -m Lost", "[main 1234567] Lost").end();
  repo.commit("From outside");
  expect(await briefIn(repo)).toMatch(
    /“First”\n.*“Second”\n- 1234567 “Lost” \(not found in this repository\)/,
  );
});

test("a refused push is settled by a push from outside, and a quiet commit that was reset is noticed", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  box.git("init", "--bare", "remote.git");
  await (await work(repo)).shell("git commit -qam Round").shell("git push").end();
  expect(await briefIn(repo)).toContain("- `git push` (exit 128)");
  repo.git("remote", "add", "origin", "../remote.git");
  repo.git("push", "origin", "main");
  repo.git("reset", "--hard", "HEAD~1");
  expect(await briefIn(repo)).not.toContain("Failing");
  expect(await briefIn(repo)).toContain("“Round” (not on this branch now)");
});

test.each(["merge", "rebase"])("a %s that stopped at a conflict is named", async (command) => {
  using box = new Sandbox();
  const repo = await project(box);
  repo.git("branch", "fix");
  repo.commit("On main", { "src/cart.js": "other" });
  repo.git("switch", "fix");
  (await work(repo)).shell("git commit -am Round").shell(`git ${command} main`);
  expect(await briefIn(repo)).toMatch(new RegExp(`A git ${command} is in progress.*Round the cart`, "s"));
  expect(await briefIn(repo)).not.toContain("Commits since");
});

test("an edited path that leads nowhere does not cost the brief", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const session = await work(repo);
  repo.run("ln", ["-s", "loop", "loop"]);
  for (const path of ["loop/a.js", "nul\0.js", "x".repeat(300)])
    session.tool("Write", { file_path: path }, { content: "" });
  await session.end();
  expect((await sinceIn(repo)).uncommitted).toEqual(["src/cart.js"]);
});

test("the conversation's own commit is no news, and is followed through a rebase and a reset", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  repo.git("switch", "-c", "fix");
  await (await work(repo)).shell("git commit -am Round").end();
  expect(await briefIn(repo)).toMatch(/Commits:\n- \w{7} “Round”\n<\/lorepin-brief>/);
  repo.git("switch", "main");
  repo.commit("Upstream", { other: "" });
  repo.git("rebase", "main", "fix");
  expect(await briefIn(repo)).toContain(
    `“Round” (rewritten as ${repo.git("rev-parse", "--short=7", "HEAD")})`,
  );
  expect(await sinceIn(repo)).toMatchObject({ commits: [{ subject: "Upstream" }], changed: [] });
  repo.git("reset", "--hard", "main");
  expect(await briefIn(repo)).toMatch(/“Round” \(not on this branch now\).*not in the working tree now/s);
  expect(repo.read("src/cart.js")).toBe(BEFORE);

  // Once git has pruned the commit, the rest of history must not pass for new.
  repo.git("reflog", "expire", "--expire=now", "--all");
  repo.git("gc", "--prune=now");
  repo.commit("Later");
  expect(await briefIn(repo)).toContain("Goal:");
  expect(await briefIn(repo)).not.toContain("“Start”");
});

test("with nothing new, the start after a conversation's end needs no git at all", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await (await work(repo)).shell("git commit -am Round").write("tax.js", "1").end();
  box.env.PATH = box.home.path;
  const stdout = await new Conversation(repo).hook("SessionStart");
  expect(JSON.parse(stdout)).toEqual({
    hookSpecificOutput: {
      hookEventName: "SessionStart",
      additionalContext: expect.stringContaining("tax.js (uncommitted), src/cart.js\n"),
    },
  });
});

test("a commit that was made again is told once, and its squash is no later work", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const session = (await work(repo)).bash("git commit -m Round", "[main 1234567] Round");
  await session.shell("git commit -am Round").end();
  expect(await briefIn(repo)).toMatch(/Commits:\n- \w+ “Round”\n(?!-)/);
  repo.git("commit", "--amend", "--message", "Round (#12)");
  expect(await sinceIn(repo)).toMatchObject({ commits: [], missing: [], rewritten: [{ subject: "Round" }] });
});
