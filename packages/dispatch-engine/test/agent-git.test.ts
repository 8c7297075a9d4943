// The git that an agent has in its sandbox.
import { chmodSync, rmSync } from "node:fs";
import { data, initProject } from "@lorepin/feature-testkit";
import { expect, test } from "vitest";
import { agentsCheck, bash, perform, traces, workshop } from "./helpers.ts";

test("an agent's git works in a SHA-256 repository, with its branches, tags and line ends", async () => {
  const script =
    "printf 'b\\r\\n' >> a.txt; git status --short; git describe; git log --format=%s main..next; git diff --numstat";
  await using shop = await workshop({ script: [bash(script), "Done."] });
  const { repo } = shop;
  rmSync(repo.at(".git").path, { recursive: true });
  repo.git("init", "--object-format=sha256");
  repo.git("config", "core.autocrlf", "true");
  repo.git("config", "core.safecrlf", "false");
  repo.commit("Start", { "a.txt": "a\n" });
  repo.git("tag", "--annotate", "--message", "One", "v1");
  repo.git("branch", "next", repo.git("commit-tree", "-p", "HEAD", "-m", "Next", "HEAD^{tree}"));
  await initProject(repo);
  const { id, status } = await perform(repo, { check: "git diff --quiet HEAD -- README.md" });
  expect([status, shop.results()]).toEqual(["completed", [" M a.txt\nv1\nNext\n1\t0\ta.txt\n[exit 0]"]]);
  await data(repo, "dispatch apply", { id });
  expect(repo.read("a.txt")).toBe("a\r\nb\r\n");
  expect([(await agentsCheck(repo)).message, traces(repo)]).toEqual([
    expect.stringContaining("The sandbox works."),
    [],
  ]);
});

test("a long history is cut, and stays readable up to the cut", async () => {
  await using shop = await workshop({
    script: [bash("git log --patch --format=%s | grep -c ^Step"), "Done."],
  });
  const step = (n) =>
    `commit refs/heads/long\ncommitter Dev <d@e> ${n} +0000\ndata <<E\nStep\nE\nM 644 inline n.js\ndata <<E\n${n}\nE\n`;
  const input = Array.from({ length: 1100 }, (_, n) => step(n + 1)).join("");
  shop.repo.run("git", ["fast-import", "--quiet"], { input });
  shop.repo.git("switch", "long");
  await perform(shop.repo);
  expect(shop.results()).toEqual(["1001\n[exit 0]"]);
});

test("where git fails in the sandbox, no model is called, the task stays queued and doctor says why", async () => {
  await using shop = await workshop();
  const { box, model } = shop;
  // This git needs a file that the sandbox hides.
  const settings = box.home.write("git-settings", "");
  const real = shop.repo.run("which", ["git"]).stdout.trim();
  chmodSync(box.write("wrappers/git", `#!/bin/sh\n. ${settings}\nexec ${real} "$@"\n`), 0o755);
  const repo = shop.repo.with({ PATH: `${box.path}/wrappers:${shop.repo.env.PATH}` });
  expect(await perform(repo)).toMatchObject({
    failed: true,
    status: "pending",
    run: { outcome: "postponed", reason: expect.stringContaining("git-settings") },
  });
  expect(await agentsCheck(repo)).toMatchObject({
    status: "warn",
    message: expect.stringContaining("git-settings"),
  });
  expect([model.requests, traces(repo)]).toEqual([[], []]);
});
