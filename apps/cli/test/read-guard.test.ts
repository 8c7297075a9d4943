import { DatabaseSync } from "node:sqlite";
import { ClaudeSession, LARGE, onFile, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { project } from "./helpers.ts";

test("it is installed only when asked for, stays through a plain install, and goes without a trace", () => {
  using box = new Sandbox();
  const own =
    '{\n  "hooks": {\n    "PreToolUse": [{ "matcher": "Bash", "hooks": [{ "type": "command", "command": "mine" }] }]\n  }\n}\n';
  box.home.write(".claude/settings.json", own);
  const settings = () => box.home.read(".claude/settings.json");
  box.lorepin("install", "claude-code");
  const plain = settings();
  expect(JSON.parse(plain).hooks.PreToolUse).toMatchObject([{ matcher: "Bash" }, { matcher: "Write" }]);
  expect(box.lorepin("install", "claude-code", "--read-guard")).toContain("+ read guard");
  box.lorepin("install", "claude-code");
  expect(JSON.parse(settings()).hooks.PreToolUse[2]).toMatchObject({
    matcher: "Read",
    hooks: [{ timeout: 5 }],
  });
  box.lorepin("install", "claude-code", "--no-read-guard");
  expect(settings()).toBe(plain);
  box.lorepin("install", "claude-code", "--read-guard");
  box.lorepin("uninstall");
  expect(settings()).toBe(own);
});

test("the hook allows a Read while the store is locked, and declines it afterwards", () => {
  using box = new Sandbox();
  const repo = project(box);
  repo.write("a.js", LARGE);
  const session = new ClaudeSession(repo);
  const read = () => session.hook("PreToolUse", onFile(repo, "a.js"));
  {
    using db = new DatabaseSync(repo.at(".git/lorepin/store.db").path);
    db.exec("BEGIN IMMEDIATE");
    expect(read()).toMatchObject({ status: 0, stdout: "" });
  }
  expect(read()).toMatchObject({ status: 0, stdout: expect.stringMatching(/"deny".*step0/) });
});
