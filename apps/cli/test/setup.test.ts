import { CLI, ClaudeSession, GOAL, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { project, work } from "./helpers.ts";

const SETTINGS = ".claude/settings.json";

test("a result that has failed is still printed, with its cause on stderr, and exits 1", () => {
  using box = new Sandbox().bare();
  box.home.write(".cursor/mcp.json", "{ nope");
  expect(box.cli("install", "--yes")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("Cursor was left as it is."),
    stderr: expect.stringContaining("mcp.json is not valid at line 1"),
  });
});

test("the installed hook runs from a shell, when Node's own path has spaces, quotes and brackets", () => {
  using box = new Sandbox({ homeName: `o'neil "dev" [1] $(id)` });
  const repo = project(box);
  work(repo).end();
  const node = box.home.at("node").path;
  box.run("cp", [process.execPath, node]);
  repo.run(node, [CLI, "install", "claude-code", "--yes"]);
  const { command } = JSON.parse(box.home.read(SETTINGS)).hooks.SessionStart[0].hooks[0];
  expect(command).toContain("neil");
  expect(repo.lorepin("doctor")).toMatch(/warn +claude-code +Connected to another copy/);
  expect(
    repo.run("sh", ["-c", command], { input: new ClaudeSession(repo).payload("SessionStart") }).stdout,
  ).toContain(GOAL);
});

test("a hook outlasts its Node, and follows a newer Lorepin", () => {
  using box = new Sandbox();
  const repo = project(box);
  work(repo).end();
  box.run("cp", [process.execPath, "old-node"]);
  repo.run(box.at("old-node").path, [CLI, "install", "claude-code"]);
  box.run("rm", ["old-node"]);
  const { command } = JSON.parse(box.home.read(SETTINGS)).hooks.SessionStart[0].hooks[0];
  expect(
    repo.run("sh", ["-c", command], { input: new ClaudeSession(repo).payload("SessionStart") }).stdout,
  ).toContain(GOAL);
  const starter = ".local/share/lorepin/start";
  repo.lorepin("todo");
  const current = box.home.read(starter);
  expect(current).toContain(process.execPath);
  box.home.write(starter, current.replace(/Lorepin \S+/, "$&-beta.1"));
  repo.lorepin("todo");
  expect(box.home.read(starter)).toBe(current);
});

test("doctor says what is wrong with the connection, and how to fix it", () => {
  using box = new Sandbox();
  const repo = project(box);
  const finding = () => {
    const { stdout, status } = repo.cli("doctor", "--json");
    return { ...JSON.parse(stdout).find(({ check }) => check === "claude-code"), exitCode: status };
  };
  box.folder("home/.claude");
  expect(finding()).toMatchObject({ status: "warn", hint: "Run `lorepin install claude-code`." });
  repo.lorepin("install", "claude-code", "--yes");
  expect(finding().status).toBe("ok");
  const settings = box.home.read(SETTINGS);
  const breakages = [
    [settings.replace('"Stop"', '"Other"'), "missing: Stop hook"],
    [settings.replace(box.home.path, "/gone"), "start, which no longer exists"],
    [settings.replace("{", '{"disableAllHooks": true,'), "disableAllHooks"],
    [settings.slice(0, -5), "is not valid at line"],
  ];
  for (const [text, message] of breakages) {
    box.home.write(SETTINGS, text);
    expect(finding()).toMatchObject({
      status: "fail",
      message: expect.stringContaining(message),
      exitCode: 1,
    });
  }
});

test("the status line is only installed when asked for, runs, and never replaces the user's own", () => {
  using box = new Sandbox({ homeName: `o'neil "dev" [1]` });
  const repo = project(box);
  repo.lorepin("focus", "Rounding");
  repo.lorepin("todo", "add", "Round tax", "--priority", "high");
  const settings = () => JSON.parse(box.home.read(SETTINGS));
  box.home.write(SETTINGS, '{\n  "model": "opus"\n}\n');
  box.lorepin("install", "claude-code");
  expect(settings().statusLine).toBeUndefined();
  box.lorepin("install", "claude-code", "--statusline");
  const input = JSON.stringify({
    workspace: { current_dir: repo.at("src").path },
    model: { display_name: "Opus" },
    context_window: { used_percentage: null },
  });
  expect(box.run("sh", ["-c", settings().statusLine.command], { input }).stdout).toBe(
    "shop · main · Rounding · 1 todo (1 urgent) · Opus\n",
  );
  expect(box.lorepin("doctor")).toMatch(/ok +claude-code/);
  box.lorepin("uninstall");
  expect(box.home.read(SETTINGS)).toBe('{\n  "model": "opus"\n}\n');

  box.home.write(SETTINGS, '{ "statusLine": { "type": "command", "command": "mine.sh" } }');
  expect(box.cli("install", "claude-code", "--statusline").stderr).toContain(
    "a status line of yours, which was kept",
  );
  expect(settings().statusLine.command).toBe("mine.sh");
});
