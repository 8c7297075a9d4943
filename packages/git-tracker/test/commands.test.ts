import { chmodSync, existsSync } from "node:fs";
import { data, failure, project, text } from "@lorepin/feature-testkit";
import { type Folder, Sandbox, withRemote } from "@lorepin/testkit";
import { expect, test } from "vitest";

/** Runs a git command, and returns the types of the events that it added, however often git is tracked. */
async function logs(repo: Folder, command: string, input = {}) {
  const events = () => data(repo, "activity", { limit: 1000 });
  const known = new Set((await events()).map(({ id }) => id));
  await text(repo, `git ${command}`, input);
  await text(repo, "brief");
  return (await events()).flatMap(({ id, type }) => (known.has(id) ? [] : [type]));
}

function teammate(box: Sandbox, remote: Folder) {
  box.git("clone", remote.path, "teammate");
  return box.at("teammate");
}

test("each action is logged once, and one that changes nothing is not logged", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const other = teammate(box, withRemote(box, repo));
  expect(await logs(repo, "checkout", { branch: "fix", create: true })).toEqual(["branch_switch"]);
  repo.write("src/tax.js", "1");
  expect(await logs(repo.at("src"), "commit", { message: "Add tax", files: ["tax.js"] })).toEqual(["commit"]);
  expect(await logs(repo, "push")).toEqual(["push"]);
  expect(repo.git("rev-parse", "--abbrev-ref", "@{upstream}")).toBe("origin/fix");
  expect([
    await logs(repo, "push"),
    await logs(repo, "pull"),
    await logs(repo, "stash"),
    await logs(repo, "merge", { branch: "main" }),
  ]).toEqual([[], [], [], []]);
  repo.write("src/tax.js", "2");
  expect(await logs(repo, "stash", { message: "Half done" })).toEqual(["stash"]);
  expect(await text(repo, "git summary")).toMatch(/On branch fix, 0 ahead.*clean.*Add tax.*Half done/s);
  expect(await logs(repo, "checkout", { branch: "main" })).toEqual(["branch_switch"]);
  other.commit("Theirs", { "theirs.js": "" });
  other.git("push");
  expect(await logs(repo, "pull")).toEqual(["merge"]);
  expect(await logs(repo, "merge", { branch: "fix", squash: true })).toEqual(["merge"]);
  repo.git("reset", "--hard");
  expect(await logs(repo, "merge", { branch: "fix", ff: false })).toEqual(["merge"]);
  expect(await logs(repo, "stash", { stash: "pop" })).toEqual(["stash"]);
  expect(await logs(repo, "commit", { all: true, message: "Finish tax" })).toEqual(["commit"]);
  other.commit("Theirs again", { "theirs.js": "1" });
  other.git("push");
  expect(await logs(repo, "pull", { rebase: true })).toEqual(["rebase"]);
  other.commit("Theirs once more", { "theirs.js": "2" });
  other.git("push");
  expect(await logs(repo, "pull")).toEqual(["merge"]);
});

test("messages, paths and branches stay text, and named files are committed alone", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const message = "-n `touch ran` $(touch ran)\t'q' \"d\"\n\n# Not a comment";
  for (const file of ["-rf", "*.js", "staged.js", "left.js"]) repo.write(file, "1");
  repo.git("add", "staged.js");
  await text(repo, "git commit", { message, files: ["-rf", "*.js"] });
  expect([repo.git("log", "-1", "--format=%B"), repo.git("show", "--name-only", "--format=")]).toEqual([
    message,
    "*.js\n-rf",
  ]);
  expect(repo.git("status", "--porcelain")).toBe("A  staged.js\n?? left.js");

  repo.write("src/cart.js", "changed");
  for (const [command, input, code] of [
    ["checkout", { branch: "-f" }, "NOT_FOUND"],
    ["checkout", { branch: "src/cart.js" }, "NOT_FOUND"],
    ["checkout", { branch: "--detach", create: true }, "GIT_FAILED"],
    ["merge", { branch: "--abort" }, "GIT_FAILED"],
    ["push", { remote: "--mirror" }, "NOT_FOUND"],
    ["commit", { message: "x", files: ["../outside"] }, "REFUSED"],
  ])
    expect((await failure(repo, `git ${command}`, input)).code, JSON.stringify(input)).toBe(code);
  expect([existsSync(repo.at("ran").path), repo.read("src/cart.js"), repo.git("branch")]).toEqual([
    false,
    "changed",
    "* main",
  ]);
});

