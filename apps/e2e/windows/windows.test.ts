// What only Windows does. `npm run test:windows` runs it under Wine.
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { lineCall } from "@lorepin/core-store/internal";
import { AFTER, CART, CLI, ClaudeSession, Folder, GOAL, HOOK, Sandbox, toldBy } from "@lorepin/testkit";
import { beforeAll, expect, test } from "vitest";

const NOTE = "Totals are whole cents, never floats.";
const FAILURE = "not ok 1 - rounds the total\n# fail 1";

beforeAll(() => expect(process.platform).toBe("win32"));

function shop(box: Sandbox) {
  const repo = box.repo("shop", { "src/cart.js": CART, "src/money.js": "" });
  repo.lorepin("init", "--no-install", "--no-instructions");
  return repo;
}

const lowerDrive = (path: string) => path[0].toLowerCase() + path.slice(1);
const asInUri = (path: string) => `/${lowerDrive(path).replaceAll("\\", "/")}`;
const asInGitBash = (path: string) => asInUri(path).replace(":", "");

const findings = (folder: Folder) =>
  Object.fromEntries(JSON.parse(folder.cli("doctor", "--json").stdout).map((it) => [it.check, it]));

const startHookIn = (folder: Folder, file: string) => {
  const [first] = JSON.parse(folder.read(file)).hooks.SessionStart;
  return (first.hooks?.[0] ?? first).command;
};

/** Runs a hook's line in each shell that a client may use. */
function inEachShell(repo: Folder, line: string) {
  const calls = [false, true].map((prefersBash) => lineCall(line, { env: repo.env, prefersBash }));
  expect(calls.map(([shell]) => shell)).toEqual([
    expect.stringMatching(/pwsh/),
    expect.stringMatching(/bash/),
  ]);
  const batch = repo.at("..").write("hook.cmd", `@${line}\r\n`);
  return [...calls, ["cmd.exe", ["/d", "/c", batch]]].map(([shell, args]) =>
    repo.run(shell, args, { input: new ClaudeSession(repo).payload("SessionStart") }),
  );
}

test("init finds the transcripts that Claude Code in VS Code files under a lower-case drive", () => {
  using box = new Sandbox();
  const repo = box.repo();
  const inEditor = new Folder(lowerDrive(repo.path), repo.env);
  const { file } = new ClaudeSession(inEditor).user(GOAL).write("src/cart.js", AFTER);
  expect(file).toMatch(/projects\\[a-z]--/);
  // Wine dates a folder's creation by its last change, so a new file would make it newer than the conversation.
  repo.lorepin("init", "--no-install", "--no-instructions");
  expect(repo.lorepin("brief")).toMatch(new RegExp(`${GOAL}.*src/cart.js`, "s"));
});

test("Cursor gets the brief, however it spells its workspace", () => {
  using box = new Sandbox();
  const repo = shop(box);
  new ClaudeSession(repo).user(GOAL).write("src/cart.js", AFTER).end();
  for (const root of [
    asInUri(repo.path),
    pathToFileURL(repo.path).href,
    `\\\\?\\${repo.path.toUpperCase()}`,
  ]) {
    const payload = { hook_event_name: "sessionStart", conversation_id: root, workspace_roots: [root] };
    const { stdout } = box.run(process.execPath, [HOOK, "cursor"], {
      input: `\ufeff${JSON.stringify(payload)}`,
    });
    expect(JSON.parse(stdout).additional_context).toContain(GOAL);
  }
});

test.each([
  ["Bash", (path: string) => `cd ${asInGitBash(path)} && echo 1 > src/money.js && npm test`],
  ["PowerShell", (path: string) => `cd ${path}; Set-Content src\\money.js 1; npm test`],
])("a failure is settled by a run in %s that starts with cd, whose edit is seen", (tool, command) => {
  using box = new Sandbox();
  const repo = shop(box);
  const session = new ClaudeSession(repo).user(GOAL).write("src/cart.js", AFTER).bash("npm test", FAILURE, 1);
  expect(repo.lorepin("brief")).toContain("rounds the total");
  repo.write("src/money.js", "1\n");
  session.tool(tool, { command: command(repo.path) }, { content: "# pass 1" }).end();
  const brief = repo.lorepin("brief");
  expect(brief).not.toContain("rounds the total");
  expect(
    JSON.parse(repo.lorepin("handoff", "--json"))
      .files.map(({ path }) => path)
      .sort(),
  ).toEqual(["src/cart.js", "src/money.js"]);
});

