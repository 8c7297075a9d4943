import { createGit } from "@lorepin/core-store/internal";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { gitLog } from "../src/log.ts";

test("a log of one field has a record for each commit, and none without a match", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", { "a.txt": "1" });
  const log = (path: string) =>
    gitLog(createGit(repo.path, repo), {
      fields: { sha: "%H" },
      revisions: ["HEAD"],
      paths: [path],
      limit: 5,
    });
  expect(await log("a.txt")).toEqual([{ sha: repo.git("rev-parse", "HEAD") }]);
  expect(await log("b.txt")).toEqual([]);
});
