import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import {
  bash,
  create,
  hanging,
  perform,
  shown,
  startRunner,
  traces,
  workshop,
  write,
} from "./dispatch-helpers.ts";
import { briefIn, json } from "./helpers.ts";

const reviews = (repo, id) => shown(repo, id).runs.map(({ review }) => review);

test("applying to another branch needs a yes, or that branch's name", async () => {
  await using shop = await workshop({ script: [write("a.txt"), "Done.", write("b.txt"), "Done."] });
  const { repo } = shop;
  const [first, second] = [(await perform(repo)).id, (await perform(repo)).id];
  repo.git("switch", "--create", "release");
  expect(shown(repo, first).otherBranch.question).toMatch(
    /queued on branch main\. Apply it to branch release\?/,
  );
  for (const args of [[], ["--force"], ["--onto", "main", "--yes"]])
    expect(repo.cli("dispatch", "apply", first, ...args).stderr).toContain("branch release");
  expect([repo.git("status", "--short"), reviews(repo, first)]).toEqual(["", ["open"]]);
  repo.lorepin("dispatch", "apply", first, "--yes");
  repo.lorepin("dispatch", "apply", second, "--onto", "release");
  expect(repo.git("status", "--short")).toBe("?? a.txt\n?? b.txt");
});

test("each run is reviewed on its own, and one that was cherry-picked is applied, not discarded", async () => {
  await using shop = await workshop({ script: ["a", "b", "c", "d"].flatMap((it) => [write(it), "Done."]) });
  const { repo } = shop;
  const { id } = await perform(repo);
  for (const _ of "bcd") {
    repo.lorepin("dispatch", "retry", id);
    await repo.call("dispatch", "run");
  }
  repo.git("cherry-pick", `dispatch-${id}-1`);
  expect(repo.lorepin("dispatch", "apply", id)).toContain("Still to review: run 1, 2, 3.");
  repo.lorepin("dispatch", "discard", id, "--attempt", "3");
  expect(traces(repo)).toEqual([`dispatch-${id}-1`, `dispatch-${id}-2`]);
  for (const text of [repo.lorepin("dispatch", "list"), briefIn(repo)])
    expect(text).toContain("1 file applied, run 1 and 2 to review");
  expect(repo.lorepin("dispatch", "discard", id)).toMatch(/run 1 are in your branch.*\nDiscarded .* run 2/);
  expect([reviews(repo, id), traces(repo)]).toEqual([["applied", "discarded", "discarded", "applied"], []]);
});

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
