import { rmSync } from "node:fs";
import { createGit } from "@lorepin/core-store/internal";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { workingState } from "../src/working-state.ts";

test("gives the branch, its distance from upstream, and each change", async () => {
  using box = new Sandbox();
  box.repo("origin", { "a b.txt": "1", gone: "1", "-rf": "1", "[id].ts": "1", "i.ts": "1" });
  box.git("clone", "origin", "shop");
  const repo = box.at("shop");
  const head = repo.commit("Ahead");
  for (const file of ["a b.txt", "-rf", "[id].ts", "i.ts", "new/ü.txt", "staged"]) repo.write(file, "2");
  repo.git("add", "staged");
  rmSync(repo.at("gone").path);
  const git = createGit(repo.path, repo);

  const state = await workingState(git);
  expect(state).toMatchObject({
    head,
    branch: "main",
    upstream: { name: "origin/main", ahead: 1, behind: 0 },
  });
  expect(state.changes).toEqual(
    expect.arrayContaining([
      { path: "a b.txt", kind: "modified", staged: false },
      { path: "gone", kind: "deleted", staged: false },
      { path: "staged", kind: "added", staged: true },
      { path: "new/", kind: "untracked", staged: false },
    ]),
  );
  const { changes } = await workingState(git, ["-rf", "[id].ts", "new/ü.txt", "never/there"]);
  expect(changes.map(({ path }) => path)).toEqual(["-rf", "[id].ts", "new/ü.txt"]);
});

test("works before the first commit, when detached, and in a conflict", async () => {
  using box = new Sandbox();
  const repo = box.folder("new");
  repo.git("init");
  const git = createGit(repo.path, repo);
  expect(await workingState(git)).toEqual({ head: null, branch: "main", upstream: null, changes: [] });
  repo.commit("Start", { "a b": "1" });
  repo.commit("Main", { "a b": "2" });
  repo.git("checkout", "HEAD~1");
  repo.commit("Loose", { "a b": "3" });
  repo.run("git", ["merge", "main"]);
  expect(await workingState(git)).toMatchObject({
    branch: null,
    changes: [{ path: "a b", kind: "conflicted" }],
  });
});
