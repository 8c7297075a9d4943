import { chmodSync, existsSync } from "node:fs";
import { type Folder, Sandbox, withRemote } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { json, project } from "./helpers.ts";

/** Runs a git action, and gives the types of the events that it added, however often they are looked for. */
function logs(repo: Folder, ...args: string[]) {
  const known = new Set(json(repo, "activity", "--limit", "1000").map(({ id }) => id));
  repo.lorepin("git", ...args);
  repo.lorepin("brief");
  return json(repo, "activity", "--limit", "1000").flatMap(({ id, type }) => (known.has(id) ? [] : [type]));
}

function teammate(box: Sandbox, remote: Folder) {
  box.git("clone", remote.path, "teammate");
  return box.at("teammate");
}

test("each action is logged once, and one that changes nothing is not logged", () => {
  using box = new Sandbox();
  const repo = project(box);
  const other = teammate(box, withRemote(box, repo));
  expect(logs(repo, "checkout", "-b", "fix")).toEqual(["branch_switch"]);
  repo.write("src/tax.js", "1");
  expect(logs(repo.at("src"), "commit", "-m", "Add tax", "tax.js")).toEqual(["commit"]);
  expect(logs(repo, "push")).toEqual(["push"]);
  expect(repo.git("rev-parse", "--abbrev-ref", "@{upstream}")).toBe("origin/fix");
  expect([logs(repo, "push"), logs(repo, "pull"), logs(repo, "stash"), logs(repo, "merge", "main")]).toEqual([
    [],
    [],
    [],
    [],
  ]);
  repo.write("src/tax.js", "2");
  expect(logs(repo, "stash", "-m", "Half done")).toEqual(["stash"]);
  expect(repo.lorepin("git")).toMatch(/On branch fix, 0 ahead.*clean.*Add tax.*Half done/s);
  expect(logs(repo, "checkout", "main")).toEqual(["branch_switch"]);
  other.commit("Theirs", { "theirs.js": "" });
  other.git("push");
  expect(logs(repo, "pull")).toEqual(["merge"]);
  expect(logs(repo, "merge", "fix", "--squash")).toEqual(["merge"]);
  repo.git("reset", "--hard");
  expect(logs(repo, "merge", "fix", "--no-ff")).toEqual(["merge"]);
  expect(logs(repo, "stash", "pop")).toEqual(["stash"]);
  expect(logs(repo, "commit", "--all", "-m", "Finish tax")).toEqual(["commit"]);
  other.commit("Theirs again", { "theirs.js": "1" });
  other.git("push");
  expect(logs(repo, "pull", "--rebase")).toEqual(["rebase"]);
  other.commit("Theirs once more", { "theirs.js": "2" });
  other.git("push");
  expect(logs(repo, "pull")).toEqual(["merge"]);
});

test("messages, paths and branches stay text, and named files are committed alone", () => {
  using box = new Sandbox();
  const repo = project(box);
  const message = "-n `touch ran` $(touch ran)\t'q' \"d\"\n\n# Not a comment";
  for (const file of ["-rf", "*.js", "staged.js", "left.js"]) repo.write(file, "1");
  repo.git("add", "staged.js");
  repo.lorepin("git", "commit", `--message=${message}`, "--", "-rf", "*.js");
  expect([repo.git("log", "-1", "--format=%B"), repo.git("show", "--name-only", "--format=")]).toEqual([
    message,
    "*.js\n-rf",
  ]);
  expect(repo.git("status", "--porcelain")).toBe("A  staged.js\n?? left.js");

  repo.write("src/cart.js", "changed");
  for (const args of [
    ["checkout", "--", "-f"],
    ["checkout", "src/cart.js"],
    ["checkout", "-b", "--", "--detach"],
    ["merge", "--", "--abort"],
    ["push", "--", "--mirror"],
    ["commit", "-m", "x", "../outside"],
  ])
    expect(repo.cli("git", ...args).status, args.join(" ")).toBe(1);
  expect([existsSync(repo.at("ran").path), repo.read("src/cart.js"), repo.git("branch")]).toEqual([
    false,
    "changed",
    "* main",
  ]);
});

