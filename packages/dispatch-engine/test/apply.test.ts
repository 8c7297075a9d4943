// The three-way merge into a working tree, against real git.
import { chmodSync, renameSync, rmSync, statSync, symlinkSync } from "node:fs";
import { explain, openProject, requireLocation } from "@lorepin/core-store";
import { type Folder, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { applyChanges } from "../src/review/apply.ts";
import { hasLanded } from "../src/review/landed.ts";

const text = (changed: Record<number, string> = {}, end = "\n"): string =>
  Array.from({ length: 12 }, (_, line) => (changed[line] ?? `this is line ${line}`) + end).join("");
const [BASE, AGENT, MINE, BOTH] = [{}, { 5: "agent" }, { 7: "mine" }, { 5: "agent", 7: "mine" }].map((it) =>
  text(it),
);
const BRANCH = "dispatch-00000000-1";

/** A repository on main, and an agent's commit on its own branch. */
function reviewed(work = (repo: Folder): unknown => repo.write("a.txt", AGENT), files = {}) {
  const box = new Sandbox();
  const repo = box.repo("shop", { "a.txt": BASE, "other.txt": "other\n", ...files });
  const base = repo.git("rev-parse", "HEAD");
  repo.git("switch", "--create", BRANCH);
  work(repo);
  const commit = repo.commit(`Task\n\nLorepin-Branch: ${BRANCH}`);
  repo.git("switch", "main");
  const paths = repo.git("diff", "--name-only", "--no-renames", base, commit).split("\n");
  const changes = {
    base,
    commit,
    branch: BRANCH,
    files: paths.map((path) => ({ path, added: 1, removed: 0 })),
  };
  const project = openProject(requireLocation(repo.path), { env: repo.env, temporary: true });
  return {
    repo,
    hasLanded: () => hasLanded(project, changes, "main"),
    /** No byte of `.git` may change. */
    async apply() {
      const before = repo.at(".git").snapshot();
      const written = await applyChanges(project, changes);
      expect(repo.at(".git").snapshot()).toEqual(before);
      return written;
    },
    /** Gives the error, having checked that no file changed. */
    async refusal() {
      const before = repo.snapshot();
      const said = await applyChanges(project, changes).then(() => "applied", explain);
      expect(repo.snapshot()).toEqual(before);
      return said;
    },
    [Symbol.dispose]() {
      project[Symbol.dispose]();
      box[Symbol.dispose]();
    },
  };
}

const move = (repo: Folder, from: string, to: string): void =>
  renameSync(repo.at(from).path, repo.at(to).path);

test("a change lands in its own block when a like one fits its old context better", async () => {
  const block = (name: string, pool: number, reset: boolean): string =>
    `${name}:\n pool: ${pool}\n timeout: 30\n ssl: on\n reset: ${reset}\n retries: 3\n backoff: 2\n log: warn\n`;
  const file = (pool: number, reset: boolean): string =>
    block("staging", pool, reset) + block("production", 5, false);
  using run = reviewed((repo) => repo.write("a.txt", file(5, true)), { "a.txt": file(5, false) });
  run.repo.commit("Larger pool", { "a.txt": file(10, false) });
  await run.apply();
  expect(run.repo.read("a.txt")).toBe(file(10, true));
});

test.each<[string, (repo: Folder) => unknown, string?]>([
  ["uncommitted", () => undefined],
  ["staged", (repo) => repo.git("add", "a.txt")],
  ["amended into the base", (repo) => repo.git("commit", "--all", "--amend", "--message", "Rewritten")],
  ["assumed unchanged", (repo) => repo.git("update-index", "--assume-unchanged", "a.txt")],
  ["marked skip-worktree", (repo) => repo.git("update-index", "--skip-worktree", "a.txt")],
  ["in a split index", (repo) => repo.git("update-index", "--split-index")],
  ["no longer tracked", (repo) => repo.git("rm", "--cached", "a.txt")],
  ["renamed by git", (repo) => repo.git("mv", "a.txt", "b.txt"), "b.txt"],
  ["renamed by hand", (repo) => move(repo, "a.txt", "b.txt"), "b.txt"],
])("the user's edit two lines away is kept when it is %s", async (_how, then, path = "a.txt") => {
  using run = reviewed();
  run.repo.write("a.txt", MINE);
  run.repo.write("other.txt", "edited\n");
  run.repo.write("draft.txt", "draft\n");
  then(run.repo);
  expect(await run.apply()).toEqual([path]);
  expect([path, "other.txt", "draft.txt"].map((it) => run.repo.read(it))).toEqual([
    BOTH,
    "edited\n",
    "draft\n",
  ]);
});

test("the agent's rename, mode, deletion and binary file merge with the user's edit", async () => {
  using run = reviewed(
    (repo) => {
      move(repo, "a.txt", "b.txt");
      chmodSync(repo.at("b.txt").path, 0o755);
      rmSync(repo.at("other.txt").path);
      repo.write("image.bin", Buffer.from([0, 255, 2]));
    },
    { "image.bin": Buffer.from([0, 255, 1]) },
  );
  run.repo.write("a.txt", MINE);
  await run.apply();
  expect(run.repo.git("status", "--short")).toBe(" D a.txt\n M image.bin\n D other.txt\n?? b.txt");
  expect(run.repo.snapshot()).toMatchObject({ "b.txt": MINE, "image.bin": "\0\xff\x02" });
  expect(statSync(run.repo.at("b.txt").path).mode & 0o100).toBe(0o100);
});

test.each([
  ["core.autocrlf", (repo: Folder) => repo.git("config", "core.autocrlf", "true")],
  ["an attribute", (repo: Folder) => repo.write(".gitattributes", "a.txt text eol=crlf\n")],
])("line ends that %s converts stay converted", async (_by, convert) => {
  using run = reviewed();
  convert(run.repo);
  run.repo.write("a.txt", text({ 7: "mine" }, "\r\n"));
  await run.apply();
  expect(run.repo.read("a.txt")).toBe(BOTH.replaceAll("\n", "\r\n"));
});

test("conflicts of every kind are named, and no file is written", async () => {
  using run = reviewed(
    (repo) => {
      for (const path of ["a.txt", "deleted.txt", "new.txt", "fine.txt", "image.bin"])
        repo.write(path, AGENT);
      rmSync(repo.at("other.txt").path);
    },
    { "deleted.txt": "old\n", "image.bin": "\0old" },
  );
  run.repo.write("a.txt", text({ 5: "mine" }));
  run.repo.git("add", "a.txt");
  for (const path of ["new.txt", "other.txt", "image.bin"]) run.repo.write(path, "\0mine\n");
  rmSync(run.repo.at("deleted.txt").path);
  expect(await run.refusal()).toMatch(
    /conflict in a.txt, deleted.txt, image.bin, new.txt, other.txt\. Nothing/,
  );
});

test("ignored files and links are not overwritten or followed", async () => {
  using run = reviewed((repo) => ["local", "cache/a", "out/a"].map((path) => repo.write(path, "agent\n")));
  run.repo.write(".git/info/exclude", "local\ncache\nout\n");
  run.repo.write("local/notes", "mine\n");
  run.repo.write("cache", "mine\n");
  symlinkSync("local", run.repo.at("out").path);
  expect((await run.refusal()).match(/[\w/]+(?= \(untracked)/g)).toEqual(["cache", "local/notes", "out"]);
});

test("a sparse checkout gets new files, and a change to one that it leaves out is not dropped", async () => {
  using run = reviewed((repo) => ["far/a", "new/a"].map((path) => repo.write(path, "agent\n")), {
    "far/a": "old\n",
    "near/a": "near\n",
  });
  run.repo.git("sparse-checkout", "set", "--cone", "--sparse-index", "near");
  expect(await run.refusal()).toContain("far/a (not checked out)");
  run.repo.git("sparse-checkout", "set", "far");
  await run.apply();
  expect(run.repo.snapshot()).toMatchObject({ "far/a": "agent\n", "new/a": "agent\n" });
  expect(run.repo.snapshot()).not.toHaveProperty("near/a");
});

test("a filter that fails halfway leaves the files as they were", async () => {
  using run = reviewed((repo) => ["a.txt", "b.txt", "z.bad"].map((path) => repo.write(path, AGENT)));
  run.repo.write("a.txt", MINE);
  run.repo.write(".gitattributes", "*.bad filter=broken\n");
  for (const setting of ["clean cat", "smudge false", "required true"])
    run.repo.git("config", ...`filter.broken.${setting}`.split(" "));
  expect(await run.refusal()).toContain("could not be written");
});

test.each<[string, boolean, (repo: Folder) => unknown]>([
  ["untouched", false, (repo) => repo.commit("Mine", { "a.txt": MINE })],
  ["only checked out", false, (repo) => repo.git("switch", BRANCH)],
  ["picked without a commit", true, (repo) => repo.git("cherry-pick", "--no-commit", BRANCH)],
  [
    "picked and reverted",
    false,
    (repo) => {
      repo.git("cherry-pick", BRANCH);
      repo.git("revert", "--no-edit", "HEAD");
    },
  ],
  [
    "picked with its conflict resolved",
    true,
    (repo) => {
      repo.commit("Mine", { "a.txt": text({ 5: "mine" }) });
      repo.run("git", ["cherry-pick", BRANCH]);
      repo.write("a.txt", text({ 5: "mine and the agent's" }));
      repo.git("commit", "--all", "--no-edit");
    },
  ],
  [
    "squashed, changed again, and left for another branch",
    true,
    (repo) => {
      repo.git("branch", "elsewhere");
      repo.commit("Squash", { "a.txt": BOTH });
      repo.commit("Later", { "a.txt": text({ 5: "later" }) });
      repo.git("switch", "elsewhere");
    },
  ],
])("changes that were %s have landed: %s", async (_how, hasLanded, act) => {
  using run = reviewed();
  act(run.repo);
  expect(await run.hasLanded()).toBe(hasLanded);
});
