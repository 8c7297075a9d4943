// The hooks that the MCP server answers for Claude Code, and the settings that ask it to.
import { chmodSync, renameSync, rmSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import {
  ClaudeSession,
  type Folder,
  holding,
  LARGE,
  onFile,
  Sandbox,
  startHookServer,
  toldBy,
} from "@lorepin/testkit";
import { expect, test } from "vitest";
import { remember, shop } from "./helpers.ts";

const NOTE = "Rounds half up";
const SETTINGS = ".claude/settings.json";

function noted(box: Sandbox, files = {}) {
  const repo = shop(box, files);
  return { repo, note: remember(repo, NOTE, "--about", "src/cart.js#cartTotal") };
}

/** The input of the hook after a new conversation has read the cart. */
const readOfCart = (folder: Folder) =>
  new ClaudeSession(folder).payload("PostToolUse", onFile(folder, "src/cart.js"));

const finding = (folder: Folder) =>
  JSON.parse(folder.cli("doctor", "--json").stdout).find(({ check }) => check === "claude-code");

const typesOf = (box: Sandbox) =>
  Object.entries(JSON.parse(box.home.read(SETTINGS)).hooks).map(
    ([event, groups]) => `${event} ${groups.flatMap(({ hooks }) => hooks.map(({ type }) => type))}`,
  );

test("a served hook says what the command says, shares what was told with it, and is no listed tool", async () => {
  using box = new Sandbox();
  const { repo } = noted(box);
  await using server = await startHookServer(repo);
  const [session, read] = [new ClaudeSession(repo), onFile(repo, "src/cart.js")];
  const served = await server.hook(
    session.payload("PostToolUse", { ...read, tool_response: "x".repeat(2e7) }),
  );
  expect(toldBy(served)).toContain(NOTE);
  expect(new ClaudeSession(repo).hook("PostToolUse", read).stdout).toBe(served);
  expect(session.hook("PostToolUse", read).stdout).toBe("");
  expect(await server.hook(session.payload("PostToolUse", { ...read, agent_id: "a1" }))).toBe(served);
  const cat = {
    tool_name: "Bash",
    tool_input: { command: "cat src/cart.js" },
    tool_response: { stdout: "" },
  };
  expect(await server.hook(new ClaudeSession(repo).payload("PostToolUse", cat))).toBe(served);
  expect((await server.request("tools/list")).tools.map(({ name }) => name)).not.toContain("hook");
});

test("numbers and flags count as such, although they arrive as strings", async () => {
  using box = new Sandbox();
  const repo = shop(box, { "src/steps.js": LARGE });
  await using server = await startHookServer(repo);
  const session = new ClaudeSession(repo);
  const write = () => session.hook("PreToolUse", onFile(repo, "src/steps.js", "Write")).stdout;
  const after = (tool_name: string, tool_input: object, file?: object) =>
    server.hook(session.payload("PostToolUse", { tool_name, tool_input, tool_response: { file } }));
  await after("mcp__lorepin__read", { file: "src/steps.js", full: false });
  expect(write()).toContain("deny");
  const file_path = repo.at("src/steps.js").path;
  await after("Read", { file_path, limit: 10 }, { numLines: 10, totalLines: 600 });
  expect(write()).toContain("deny");
  await after("Read", { file_path, limit: 2000 }, { numLines: 600, totalLines: 600 });
  expect(write()).toBe("");
});

test("it follows the hook's folder into a worktree, but not into another project", async () => {
  using box = new Sandbox();
  const { repo } = noted(box);
  repo.git("worktree", "add", "../side");
  const side = box.at("side");
  side.write("src/cart.js", side.read("src/cart.js").replaceAll("return", "return 1 +"));
  const blog = box.repo("blog", { "src/cart.js": "let a;\n" });
  blog.lorepin("init", "--no-install", "--no-instructions");
  remember(blog, "The blog's own", "--about", "src/cart.js");
  await using server = await startHookServer(repo);
  expect(await server.hook(readOfCart(side))).toContain("STALE");
  expect(await server.hook(readOfCart(repo))).not.toContain("STALE");
  expect(await server.hook(readOfCart(blog))).toBe("");
});

test("a running server obeys new settings, exclusions, a pause and `forget` at once", async () => {
  using box = new Sandbox();
  const { repo, note } = noted(box);
  await using server = await startHookServer(repo);
  const told = () => server.hook(readOfCart(repo));
  expect(await told()).toContain(NOTE);
  repo.lorepin("config", "set", "cues.enabled", "false");
  expect(await told()).toBe("");
  repo.lorepin("config", "set", "cues.enabled", "true");
  repo.write(SETTINGS, '{ "permissions": { "deny": ["Read(./src/**)"] } }');
  expect(await told()).not.toContain(NOTE);
  repo.write(SETTINGS, "{}");
  expect(await told()).toContain(NOTE);
  // A prompt has the server open the indexes too.
  const atPrompt = () =>
    server.hook(
      new ClaudeSession(repo).payload("UserPromptSubmit", {
        prompt: "Why is it that cartTotal in src/cart.js rounds half up?",
      }),
    );
  repo.lorepin("recall", "rounds");
  repo.lorepin("search", "cartTotal");
  await atPrompt();
  repo.lorepin("forget", note.id, "--yes");
  expect(await atPrompt()).not.toContain(NOTE);
  expect(await told()).toBe("");
  expect(holding(box, new RegExp(NOTE))).toEqual([]);
  remember(repo, "A later note", "--about", "src/cart.js");
  expect(await told()).toContain("A later note");
  repo.lorepin("pause");
  expect(await told()).toBe("");
});

test.each([".git/lorepin", ".git/lorepin/store.db"])(
  "it goes on with a new store after %s was deleted",
  async (path) => {
    using box = new Sandbox();
    const { repo } = noted(box);
    await using server = await startHookServer(repo);
    expect(await server.hook(readOfCart(repo))).toContain(NOTE);
    rmSync(repo.at(path).path, { recursive: true });
    rmSync(box.home.at(".local").path, { recursive: true, force: true });
    repo.lorepin("init", "--no-install", "--no-instructions");
    remember(repo, "A fresh start", "--about", "src/cart.js");
    const told = await server.hook(readOfCart(repo));
    expect(told).toContain("A fresh start");
    expect(told).not.toContain(NOTE);
    expect(repo.lorepin("notes")).not.toContain(NOTE);
  },
);

test("bad input and a damaged store give no output, and are logged", async () => {
  using box = new Sandbox();
  const { repo } = noted(box);
  await using server = await startHookServer(repo);
  expect(await server.hook(readOfCart(repo))).toContain(NOTE);
  for (const bad of [undefined, [], { session_id: 7 }])
    expect((await server.request("tools/call", { name: "hook", arguments: bad })).content).toEqual([]);
  renameSync(repo.write("garbage", "garbage"), repo.at(".git/lorepin/store.db").path);
  for (const ending of ["-wal", "-shm"])
    rmSync(repo.at(`.git/lorepin/store.db${ending}`).path, { force: true });
  expect(await server.hook(readOfCart(repo))).toBe("");
  expect(repo.read(".git/lorepin/hook-faults.log")).toMatch(/named no session.*damaged/s);
});

test("a hook that waits for the store holds up no other call", async () => {
  using box = new Sandbox();
  const { repo } = noted(box);
  await using server = await startHookServer(repo);
  await server.hook(readOfCart(repo));
  using writer = new DatabaseSync(repo.at(".git/lorepin/store.db").path);
  writer.exec("BEGIN IMMEDIATE");
  const hook = server.hook(readOfCart(repo));
  await server.request("ping");
  await server.request("ping");
  writer.exec("ROLLBACK");
  expect(await hook).toContain(NOTE);
});

const SERVED = ["PostToolUse", "PostToolUseFailure", "UserPromptSubmit", "SubagentStart"];
const COMMANDS = ["SessionStart", "Stop", "SessionEnd", "PreToolUse"].map((it) => `${it} command`);

test("the first release's hooks work, doctor names the newer ones, and install replaces and adds them", () => {
  using box = new Sandbox().bare();
  const repo = shop(box);
  box.home.write(SETTINGS, '{\n  "model": "opus"\n}\n');
  box.lorepin("install", "claude-code", "--yes");
  const settings = JSON.parse(box.home.read(SETTINGS));
  const { UserPromptSubmit: _prompt, SubagentStart: _subagent, ...hooks } = settings.hooks;
  for (const event of ["PostToolUse", "PostToolUseFailure"]) hooks[event][0].hooks = hooks.Stop[0].hooks;
  box.home.write(SETTINGS, `${JSON.stringify({ ...settings, hooks }, null, 2)}\n`);
  expect(finding(repo)).toMatchObject({
    status: "warn",
    message: "Its hooks work, but newer ones are missing: UserPromptSubmit hook, SubagentStart hook.",
  });
  box.lorepin("install", "claude-code");
  expect(typesOf(box)).toEqual([...COMMANDS, ...SERVED.map((it) => `${it} mcp_tool`)]);
  expect(finding(repo).status).toBe("ok");
  box.lorepin("uninstall");
  expect(box.home.read(SETTINGS)).toBe('{\n  "model": "opus"\n}\n');
});

test("an old Claude Code, a server of the user's own and a project's settings get commands", () => {
  using box = new Sandbox().bare();
  const repo = shop(box);
  const allCommands = [...COMMANDS, ...SERVED.map((it) => `${it} command`)];
  const withClaude = (version: string) => {
    chmodSync(box.write("programs/claude", `#!/bin/sh\necho '${version} (Claude Code)'\n`), 0o755);
    return repo.with({ PATH: `${box.at("programs").path}:${box.env.PATH}` });
  };
  withClaude("2.1.118").lorepin("install", "claude-code");
  expect(typesOf(box)).toContain("PostToolUse mcp_tool");
  const old = withClaude("2.1.99");
  expect(finding(old)).toMatchObject({ status: "fail", message: expect.stringContaining("2.1.99 is older") });
  old.lorepin("install", "claude-code");
  expect(typesOf(box)).toEqual(allCommands);
  expect(finding(old).status).toBe("ok");
  expect(finding(withClaude("2.2.0")).message).toContain("in another way");

  box.home.write(".claude.json", '{ "mcpServers": { "lorepin": { "command": "mine" } } }');
  repo.lorepin("install", "claude-code");
  expect(typesOf(box)).toEqual(allCommands);
  repo.lorepin("install", "claude-code", "--project");
  expect(repo.read(SETTINGS)).toContain("UserPromptSubmit");
  expect(repo.read(SETTINGS)).not.toContain("mcp_tool");
});

test("doctor says what is lost when the server is missing, broken or turned off", () => {
  using box = new Sandbox().bare();
  const repo = shop(box);
  box.lorepin("install", "claude-code");
  const state = JSON.parse(box.home.read(".claude.json"));
  const { lorepin } = state.mcpServers;
  for (const [changed, message] of [
    [{}, /missing: MCP server.*no cues/],
    [{ mcpServers: { lorepin: { ...lorepin, args: [...lorepin.args, "--nope"] } } }, /server ended.*no cues/],
    [{ ...state, projects: { [repo.path]: { disabledMcpServers: ["lorepin"] } } }, /disables.*no cues/],
  ]) {
    box.home.write(".claude.json", JSON.stringify(changed));
    expect(finding(repo)).toMatchObject({ status: "fail", message: expect.stringMatching(message) });
  }
});
