// A brief checked against git.
import { rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { ClaudeSession, type Folder, Sandbox } from "@lorepin/testkit";
import { describe, expect, test } from "vitest";
import { AFTER, BEFORE, briefIn, json, project, work } from "./helpers.ts";

const sinceIn = (repo: Folder) => json(repo, "brief").since;

describe.each([
  ["ended", (session: ClaudeSession) => session.end()],
  ["was killed", () => sleep(20)],
])("after a conversation that %s", (_how, end) => {
  test.each([
    ["left alone", () => {}, { uncommitted: ["src/cart.js"], changed: [], editsGone: [] }],
    [
      "committed as it was",
      (repo: Folder) => repo.commit("Mine"),
      { uncommitted: [], changed: [], commits: [{ subject: "Mine" }] },
    ],
    [
      "changed by hand",
      (repo: Folder) => repo.write("src/cart.js", `${AFTER}// more\n`),
      { changed: ["src/cart.js"], editsGone: [] },
    ],
    [
      "stashed",
      (repo: Folder) => repo.git("stash"),
      { changed: [], editsGone: ["src/cart.js"], commits: [] },
    ],
    [
      "deleted",
      (repo: Folder) => rmSync(repo.at("src").path, { recursive: true }),
      { editsGone: ["src/cart.js"] },
    ],
  ])("a file that was %s", async (_what, change, expected) => {
    using box = new Sandbox();
    const repo = project(box);
    await end(work(repo));
    change(repo);
    expect(sinceIn(repo)).toMatchObject(expected);
  });
});

test("each brief looks again: content counts, not the time, and a kept answer does not outlive a change", () => {
  using box = new Sandbox();
  const repo = project(box);
  work(repo).bash("npm test", "1 failed", 1).end();
  repo.git("stash");
  expect(briefIn(repo)).toMatch(
    /files have changed since.*latest first: src\/cart\.js\nThose edits are not in the working tree now: src\/cart\.js/s,
  );
  repo.git("stash", "pop");
  expect(briefIn(repo)).toMatch(/`npm test` \(exit 1\).*src\/cart\.js \(uncommitted\)\n<\/lorepin-brief>$/s);
  repo.commit("Add `docs` $(now)", { "docs.md": "" });
  expect(briefIn(repo)).toMatch(
    /src\/cart\.js\nCommits since.*\n- \w{7} “Add `docs` \$\(now\)” by Dev\nOther files those commits changed: docs\.md\n/,
  );
});

test("an edit by hand between two turns is not taken for the agent's", () => {
  using box = new Sandbox();
  const repo = project(box);
  const session = work(repo);
  session.hook("Stop");
  repo.write("src/cart.js", `${AFTER}// mine\n`);
  session.user("Thanks, what time is it?").reply("Noon.").end();
  expect(briefIn(repo)).toContain("Changed since, outside that conversation: src/cart.js");
});

test("the conversation's own commit is no news, and is followed through a rebase and a reset", () => {
  using box = new Sandbox();
  const repo = project(box);
  repo.git("switch", "-c", "fix");
  work(repo).shell("git commit -am Round").end();
  expect(briefIn(repo)).toMatch(/Commits:\n- \w{7} “Round”\n<\/lorepin-brief>/);
  repo.git("switch", "main");
  repo.commit("Upstream", { other: "" });
  repo.git("rebase", "main", "fix");
  expect(briefIn(repo)).toContain(`“Round” (rewritten as ${repo.git("rev-parse", "--short=7", "HEAD")})`);
  expect(sinceIn(repo)).toMatchObject({ commits: [{ subject: "Upstream" }], changed: [] });
  repo.git("reset", "--hard", "main");
  expect(briefIn(repo)).toMatch(/“Round” \(not on this branch now\).*not in the working tree now/s);
  expect(repo.read("src/cart.js")).toBe(BEFORE);

  // Once git has pruned the commit, the rest of history must not pass for new.
  repo.git("reflog", "expire", "--expire=now", "--all");
  repo.git("gc", "--prune=now");
  repo.commit("Later");
  expect(briefIn(repo)).toContain("Goal:");
  expect(briefIn(repo)).not.toContain("“Start”");
});

test("with nothing new, the start after a conversation's end needs no git at all", () => {
  using box = new Sandbox();
  const repo = project(box);
  work(repo).shell("git commit -am Round").write("tax.js", "1").end();
  box.env.PATH = box.home.path;
  const { stdout } = new ClaudeSession(repo).hook("SessionStart");
  expect(JSON.parse(stdout)).toEqual({
    hookSpecificOutput: {
      hookEventName: "SessionStart",
      additionalContext: expect.stringContaining("tax.js (uncommitted), src/cart.js\n"),
    },
  });
});
