import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { bash, create, hanging, shown, startRunner, traces, workshop, write } from "./dispatch-helpers.ts";
import { json } from "./helpers.ts";

test("a killed runner's edits can be reviewed at once, and hold no deletion of what was withheld", async () => {
  const { reached, step } = hanging();
  await using shop = await workshop({
    files: { ".env": "A=1\n", ".gitignore": "node_modules/\n" },
    script: [bash("echo half > a.txt; git init -q inner"), step],
  });
  const { repo } = shop;
  repo.write("node_modules/left/index.js", "");
  const id = create(repo);
  const { child, ended } = startRunner(repo, id);
  await reached;
  child.kill("SIGKILL");
  await ended;
  const [worktree] = readdirSync(repo.at(".git/worktrees").path);
  repo.write(`.git/worktrees/${worktree}/index.lock`, "");
  expect(repo.cli("dispatch", "remove", id).stderr).toContain("has changes to review");
  const { status, run } = shown(repo, id);
  expect([status, run.outcome, run.leftOut]).toEqual([
    "pending",
    "interrupted",
    ["inner/ (a repository of its own)"],
  ]);
  expect([existsSync(`${run.keptIn}/inner`), traces(repo)]).toEqual([true, [`dispatch-${id}-1`]]);
  repo.lorepin("dispatch", "apply", id, "--force");
  expect(repo.git("status", "--short")).toBe("?? a.txt");
});

test("a runner that is killed during the check leaves its commit to review", async () => {
  await using shop = await workshop({ script: [write("a.txt"), "Done."] });
  const { repo } = shop;
  const id = create(repo, "Write", "--check", "sleep 600");
  const { child, ended } = startRunner(repo, id);
  const isChecking = () => existsSync(repo.at(`.git/worktrees/lorepin-agent-${id}-1-check/index`).path);
  await expect.poll(isChecking, { timeout: 60_000 }).toBe(true);
  process.kill(-child.pid, "SIGKILL");
  await ended;
  expect(json(repo, "dispatch", "list")[0].run).toMatchObject({
    review: "open",
    changes: { files: [{ path: "a.txt" }] },
  });
  expect(traces(repo)).toEqual([`dispatch-${id}-1`]);
});
