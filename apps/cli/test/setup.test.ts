import { existsSync, rmSync } from "node:fs";
import { CLI, ClaudeSession, GOAL, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { json, project, work } from "./helpers.ts";

const SETTINGS = ".claude/settings.json";

test("init takes in both clients' transcripts, touches no file of the user's, and can be run again", () => {
  using box = new Sandbox().bare();
  const repo = box.repo("shop", { "AGENTS.md": "Be brief.\r\n", "src/a.js": "" });
  new ClaudeSession(repo.at("src"), { daysAgo: 2 }).user(GOAL).write("cart.js", "1");
  for (const [id, cwd] of [
    ["ours", repo.path],
    ["theirs", box.repo("other").path],
  ]) {
    const records = [
      { type: "session_meta", payload: { id, cwd, git: { branch: "main" } } },
      {
        type: "event_msg",
        timestamp: new Date(),
        payload: { type: "user_message", message: `Is this ${id}?` },
      },
    ];
    box.home.write(
      `.codex/sessions/2026/01/02/rollout-${id}.jsonl`,
      records.map((it) => JSON.stringify(it)).join("\n"),
    );
  }
  const [home, status] = [box.home.snapshot(), repo.git("status", "--porcelain", "--ignored")];

  const output = repo.at("src").lorepin("init", "--no-instructions");
  expect(output).toContain(`Lorepin is set up in ${repo.path}, with 2 conversations on record.`);
  expect(output).toContain("Run `lorepin install claude-code` to connect it.");
  expect(repo.lorepin("brief")).toMatch(/Round the cart.*src\/cart\.js.*Codex.*Is this ours/s);
  expect(json(repo, "init", "--no-instructions")).toMatchObject({
    wasInitialized: true,
    sessions: 2,
    connections: [
      { client: "claude-code", status: "declined" },
      { client: "codex", status: "declined" },
    ],
  });
  rmSync(box.home.at(".local/share/lorepin").path, { recursive: true });
  expect([box.home.snapshot(), repo.git("status", "--porcelain", "--ignored")]).toEqual([home, status]);
});

test("in a folder without git, init makes a repository and commits only when asked", () => {
  using box = new Sandbox();
  const [plain, asked] = [box.folder("plain"), box.folder("asked")];
  for (const folder of [plain, asked]) folder.write("a.txt", "");
  expect(plain.lorepin("init", "--yes")).toContain("nothing is committed");
  expect([plain.git("rev-list", "--all"), plain.git("status", "--porcelain")]).toEqual([
    "",
    "?? CLAUDE.md\n?? a.txt",
  ]);
  for (const file of [".env", ".env.production", ".env.example", "id_rsa", "node_modules/a.js"])
    asked.write(file, "");
  asked.lorepin("init", "--commit");
  expect(asked.git("ls-tree", "--name-only", "HEAD")).toBe(".env.example\nCLAUDE.md\na.txt");
  asked.write("b.txt", "");
  asked.lorepin("init", "--commit");
  expect(asked.git("status", "--porcelain")).toBe(
    "?? .env\n?? .env.production\n?? b.txt\n?? id_rsa\n?? node_modules/",
  );
});

test("init makes no repository in the home folder or above it, and does not take dotfiles for the project", () => {
  using box = new Sandbox();
  for (const folder of [box.home, box]) {
    expect(folder.cli("init", "--yes")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("home folder"),
    });
    expect(existsSync(folder.at(".git").path)).toBe(false);
  }
  box.home.git("init");
  const folder = box.folder("home/code/new");
  expect(json(folder, "init")).toMatchObject({ root: folder.path, createdRepository: true });
});

test("install shows its plan first, and --dry-run stops there", () => {
  using box = new Sandbox();
  const plan = box.lorepin("install", "claude-code", "--dry-run", "--yes");
  expect(plan).toMatch(
    /settings\.json\n {2}\+ SessionStart hook.*allow rule: mcp__lorepin__context.*\.claude\.json\n {2}\+ MCP server/s,
  );
  expect(box.home.snapshot()).toEqual({});
  expect(box.lorepin("install", "claude-code", "--yes")).toContain(
    plan.replace("Nothing was changed.", "Claude Code is connected."),
  );
  const installed = box.home.snapshot();
  expect(json(box, "uninstall", "claude-code", "--dry-run")).toMatchObject([{ status: "planned" }]);
  expect(box.home.snapshot()).toEqual(installed);
  box.lorepin("uninstall");
  expect(box.home.snapshot()).toEqual({});
});

test("install does not claim a connection that the client will ignore", () => {
  using box = new Sandbox();
  box.home.write(SETTINGS, "{\n  // mine\n}\n");
  expect(box.lorepin("install", "claude-code", "--yes")).toMatch(
    /but .*settings\.json has comments.*for Lorepin to work\.$/,
  );
});

test("the allow rules need a yes of their own", () => {
  using box = new Sandbox();
  const rules = () => JSON.parse(box.home.read(SETTINGS)).permissions?.allow;
  expect(box.lorepin("install", "claude-code")).toContain("--allow");
  box.lorepin("install", "claude-code", "--yes", "--no-allow");
  expect(rules()).toBeUndefined();
  box.lorepin("install", "claude-code", "--allow");
  expect(rules()).toEqual(
    "context recall remember goodbye search read summarize todo focus history log"
      .split(" ")
      .map((tool) => `mcp__lorepin__${tool}`),
  );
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

test("doctor says what is wrong with the connection, and how to mend it", () => {
  using box = new Sandbox();
  const repo = project(box);
  const finding = () =>
    JSON.parse(repo.cli("doctor", "--json").stdout).find(({ check }) => check === "claude-code");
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
    expect(finding()).toMatchObject({ status: "fail", message: expect.stringContaining(message) });
    expect(repo.cli("doctor").status).toBe(1);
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