test("a push is forced only with a lease, also after a background fetch, and takes no other branch along", () => {
  using box = new Sandbox();
  const repo = project(box);
  const remote = withRemote(box, repo);
  const other = teammate(box, remote);
  repo.git("push", "origin", "main:side");
  repo.git("config", "push.default", "matching");
  repo.commit("Mine");
  repo.git("branch", "side");
  repo.lorepin("git", "push");
  expect(remote.git("log", "-1", "--format=%s", "side")).toBe("Start");
  repo.git("commit", "--amend", "--allow-empty", "-m", "Mine, amended");
  expect(repo.cli("git", "push").stderr).toContain(
    "origin/main has commits that this branch lacks. Pull first",
  );
  expect(repo.lorepin("git", "push", "--force")).toContain("Force-pushed");

  other.git("pull");
  other.commit("Theirs");
  other.git("push");
  repo.git("commit", "--amend", "--allow-empty", "-m", "Mine, again");
  repo.git("fetch");
  expect(repo.cli("git", "push", "--force")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("force only replaces what you have seen"),
  });
  expect(remote.git("log", "-1", "--format=%s", "main")).toBe("Theirs");
  expect(repo.cli("git", "push", remote.path).stderr).toContain("Name one of origin");
});

test("the user's hooks run as before, and a failure says why and logs nothing", () => {
  using box = new Sandbox();
  const repo = project(box);
  withRemote(box, repo);
  repo.git("config", "core.hooksPath", ".husky");
  chmodSync(repo.write(".husky/pre-push", "#!/bin/sh\necho 'tests are red' >&2\nexit 1\n"), 0o755);
  chmodSync(repo.write(".husky/commit-msg", "#!/bin/sh\ngit ls-files '*.js' >> \"$1\"\n"), 0o755);
  expect(repo.cli("git", "commit", "-m", "Nothing").stderr).toContain("There is nothing to commit");
  repo.lorepin("git", "commit", "-m", "Add hooks ", ".husky");
  expect(repo.git("log", "-1", "--format=%B")).toContain("src/cart.js");
  expect(repo.cli("git", "push")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("tests are red"),
  });
  expect(json(repo, "activity", "--type", "push")).toHaveLength(1);
});

test("setting Lorepin up touches neither git's hooks nor its config, and a commit through a Python hook is recorded", () => {
  using box = new Sandbox();
  const repo = box.repo();
  const hook = '#!/usr/bin/env python3\nimport sys\nopen(sys.argv[1], "a").write("Checked")\n';
  chmodSync(repo.write(".git/hooks/commit-msg", hook), 0o755);
  const own = () => [repo.at(".git/hooks").snapshot(), repo.read(".git/config")];
  const before = own();
  repo.lorepin("init", "--no-install");
  repo.lorepin("install", "claude-code", "--yes");
  repo.commit("Round");
  expect(own()).toEqual(before);
  expect(json(repo, "activity", "--type", "commit")[0].message).toBe("Round Checked");
});

test("a merge that conflicts names the files", () => {
  using box = new Sandbox();
  const repo = project(box);
  repo.git("switch", "-c", "fix");
  repo.commit("One way", { "src/cart.js": "one" });
  repo.git("switch", "main");
  repo.commit("Another", { "src/cart.js": "two" });
  expect(repo.cli("git", "merge", "fix")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Resolve the conflicts in src/cart.js"),
  });
  expect(repo.lorepin("status")).toMatch(/A merge is in progress\.\s+1 conflicted/);
});

test("version tags the next version by the commits since the last, and pushes only when asked", () => {
  using box = new Sandbox();
  const repo = project(box);
  const remote = withRemote(box, repo);
  const after = (subject: string, ...args: string[]) => {
    repo.commit(subject);
    return json(repo, "git", "version", ...args).to;
  };
  expect([after("Begin"), after("Fix it"), after("feat!: break it"), after("Done", "major")]).toEqual([
    "v0.1.0",
    "v0.1.1",
    "v0.2.0",
    "v1.0.0",
  ]);
  expect([after("Add tax", "--dry-run"), after("fix(api)!: drop v1", "--push")]).toEqual([
    "v1.1.0",
    "v2.0.0",
  ]);
  expect(remote.git("tag")).toBe("v2.0.0");
  expect(repo.cli("git", "version").stderr).toContain("There is no commit since v2.0.0");
  expect(json(repo, "activity", "--type", "version")).toHaveLength(5);
});

test("another worktree's stash is not taken", () => {
  using box = new Sandbox();
  const repo = project(box);
  const other = box.at("other");
  repo.git("worktree", "add", "-b", "spike", other.path);
  other.write("src/cart.js", "theirs");
  other.lorepin("git", "stash");
  expect(repo.cli("git", "stash", "drop").stderr).toContain(
    `made on spike, which is checked out in ${other.path}`,
  );
  expect(other.lorepin("git", "stash", "pop")).toContain("Restored");
});
