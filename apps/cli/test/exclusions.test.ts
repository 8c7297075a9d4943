// Each route by which a file's content, or something made from it, reaches an agent.
import { symlinkSync } from "node:fs";
import { type Folder, HOOK, Sandbox, startServer } from "@lorepin/testkit";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, test } from "vitest";
import { post } from "./http-helpers.ts";
import { answer, connect, connectClient } from "./mcp-helpers.ts";

const SETTINGS = ".claude/settings.json";
const DENY = JSON.stringify({ permissions: { deny: ["Read(./private/**)"] } });
const RULE = "the deny rule `Read(./private/**)` in";
const AGENT = { CLAUDECODE: "1" };
/** Everything that must stay private has this in it. */
const PRIVATE = /asthma/i;
const FUNCTIONS = Array.from(
  { length: 60 },
  (_, n) => `export function asthma${n}(dose) {\n${"  dose = total(dose) + 1;\n".repeat(12)}}\n`,
).join("");
const CLINIC = `// Doses for asthma.\nimport { total } from "../src/cart.js";\n${FUNCTIONS}`;

function shop(box: Sandbox, files: Record<string, string> = { [SETTINGS]: DENY }) {
  const repo = box.repo("shop", {
    "private/clinic.js": CLINIC,
    "src/cart.js": "export const total = (dose) => dose;\n",
    ...files,
  });
  repo.lorepin("init", "--no-install", "--no-instructions");
  return repo;
}

function printed(folder: Folder, ...args: string[]) {
  const { stdout, stderr } = folder.cli(...args);
  return stdout + stderr;
}

const hook = (repo: Folder, client: string, event: object) =>
  repo.run(process.execPath, [HOOK, client], {
    input: JSON.stringify({ session_id: crypto.randomUUID(), cwd: repo.path, ...event }),
  }).stdout;

test("commands show a person an excluded file, and an agent nothing of it", () => {
  using box = new Sandbox();
  const repo = shop(box);
  symlinkSync("private/clinic.js", repo.at("link.js").path);
  repo.write("private/clinic.js", `${CLINIC}// TODO: call the asthma nurse\n`);
  repo.lorepin("summarize", "private/clinic.js", "Inhaler rules for asthma");
  const agent = repo.with(AGENT);
  for (const [shown, ...command] of [
    [PRIVATE, "read", "private/clinic.js:1-3"],
    [PRIVATE, "read", "src/../link.js"],
    [PRIVATE, "outline", "private/clinic.js"],
    [PRIVATE, "outline", "private"],
    [PRIVATE, "search", "dose total"],
    [PRIVATE, "search", "inhaler rules"],
    [PRIVATE, "todo", "scan"],
    [PRIVATE, "status", "--full"],
    [/clinic/, "read", "src/cart.js", "--related"],
    [/private/, "read", "."],
    [/private/, "read", "clinic.ts"],
    [/private/, "remember", "Mind this", "--about", "asthma7"],
  ] as [RegExp, ...string[]][]) {
    expect(printed(repo, ...command), command.join(" ")).toMatch(shown);
    expect(printed(agent, ...command), command.join(" ")).not.toMatch(shown);
  }
  expect(agent.lorepin("search", "dose total")).toContain("src/cart.js");
  expect(agent.cli("read", "link.js")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`link.js is excluded by ${RULE} ${repo.at(SETTINGS).path}.`),
  });
  for (const command of [["export"], ["handoff", "--transcript", "private/clinic.js"]])
    expect(agent.cli(...command)).toMatchObject({ stdout: "", stderr: expect.stringContaining(RULE) });
  expect(agent.lorepin("export", "--out", box.at("backup.jsonl").path)).toContain("Wrote");
});

test("each client is held to its own rules, and any other agent to all", async () => {
  using box = new Sandbox();
  const files = ["private/clinic.js", "cursor.txt", "gemini.txt"];
  const repo = shop(box, {
    [SETTINGS]: DENY,
    ".cursorignore": "cursor.txt\n",
    ".geminiignore": "gemini.txt\n",
    "cursor.txt": "a\n",
    "gemini.txt": "b\n",
  });
  const refused = (env: Record<string, string>) =>
    files.filter((file) => repo.with(env).cli("read", file, "--full").status !== 0);
  expect(refused({})).toEqual([]);
  expect(refused({ CLAUDECODE: "1", AI_AGENT: "claude-code_2-1-358_agent" })).toEqual([files[0]]);
  expect(refused({ CURSOR_AGENT: "1", GEMINI_CLI: "1" })).toEqual(files.slice(1));
  expect(refused({ CODEX_THREAD_ID: "t" })).toEqual(files);
  for (const [name, expected] of [
    ["cursor-vscode", [false, true, false]],
    ["new-agent", [true, true, true]],
  ] as const) {
    // The editor was started from Claude Code's terminal.
    await using server = await connectClient(new Client({ name, version: "1" }), repo.with(AGENT));
    const results = await Promise.all(files.map((file) => server.call("read", { file, full: true })));
    expect(results.map(({ isError }) => isError)).toEqual(expected);
  }
});

