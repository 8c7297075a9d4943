// What only the command line shows of the git commands. The rest is in packages/git-tracker/test.
import { chmodSync } from "node:fs";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { json, project } from "./helpers.ts";

test("what follows -- is a name, a refusal exits with 1, and `git` alone is the summary", () => {
  using box = new Sandbox();
  const repo = project(box);
  repo.write("-rf", "1");
  repo.lorepin("git", "commit", "--message=-n odd", "--", "-rf");
  expect(repo.git("show", "--name-only", "--format=%s")).toBe("-n odd\n\n-rf");
  expect(repo.cli("git", "checkout", "--", "-f")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("There is no branch -f"),
  });
  repo.lorepin("git", "checkout", "-b", "fix");
  expect(repo.lorepin("git")).toContain("On branch fix");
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
