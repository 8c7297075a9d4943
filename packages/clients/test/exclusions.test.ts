import { symlinkSync } from "node:fs";
import { locate } from "@lorepin/core-store";
import { type Folder, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { type AgentContext, exclusionsFor } from "../src/registry/exclusions.ts";

const SETTINGS = ".claude/settings.json";
const deny = (...paths: string[]) =>
  JSON.stringify({ permissions: { deny: paths.map((path) => `Read(${path})`) } });
const rulesOf = (repo: Folder, agent: Partial<AgentContext> = {}) =>
  exclusionsFor(locate(repo.path), { env: repo.env, ...agent });
const excluded = (repo: Folder, paths: string[], agent?: Partial<AgentContext>) =>
  paths.filter(rulesOf(repo, agent));

test("Claude Code's patterns match what they do in the client", () => {
  using box = new Sandbox();
  const repo = box.repo("home/my [shop]");
  const cases: [rules: string[], denied: string[], served: string[]][] = [
    [["./a/**"], ["a/f", "n/a/f", "A/f", "a/"], ["ab/f", ""]],
    [["/a/**"], ["a/f"], ["n/a/f"]],
    [["a/b/**"], ["a/b/f"], ["n/a/b/f"]],
    [["./d.txt", "#h", "p (1)/**"], ["d.txt", "n/d.txt", "#h", "p (1)/f"], ["d.txt2"]],
    [["*.env", "!sample.env"], ["x.env", "n/x.env"], ["sample.env"]],
    [["s/**", "!s/pub/**"], ["s/pub/f"], []],
    [["/x.env", "!x.env"], ["x.env"], []],
    [["app/[id]/**", "b[/f"], ["app/[id]/f", "app/i/f", "b[/f"], ["app/x/f"]],
    [["~/my*/a/*.csv"], ["a/f.csv"], ["a/n/f.csv"]],
    [[`/${repo.path}/a/**`, "//**/k.pem"], ["a/f", "n/k.pem"], ["b/f"]],
    [["caf\u00e9/**"], ["cafe\u0301/f"], ["cafe/f"]],
    ...["*", "", "**", "./**", "/**", "//**", "~/**"].map((all) => [[all], ["f", "n/f"], []]),
  ];
  for (const [rules, denied, served] of cases) {
    repo.write(SETTINGS, deny(...rules));
    expect(excluded(repo, [...denied, ...served]), rules.join()).toEqual(denied);
  }
});

test("only deny and ask rules for Read count, and the reason names the rule and its file", () => {
  using box = new Sandbox();
  const repo = box.repo();
  const permissions = { allow: ["Read(a)", "Read(c)"], deny: ["Edit(b)", "ReadMcp"], ask: ["Read(c)"] };
  const file = repo.write(SETTINGS, JSON.stringify({ permissions }));
  expect(excluded(repo, ["a", "b", "c"])).toEqual(["c"]);
  expect(rulesOf(repo)(repo.at("c").path)).toEqual({
    reason: `is excluded by the ask rule \`Read(c)\` in ${file}`,
  });
  repo.write(SETTINGS, JSON.stringify({ permissions: { deny: ["Read"] } }));
  expect(excluded(repo, ["a"])).toEqual(["a"]);
});

test("every layer of settings counts, and one cannot undo another", () => {
  using box = new Sandbox();
  const repo = box.repo().with({ CLAUDE_CODE_MANAGED_SETTINGS_PATH: box.at("etc").path });
  box.write("etc/managed-settings.json", deny("managed"));
  box.write("etc/managed-settings.d/10-team.json", deny("drop-in"));
  box.home.write(".claude/remote-settings.json", deny("remote"));
  box.home.write(SETTINGS, deny("user", "/beside-settings"));
  repo.write(SETTINGS, deny("project", "!managed"));
  repo.write(".claude/settings.local.json", deny("/local"));
  const denied = ["managed", "drop-in", "remote", "user", "project", "local"];
  expect(excluded(repo, [...denied, "beside-settings"])).toEqual(denied);
  box.write("other/settings.json", deny("other"));
  const moved = repo.with({ CLAUDE_CONFIG_DIR: box.at("other").path });
  expect(excluded(moved, ["user", "other"])).toEqual(["other"]);
});

test("rules hold wherever the client was started, through links, and in linked worktrees", () => {
  using box = new Sandbox();
  const repo = box.repo("work/shop", { [`api/${SETTINGS}`]: deny("/keys/**") });
  symlinkSync(repo.path, box.at("link").path);
  box.home.write(SETTINGS, deny("conf/prod.yml", `/${box.path}/link/linked/**`));
  box.write(`work/${SETTINGS}`, deny("shop/above/**"));
  repo.write(".claude/settings.local.json", deny("/local/**", ".claude/worktrees/**"));
  const paths = ["api/keys/a", "linked/a", "local/a", "keys/a", "api/conf/prod.yml", "above/a"];
  const always = paths.slice(0, 3);
  repo.git("worktree", "add", ".claude/worktrees/next");
  for (const checkout of [repo, repo.at(".claude/worktrees/next")]) {
    const startedIn = ({ path }: Folder) => excluded(checkout.with({ CLAUDE_PROJECT_DIR: path }), paths);
    expect(startedIn(repo)).toEqual(always);
    expect(startedIn(repo.at("api"))).toEqual([...always, "api/conf/prod.yml"]);
    expect(startedIn(box.at("work"))).toEqual([...always, "above/a"]);
  }
});

test("a client gets its own rules, and any other agent gets all", () => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.write(SETTINGS, deny("claude"));
  repo.write(".cursorignore", Buffer.from("\ufeff# Data\r\n*.csv\r\n!open.csv\r\n", "utf16le"));
  repo.write(".geminiignore", "\ufeff  /gemini/ \r");
  const paths = ["claude", "a.csv", "gemini/a", "open.csv"];
  const forClients = (...clients: string[]) => excluded(repo, paths, { clients });
  expect(forClients("claude-code")).toEqual(["claude"]);
  expect(forClients("cursor", "gemini")).toEqual(["a.csv", "gemini/a"]);
  for (const clients of [[], ["codex"], ["cursor", "other"]])
    expect(forClients(...clients)).toEqual(paths.slice(0, 3));
});

test("rules that cannot be read exclude all that they could name", () => {
  using box = new Sandbox();
  const repo = box.repo();
  for (const broken of ['{"permissions": {"deny": [', '{"permissions": {"deny": [{}]}}', "\0\0"]) {
    const file = repo.write(`api/${SETTINGS}`, broken);
    expect(rulesOf(repo)("api/a")).toEqual({ reason: expect.stringContaining(file), isUnreadable: true });
    expect(excluded(repo, ["a"])).toEqual([]);
    expect(excluded(repo, ["api/a"], { clients: ["cursor"] })).toEqual([]);
  }
  repo.write(`api/${SETTINGS}`, '// Ours\n{"permissions": {"deny": "Read(a)",}}');
  repo.write(SETTINGS, "");
  symlinkSync("/dev/null", repo.at(".claude/settings.local.json").path);
  expect(excluded(repo, ["api/a", "api/b"])).toEqual(["api/a"]);
});
