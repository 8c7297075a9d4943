import { chmodSync } from "node:fs";
import { openProject, requireLocation, Store } from "@lorepin/core-store";
import { type Folder, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { branchOrigin } from "../src/origins.ts";
import { trackGit } from "../src/track.ts";

function open(folder: Folder) {
  const location = requireLocation(folder.path);
  Store.create(location.storeFile);
  return openProject(location, { env: folder.env });
}

/** Tracks twice, and returns the events that are new, oldest first. */
async function news(folder: Folder) {
  const project = open(folder);
  const list = () => project.events.list({ limit: 1000 }).reverse();
  const known = new Set(list().map(({ id }) => id));
  await trackGit(project);
  // With the fingerprint and the tips forgotten, everything is read again.
  project.store.run("DELETE FROM git_seen");
  project.store.run("DELETE FROM git_tips");
  await trackGit(project);
  const fresh = list().filter(({ id }) => !known.has(id));
  project.store.close();
  return fresh.map(
    ({ type, message, branch }) => `${type} ${branch}: ${message.replace(/\b[0-9a-f]{7}\b/g, "SHA")}`,
  );
}

async function tracked(box: Sandbox) {
  const repo = box.repo();
  expect(await news(repo)).toEqual(["commit main: Start"]);
  return repo;
}

function withRemote(box: Sandbox, repo: Folder) {
  box.git("init", "--bare", "remote.git");
  repo.git("remote", "add", "origin", "../remote.git");
  repo.git("push", "--set-upstream", "origin", "main");
}

test("commits, amends, switches, rebases, merges and pushes are each one event, in order", async () => {
  using box = new Sandbox();
  const repo = await tracked(box);
  repo.git("switch", "-c", "fix/a");
  repo.commit("Add a", { a: "1" });
  repo.git("commit", "--amend", "--message", "Add a, properly");
  repo.git("switch", "main");
  repo.commit("Add b", { b: "1" });
  repo.git("switch", "fix/a");
  repo.git("rebase", "main");
  repo.git("switch", "main");
  repo.git("merge", "--no-ff", "fix/a");
  repo.git("revert", "HEAD~1");
  withRemote(box, repo);
  expect(await news(repo)).toEqual([
    "branch_switch fix/a: Switched from main to fix/a",
    "commit fix/a: Add a",
    "amend fix/a: Add a, properly",
    "branch_switch main: Switched from fix/a to main",
    "commit main: Add b",
    "branch_switch fix/a: Switched from main to fix/a",
    "rebase fix/a: Rebased fix/a, now at SHA",
    "branch_switch main: Switched from fix/a to main",
    "merge main: Merge branch 'fix/a'",
    'commit main: Revert "Add b"',
    "push main: Pushed SHA to origin/main",
  ]);
  repo.git("gc", "--quiet");
  repo.git("reflog", "expire", "--expire=now", "--all");
  expect(await news(repo)).toEqual([]);
});

test("work in another worktree is seen from this one, also once that worktree is removed", async () => {
  using box = new Sandbox();
  const repo = await tracked(box);
  repo.git("worktree", "add", "../tree", "-b", "side");
  box.at("tree").commit("While it is there");
  box.at("tree").git("switch", "-c", "other");
  expect(await news(repo)).toEqual([
    "commit side: While it is there",
    "branch_switch other: Switched from side to other",
  ]);
  box.at("tree").commit("Just before it goes");
  repo.git("worktree", "remove", "../tree");
  expect(await news(repo)).toEqual(["commit other: Just before it goes"]);
});

test.each([
  ["merged", (repo: Folder) => repo.git("merge", "side"), "merge main: Merged side, fast-forward to SHA"],
  ["pushed", (repo: Folder) => repo.git("push", "origin", "side"), "push side: Pushed SHA to origin/side"],
])("a commit that was %s is found after its worktree and its branch are gone", async (_how, keep, event) => {
  using box = new Sandbox();
  const repo = await tracked(box);
  withRemote(box, repo);
  await news(repo);
  repo.git("worktree", "add", "../tree", "-b", "side");
  box.at("tree").commit("Made elsewhere");
  keep(repo);
  repo.git("worktree", "remove", "../tree");
  repo.git("branch", "-D", "side");
  expect(await news(repo)).toEqual([expect.stringMatching(/^commit (main|side): Made elsewhere$/), event]);
});

test("a deleted branch's commits keep its name, and a detached commit has none", async () => {
  using box = new Sandbox();
  const repo = await tracked(box);
  repo.git("switch", "-c", "gone");
  repo.commit("Thrown away");
  repo.git("switch", "--detach", "main");
  repo.commit("Loose");
  repo.git("switch", "main");
  repo.git("branch", "-D", "gone");
  expect((await news(repo)).filter((event) => event.startsWith("commit"))).toEqual([
    "commit gone: Thrown away",
    "commit null: Loose",
  ]);
});

test("a teammate's commits come as one pull, and a clone's history is no activity", async () => {
  using box = new Sandbox();
  const repo = await tracked(box);
  withRemote(box, repo);
  await news(repo);
  box.git("clone", "remote.git", "theirs");
  expect(await news(box.at("theirs"))).toEqual([]);
  box.at("theirs").commit("Theirs");
  box.at("theirs").git("push");
  repo.git("pull", "--ff-only");
  expect(await news(repo)).toEqual(["merge main: Pulled, fast-forward to SHA"]);

  box.at("theirs").commit("Theirs too", { theirs: "" });
  box.at("theirs").git("push");
  repo.commit("Mine", { mine: "" });
  repo.git("pull", "--rebase");
  repo.git("push");
  expect(await news(repo)).toEqual([
    "commit main: Mine",
    "rebase main: Rebased main, now at SHA",
    "push main: Pushed SHA to origin/main",
  ]);
});

test("commits fetched straight into a branch are not activity", async () => {
  using box = new Sandbox();
  const repo = await tracked(box);
  box.git("clone", "shop", "theirs");
  box.at("theirs").commit("Theirs");
  repo.git("fetch", "../theirs", "main:review");
  expect(await news(repo)).toEqual([]);
});

test("rebasing another branch does not move this one's commits to it", async () => {
  using box = new Sandbox();
  const repo = await tracked(box);
  repo.git("switch", "-c", "other");
  repo.commit("On other", { other: "" });
  repo.git("switch", "-c", "gone", "main");
  repo.commit("On gone", { gone: "" });
  repo.git("rebase", "gone", "other");
  repo.git("branch", "-D", "gone");
  expect(await news(repo)).toEqual(
    expect.arrayContaining(["commit gone: On gone", "branch_switch gone: Switched from other to gone"]),
  );
});

test("two commits with one subject in one second are two events, with or without a reflog", async () => {
  using box = new Sandbox();
  const repo = box.folder("new");
  repo.git("init");
  repo.git("config", "core.logAllRefUpdates", "false");
  expect(await news(repo)).toEqual([]);
  for (const _ of [1, 2]) repo.commit("wip");
  expect(await news(repo)).toEqual(["commit main: wip", "commit main: wip"]);
  repo.git("config", "core.logAllRefUpdates", "true");
  for (const _ of [1, 2]) repo.commit("more");
  expect(await news(repo)).toEqual(["commit main: more", "commit main: more"]);
});

test("subjects and branch names stay text", async () => {
  using box = new Sandbox();
  const repo = await tracked(box);
  const subject = '`touch a` $(touch b)\t"q" \\n %H 修复';
  repo.git("update-ref", "refs/heads/--output=c", "HEAD");
  repo.git("symbolic-ref", "HEAD", "refs/heads/--output=c");
  repo.commit(subject);
  expect(await news(repo)).toEqual([`commit --output=c: ${subject}`]);
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("the user's own git hooks behave as before, and a refused push is no event", async () => {
  using box = new Sandbox();
  const repo = await tracked(box);
  withRemote(box, repo);
  await news(repo);
  chmodSync(box.write("husky/pre-push", "#!/bin/sh\nexit 1\n"), 0o755);
  chmodSync(
    box.write("husky/post-commit", "#!/usr/bin/env node\nrequire('fs').appendFileSync('../ran', 'x');\n"),
    0o755,
  );
  repo.git("config", "core.hooksPath", "../husky");
  repo.commit("Hooked");
  expect(repo.run("git", ["push"]).status).toBe(1);
  expect(await news(repo)).toEqual(["commit main: Hooked"]);
  expect(box.read("ran")).toBe("x");
});

test("a branch's origin is known however it was made", async () => {
  using box = new Sandbox();
  const repo = await tracked(box);
  repo.git("worktree", "add", "../one", "-b", "one");
  repo.git("worktree", "add", "../two", "-b", "two");
  repo.git("switch", "-c", "feature");
  repo.commit("Feature");
  repo.git("branch", "plain");
  repo.git("branch", "named", "main");
  repo.git("switch", "-c", "old");
  repo.git("branch", "--move", "new");
  await news(repo);
  const { store } = open(repo);
  const parents = ["one", "two", "feature", "plain", "named", "old", "new", "main"].map(
    (it) => branchOrigin(store, it)?.parent,
  );
  expect(parents).toEqual(["main", "main", "main", "feature", "main", "feature", "old", undefined]);
  expect(branchOrigin(store, "new")).toMatchObject({ renamed: true, reused: false });
  store.close();
});