test("a running server follows the rules as they change, and serves nothing while they are broken", async () => {
  using box = new Sandbox();
  const repo = shop(box, {});
  await using server = await connect(repo);
  const search = () => server.call("search", { query: "asthma7" });
  expect(await search()).toEqual(answer("private/clinic.js"));
  repo.write(SETTINGS, DENY.slice(0, -1));
  const broken = `${repo.at(SETTINGS).path} is not valid at line 1`;
  expect(await search()).toEqual(answer(broken));
  expect(await server.call("read", { file: "src/cart.js" })).toEqual(answer(broken, true));
  expect(await server.call("todo", { action: "add", text: "Fix the settings" })).toEqual(answer("Fix"));
  repo.write(SETTINGS, DENY);
  expect(await search()).toEqual(answer("No file matches"));
});

test("the rules hold over HTTP, and in a dashboard that an agent started", async () => {
  using box = new Sandbox();
  const repo = shop(box);
  const input = { file: "private/clinic.js", lines: "1" };
  await using server = await startServer(repo, "mcp", "--http");
  const client = new Client({ name: "test", version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${server.token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(server.url), { requestInit }));
  expect(await client.callTool({ name: "read", arguments: input })).toEqual(answer(RULE, true));
  await client.close();
  await using dashboard = await startServer(repo.with(AGENT), "dashboard");
  const headers = { "content-type": "application/json" };
  expect((await post(dashboard, "/api/read", input, { headers })).said).toContain(RULE);
});

test("a note on an excluded file is withheld from tools, cues and the brief, and kept for the user", async () => {
  using box = new Sandbox();
  const repo = shop(box);
  const about = ["--about", "private/clinic.js#asthma7", "--about", "src/cart.js"];
  const { id } = JSON.parse(repo.lorepin("remember", "Asthma doses double", ...about, "--pin", "--json"));
  repo.lorepin("remember", "Never publish this folder", "--about", "private", "--pin");
  const agent = repo.with(AGENT);
  for (const command of [["brief"], ["notes"], ["notes", "show", id], ["recall", "doses"]]) {
    expect(printed(repo, ...command, "--json")).toMatch(PRIVATE);
    expect(printed(agent, ...command, "--json")).not.toMatch(PRIVATE);
  }
  await using server = await connect(repo);
  expect(await server.call("remember", { id, about: ["src/cart.js"] })).toEqual(answer(RULE, true));
  expect(await server.call("recall", { query: "doses" })).toEqual(answer("Nothing matches"));
  expect(JSON.stringify(await server.call("read", { file: "src/cart.js" }))).not.toMatch(PRIVATE);
  for (const event of [
    { hook_event_name: "SessionStart", source: "startup" },
    { hook_event_name: "PostToolUse", tool_name: "Read", tool_input: { file_path: "src/cart.js" } },
  ]) {
    expect(hook(repo, "gemini", event)).toMatch(PRIVATE);
    expect(hook(repo, "claude-code", event)).not.toMatch(PRIVATE);
  }
  expect(agent.lorepin("brief")).toContain("Never publish this folder");
  expect(repo.lorepin("notes", "show", id)).toContain("private/clinic.js#asthma7");
});

test("the read guard gives no outline of an excluded file", () => {
  using box = new Sandbox();
  const repo = shop(box, {});
  const tool_input = { file_path: repo.at("private/clinic.js").path };
  const read = () =>
    hook(repo, "claude-code", { hook_event_name: "PreToolUse", tool_name: "Read", tool_input });
  expect(read()).toMatch(PRIVATE);
  repo.write(SETTINGS, DENY);
  expect(read()).toBe("");
});

test("comments and manifests of excluded files are not recorded, and comments recorded earlier are withheld", () => {
  using box = new Sandbox();
  const repo = shop(box, { "package.json": '{ "description": "Asthma care" }' });
  repo.write(
    "private/old.js",
    `// TODO: call the asthma nurse${" again".repeat(40)}\n// TODO: order asthma inhalers\n`,
  );
  const { id, suggestedTodos } = JSON.parse(repo.lorepin("goodbye", "--json"));
  repo.lorepin("todo", "done", suggestedTodos[1].id);
  expect(repo.lorepin("project")).toMatch(PRIVATE);
  repo.write(".cursorignore", "private/\npackage.json\n");
  repo.lorepin("sync");
  expect(repo.lorepin("project")).not.toMatch(PRIVATE);
  const agent = repo.with({ CURSOR_AGENT: "1" });
  for (const command of [
    ["brief"],
    ["todo"],
    ["status"],
    ["activity"],
    ["sessions", id],
    ["recall", "nurse"],
  ]) {
    expect(printed(repo, ...command, "--json"), command[0]).toMatch(PRIVATE);
    expect(printed(agent, ...command, "--json"), command[0]).not.toMatch(PRIVATE);
  }
  agent.lorepin("todo", "claim", suggestedTodos[0].id);
  expect(agent.lorepin("goodbye")).not.toMatch(PRIVATE);
  repo.write("private/new.js", "// FIXME: the eczema list is wrong\n");
  repo.write("src/tax.js", "// TODO: round the tax\n");
  expect(agent.lorepin("goodbye")).toContain("round the tax");
  expect(repo.lorepin("goodbye") + repo.lorepin("todo")).not.toContain("eczema");
  expect(repo.lorepin("todo")).toContain("call the asthma nurse");
});