test("an edit with a lower-case drive, or with a relative path, is to the project's file", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const session = new ClaudeSession(repo).user(GOAL);
  for (const file_path of [lowerDrive(repo.write("src/cart.js", AFTER)), "src\\money.js"])
    session.tool("Edit", { file_path }, { content: "Updated" });
  repo.write("src/money.js", "1\n");
  session.end();
  const brief = repo.lorepin("brief");
  expect(brief).toMatch(/src\/cart.js.*src\/money.js|src\/money.js.*src\/cart.js/);
  expect(brief).not.toMatch(/outside|not in the working tree|:\/|\\/i);
  expect(repo.lorepin("read", asInGitBash(repo.at("src/cart.js").path))).toContain("Math.round");
});

test("a rule that denies a full path holds for every spelling of it", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const file = repo.at("src/cart.js").path;
  repo.write(
    ".claude/settings.json",
    JSON.stringify({ permissions: { deny: [`Read(/${asInGitBash(file)})`] } }),
  );
  const agent = repo.with({ CLAUDE_CODE_SESSION_ID: "1" });
  for (const spelling of ["src\\cart.js", lowerDrive(file), `\\\\?\\${file.toUpperCase()}`])
    expect(agent.cli("read", spelling)).toMatchObject({
      stdout: "",
      stderr: expect.stringContaining("Read(//"),
    });
});

test("a deny rule holds in Windows' own spelling, and -C takes any spelling", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const file = repo.at("src/cart.js").path;
  const agent = repo.with({ CLAUDE_CODE_SESSION_ID: "1" });
  for (const path of [file, file.replaceAll("\\", "/"), ".\\src\\cart.js", "src\\**"]) {
    repo.write(".claude/settings.json", JSON.stringify({ permissions: { deny: [`Read(${path})`] } }));
    expect(agent.cli("read", "src/cart.js")).toMatchObject({
      stdout: "",
      stderr: expect.stringContaining(`Read(${path})`),
    });
  }
  repo.write(".claude/settings.json", "{}");
  for (const folder of [asInGitBash(repo.path), asInUri(repo.path)])
    expect(box.lorepin("-C", folder, "read", "src/cart.js")).toContain("export");
});

test("programs with Windows' endings are checks", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const session = new ClaudeSession(repo).user(GOAL).write("src/cart.js", AFTER);
  for (const command of [
    "npm.cmd test",
    ".\\gradlew.bat test",
    "python.exe -m pytest tests\\a.py",
    "pytest.exe tests\\b.py",
  ])
    session.tool("PowerShell", { command }, { content: "Exit code 1\nIt went wrong", isError: true });
  session.end();
  expect(JSON.parse(repo.lorepin("handoff", "--json")).failures).toHaveLength(4);
});

test("Claude Code's PowerShell tool gets cues", () => {
  using box = new Sandbox().bare();
  const repo = shop(box);
  repo.lorepin("remember", NOTE, "--about", "src/cart.js");
  repo.lorepin("install", "claude-code", "--yes");
  const { hooks } = JSON.parse(box.home.read(".claude/settings.json"));
  for (const event of ["PostToolUse", "PostToolUseFailure"])
    expect(hooks[event][0].matcher.split("|")).toContain("PowerShell");
  const use = {
    tool_name: "PowerShell",
    tool_input: { command: "Get-Content src\\cart.js" },
    tool_response: {},
  };
  expect(toldBy(new ClaudeSession(repo).hook("PostToolUse", use).stdout)).toContain(NOTE);
});

