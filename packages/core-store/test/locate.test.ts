import { renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { createGit, currentBranch } from "../src/git/git.ts";
import { listWorktrees, locate } from "../src/git/locate.ts";
import { requireLocation } from "../src/project.ts";

test("a subfolder, a link and a worktree all lead to one data folder", () => {
  using box = new Sandbox();
  const repo = box.repo("shop", { "a/b/c.txt": "" });
  repo.git("worktree", "add", "nested/tree");
  symlinkSync(join(repo.path, "a"), join(box.path, "link"));
  const dataDir = join(repo.path, ".git", "lorepin");

  expect(locate(join(repo.path, "a/b"))).toMatchObject({ root: repo.path, worktree: "", dataDir });
  expect(locate(join(box.path, "link/b"))).toMatchObject({ root: repo.path, dataDir });
  const nested = requireLocation(join(repo.path, "nested/tree/a"));
  expect(nested).toMatchObject({ root: join(repo.path, "nested/tree"), worktree: "tree", dataDir });
  expect(listWorktrees(nested).map(({ worktree }) => worktree)).toEqual(["tree", ""]);
});

test("a submodule and a bare repository's worktree are found as git finds them", () => {
  using box = new Sandbox();
  const [repo, library] = [box.repo(), box.repo("library")];
  repo.git("-c", "protocol.file.allow=always", "submodule", "add", library.path, "vendor");
  box.git("clone", "--bare", library.path, "bare.git");
  box.at("bare.git").git("worktree", "add", "../tree");
  for (const folder of [repo.at("vendor"), box.at("tree")]) {
    const commonDir = folder.git("rev-parse", "--path-format=absolute", "--git-common-dir");
    expect(locate(folder.path)).toMatchObject({ root: folder.path, commonDir });
  }
});

test("a plain folder, a missing one, and a worktree whose repository has gone are in no project", () => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.git("worktree", "add", "../orphan");
  renameSync(repo.path, `${repo.path}-moved`);
  for (const path of ["home", "nowhere", "orphan"]) expect(locate(join(box.path, path))).toBeUndefined();
  expect(() => requireLocation(join(box.path, "nowhere"))).toThrow("There is no folder");
  expect(() => requireLocation(box.home.path)).toThrow("is not in a git repository");
});

test("the branch is known before the first commit, and is null when detached", async () => {
  using box = new Sandbox();
  const repo = box.folder("new");
  repo.git("init", "--initial-branch", "über/a");
  const branch = () => currentBranch(requireLocation(repo.path), createGit(repo.path, repo));
  expect(await branch()).toBe("über/a");
  repo.commit("Start");
  repo.git("checkout", "--detach");
  expect(await branch()).toBeNull();
});

test("git runs in the folder it was given, whatever a surrounding git hook has set", async () => {
  using box = new Sandbox();
  const [repo, other] = [box.repo(), box.repo("other")];
  const git = createGit(repo.path, { env: { ...box.env, GIT_DIR: join(other.path, ".git") } });
  expect(await git(["rev-parse", "--absolute-git-dir"])).toBe(`${join(repo.path, ".git")}\n`);
  await expect(git(["show", "nothing"])).rejects.toMatchObject({ code: "GIT_FAILED" });
  await expect(createGit(repo.path, { env: { PATH: box.home.path } })(["version"])).rejects.toMatchObject({
    code: "GIT_MISSING",
  });
});