test("a push is forced only with a lease, also after a background fetch, and takes no other branch along", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const remote = withRemote(box, repo);
  const other = teammate(box, remote);
  repo.git("push", "origin", "main:side");
  repo.git("config", "push.default", "matching");
  repo.commit("Mine");
  repo.git("branch", "side");
  await text(repo, "git push");
  expect(remote.git("log", "-1", "--format=%s", "side")).toBe("Start");
  repo.git("commit", "--amend", "--allow-empty", "-m", "Mine, amended");
  expect((await failure(repo, "git push")).text).toContain(
    "origin/main has commits that this branch lacks. Pull first",
  );
  expect(await text(repo, "git push", { force: true })).toContain("Force-pushed");

  other.git("pull");
  other.commit("Theirs");
  other.git("push");
  repo.git("commit", "--amend", "--allow-empty", "-m", "Mine, again");
  repo.git("fetch");
  expect(await failure(repo, "git push", { force: true })).toMatchObject({
    code: "REFUSED",
    text: expect.stringContaining("force only replaces what you have seen"),
  });
  expect(remote.git("log", "-1", "--format=%s", "main")).toBe("Theirs");
  expect((await failure(repo, "git push", { remote: remote.path })).text).toContain("Name one of origin");
});

test("the user's hooks run as before, and a failure says why and logs nothing", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  withRemote(box, repo);
  repo.git("config", "core.hooksPath", ".husky");
  chmodSync(repo.write(".husky/pre-push", "#!/bin/sh\necho 'tests are red' >&2\nexit 1\n"), 0o755);
  chmodSync(repo.write(".husky/commit-msg", "#!/bin/sh\ngit ls-files '*.js' >> \"$1\"\n"), 0o755);
  expect((await failure(repo, "git commit", { message: "Nothing" })).text).toContain(
    "There is nothing to commit",
  );
  await text(repo, "git commit", { files: [".husky"], message: "Add hooks " });
  expect(repo.git("log", "-1", "--format=%B")).toContain("src/cart.js");
  expect(await failure(repo, "git push")).toMatchObject({
    code: "GIT_FAILED",
    text: expect.stringContaining("tests are red"),
  });
  expect(await data(repo, "activity", { type: "push" })).toHaveLength(1);
});

test("a merge that conflicts names the files", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  repo.git("switch", "-c", "fix");
  repo.commit("One way", { "src/cart.js": "one" });
  repo.git("switch", "main");
  repo.commit("Another", { "src/cart.js": "two" });
  expect(await failure(repo, "git merge", { branch: "fix" })).toMatchObject({
    code: "GIT_FAILED",
    text: expect.stringContaining("Resolve the conflicts in src/cart.js"),
  });
  expect(await text(repo, "status")).toMatch(/A merge is in progress\.\s+1 conflicted/);
});

test("version tags the next version by the commits since the last, and pushes only when asked", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const remote = withRemote(box, repo);
  const after = async (subject: string, input = {}) => {
    repo.commit(subject);
    return (await data(repo, "git version", input)).to;
  };
  expect([
    await after("Begin"),
    await after("Fix it"),
    await after("feat!: break it"),
    await after("Done", { level: "major" }),
  ]).toEqual(["v0.1.0", "v0.1.1", "v0.2.0", "v1.0.0"]);
  expect([
    await after("Add tax", { dryRun: true }),
    await after("fix(api)!: drop v1", { push: true }),
  ]).toEqual(["v1.1.0", "v2.0.0"]);
  expect(remote.git("tag")).toBe("v2.0.0");
  expect((await failure(repo, "git version")).text).toContain("There is no commit since v2.0.0");
  expect(await data(repo, "activity", { type: "version" })).toHaveLength(5);
});

test("the last version is the highest plain vX.Y.Z tag, by number", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  for (const tag of ["v1.9.0", "v1.10.0", "v2.0.0-rc.1", "v3.0.0+build", "4.0.0", "v5"]) repo.git("tag", tag);
  repo.commit("Fix it");
  expect(await data(repo, "git version")).toMatchObject({ from: "v1.10.0", to: "v1.10.1" });
  repo.git("tag", "v2026.01.05");
  repo.commit("Fix it again");
  expect(await data(repo, "git version")).toMatchObject({ from: "v2026.01.05", to: "v2026.1.6" });
});

test("another worktree's stash is not taken", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const other = box.at("other");
  repo.git("worktree", "add", "-b", "spike", other.path);
  other.write("src/cart.js", "theirs");
  await text(other, "git stash");
  expect((await failure(repo, "git stash", { stash: "drop" })).text).toContain(
    `made on spike, which is checked out in ${other.path}`,
  );
  expect(await text(other, "git stash", { stash: "pop" })).toContain("Restored");
});