test("with no sh on the PATH and the user name O'Brien, hooks run in every shell, and old ones are replaced", () => {
  using box = new Sandbox({ homeName: "Ann O'Brien" }).bare();
  expect(box.run("sh", ["-c", "exit"]).error).toMatchObject({ code: "ENOENT" });
  const copy = box.home.at("AppData/Roaming/npm/node_modules/lorepin").path;
  for (const name of ["bin", "dist", "package.json"])
    cpSync(join(CLI, "../..", name), join(copy, name), { recursive: true });
  const repo = shop(box);
  const lorepin = (...args: string[]) =>
    repo.run(process.execPath, [join(copy, "bin/lorepin.cjs"), ...args]).stdout;
  new ClaudeSession(repo).user(GOAL).write("src/cart.js", AFTER).end();

  const posixWord = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`;
  const old = `& ${[process.execPath, join(copy, "dist/lorepin-hook.cjs")].map(posixWord).join(" ")} codex`;
  box.home.write(
    ".codex/hooks.json",
    JSON.stringify({ hooks: { SessionStart: [{ hooks: [{ type: "command", command: old }] }] } }),
  );
  for (const client of ["codex", "claude-code"]) lorepin("install", client, "--yes");
  expect(JSON.parse(box.home.read(".codex/hooks.json")).hooks.SessionStart).toHaveLength(1);
  const line = startHookIn(box.home, ".codex/hooks.json");
  expect(line).toContain("O'Brien");
  for (const { stdout } of inEachShell(repo, line)) expect(toldBy(stdout)).toContain(GOAL);

  const checked = JSON.parse(lorepin("doctor", "--json")).filter(({ check }) =>
    /codex|claude-code/.test(check),
  );
  expect(checked.map(({ message }) => message)).toEqual([
    expect.stringContaining("Its hook and its MCP server answer"),
    "Its hooks are not trusted yet.",
  ]);
  lorepin("uninstall");
  expect(
    Object.entries(box.home.snapshot()).filter(
      ([file, text]) => file.startsWith(".") && /lorepin-hook/.test(text),
    ),
  ).toEqual([]);
});

test("a project's hooks run in every shell or are silent, and doctor starts npm's lorepin.cmd", () => {
  using box = new Sandbox().bare();
  const repo = shop(box);
  new ClaudeSession(repo).user(GOAL).write("src/cart.js", AFTER).end();
  for (const folder of [".claude", ".codex", ".copilot"]) box.folder(`home/${folder}`);
  repo.lorepin("install", "--project");
  const line = startHookIn(repo, ".claude/settings.json");
  // Under Wine, bash warns that it does not know this Windows.
  for (const { status, stdout, stderr } of inEachShell(repo, line))
    expect([status, stdout, stderr.replace(/Cygwin WARNING:[\s\S]*?problems.html\s*/g, "")]).toEqual([
      0,
      "",
      "",
    ]);
  box.withLorepin();
  for (const { stdout } of inEachShell(repo, line)) expect(toldBy(stdout)).toContain(GOAL);
  const checked = findings(repo);
  expect(checked["claude-code"].message).toContain("answer, from this project's settings");
  expect(checked.codex.message).toBe("Its hooks are not trusted yet.");
});

test("the claude-cli model starts npm's claude.cmd, with its arguments whole", () => {
  using box = new Sandbox().bare();
  const result = {
    is_error: false,
    structured_output: { summary: "Rounded by the model.", decisions: [], openQuestions: [], nextSteps: [] },
    usage: { input_tokens: 1, output_tokens: 1 },
  };
  box.withProgram(
    "claude",
    `require("node:fs").writeFileSync(${JSON.stringify(box.at("args").path)}, JSON.stringify(process.argv));
     process.stdin.resume().on("end", () => console.log(${JSON.stringify(JSON.stringify(result))}));`,
  );
  const repo = shop(box);
  repo.lorepin("config", "set", "llm.provider", "claude-cli");
  new ClaudeSession(repo).user(GOAL).write("src/cart.js", AFTER);
  expect(repo.lorepin("goodbye", "Bye")).toContain("Rounded by the model.");
  const args = JSON.parse(box.read("args"));
  expect(args[args.indexOf("--tools") + 1]).toBe("");
  expect(JSON.parse(args[args.indexOf("--json-schema") + 1]).properties).toHaveProperty("summary");
});

// On a real Windows this starts the daemon for the real user, so it is meant for Wine and for CI's throwaway machines.
test("daemon install makes a scheduled task, and uninstall removes it", () => {
  using box = new Sandbox().bare();
  box.env.USERNAME = process.env.USERNAME;
  const task = `Lorepin daemon ${process.env.USERNAME}`;
  const exists = () => box.run("schtasks", ["/change", "/tn", task, "/enable"]).status === 0;
  expect(exists()).toBe(false);
  const { file } = JSON.parse(box.lorepin("daemon", "install", "--json"));
  try {
    expect(exists()).toBe(true);
    expect(readFileSync(file, "utf16le")).toContain(`"${CLI}" "daemon" "run"`);
    expect(box.lorepin("daemon", "status")).toContain("Installed in Task Scheduler.");
  } finally {
    box.lorepin("daemon", "uninstall");
  }
  expect([exists(), existsSync(file)]).toEqual([false, false]);
});
