// One memory for every client: finding them, their dialects, and how the server finds its project.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { CLI, ClaudeSession, type Folder, GOAL, HOOK, Sandbox } from "@lorepin/testkit";
import { Client as NewClient } from "@modelcontextprotocol/client";
import { StdioClientTransport as NewTransport } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { expect, test } from "vitest";
import { generatedFiles, ROOT } from "../generated.ts";
import { json, project, remember, shop, work } from "./helpers.ts";
import { answer, connect, connectClient } from "./mcp-helpers.ts";

const ALL = ["claude-code", "codex", "cursor", "vscode", "gemini"];

const findings = (folder: Folder) =>
  Object.fromEntries(JSON.parse(folder.cli("doctor", "--json").stdout).map((it) => [it.check, it]));

function hook(folder: Folder, client: string, payload: object) {
  const { stdout, stderr, status } = folder.run(process.execPath, [HOOK, client], {
    input: JSON.stringify(payload),
  });
  expect({ stderr, status }).toEqual({ stderr: "", status: 0 });
  return stdout && JSON.parse(stdout);
}

test("doctor starts each client's hook and server, leaves no trace, and names what is wrong", () => {
  using box = new Sandbox({ homeName: `it's "my" [home] (1)` }).bare();
  const repo = project(box);
  for (const client of ALL) box.lorepin("install", client, "--yes");
  const history = json(repo, "activity");
  const healthy = findings(repo);
  expect(ALL.map((it) => healthy[it].status)).toEqual(["ok", "warn", "ok", "ok", "ok"]);
  expect(healthy.codex.hint).toContain("/hooks");
  expect(json(repo, "activity")).toEqual(history);

  const edit = (file: string, from: string, to: string) =>
    box.home.write(file, box.home.read(file).replace(from, to));
  edit(".cursor/mcp.json", '"mcp"', '"mcp", "--toolsets", "nope"');
  edit(".gemini/settings.json", '"command": "', '"command": "echo Welcome; ');
  edit(".copilot/hooks/lorepin.json", '"command": "', '"command": "NODE_OPTIONS=--nope ');
  edit(".codex/config.toml", "[", "features.hooks = false\n[");
  const broken = findings(repo);
  expect(ALL.slice(1).map((it) => `${broken[it].status} ${broken[it].message}`)).toEqual([
    expect.stringMatching(/^fail .*sets features.hooks to false/),
    expect.stringMatching(/^fail Its server ended with \d and no answer .*nope/),
    expect.stringMatching(/^fail Its hook ended with 9 .*--nope/),
    "fail Its hook printed what is not JSON (Welcome).",
  ]);
});

test("a project's hook is silent for a teammate without Lorepin, and doctor runs nothing that a repository made up", () => {
  using box = new Sandbox().bare();
  const repo = project(box);
  work(repo).end();
  box.folder("home/.claude");
  expect(repo.at("src").lorepin("install", "--project")).toContain("Commit these files");
  const settings = repo.read(".claude/settings.json");
  const { command } = JSON.parse(settings).hooks.SessionStart[0].hooks[0];
  const start = () =>
    repo.run("sh", ["-c", command], { input: new ClaudeSession(repo).payload("SessionStart") });
  expect(start()).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(findings(repo)["claude-code"].message).toContain("not on the PATH");
  box.withLorepin();
  expect(start().stdout).toContain(GOAL);
  expect(findings(repo)["claude-code"].message).toContain("answer, from this project's settings");
  repo.write(".claude/settings.json", settings.replace("command -v", "echo >ran; command -v"));
  expect(findings(repo)["claude-code"].message).toContain("missing: SessionStart hook");
  expect(repo.snapshot()).not.toHaveProperty("ran");
  expect(repo.cli("install", "--project", "--allow").stderr).toContain("personal");
});

test.each([
  ["codex", "home/.codex/hooks.json", "// mine\n{}", "has comments"],
  ["gemini", "home/.gemini/settings.json", '{ "ui": {}, /* mine */ }', "trailing comma"],
  [
    "gemini",
    "home/.gemini/settings.json",
    '{ "a": ",]", "mcp": { "excluded": ["lorepin"] } }',
    "mcp.excluded",
  ],
  ["claude-code", "shop/.claude/settings.local.json", '{ "disableAllHooks": true }', "disableAllHooks"],
])("doctor fails %s for what in %s keeps it from Lorepin", (client, file, text, message) => {
  using box = new Sandbox().bare();
  const repo = project(box);
  box.write(file, text);
  box.lorepin("install", client);
  expect(findings(repo)[client]).toMatchObject({ status: "fail", message: expect.stringContaining(message) });
});

test("beside the plugin, install adds only what is asked for, and uninstall says what stays", () => {
  using box = new Sandbox().bare();
  box.home.write(".claude/settings.json", '{ "enabledPlugins": { "lorepin@lorepin": true } }');
  expect(box.lorepin("install")).toMatch(/by the plugin.\n.*not on the PATH/);
  box.lorepin("install", "--statusline");
  expect(Object.keys(JSON.parse(box.home.read(".claude/settings.json")))).toEqual([
    "enabledPlugins",
    "statusLine",
  ]);
  box.lorepin("install", "claude-code");
  expect(findings(box)["claude-code"].message).toContain("each tool twice");
  expect(box.lorepin("uninstall")).toContain("claude plugin uninstall");
});

test("copies of a hook that run at once give one brief and one start, and a compaction gets its own", async () => {
  using box = new Sandbox();
  const repo = project(box);
  work(repo).end();
  const session = new ClaudeSession(repo);
  const input = session.payload("SessionStart", { source: "startup" });
  const copy = `printf %s "$0" | "$1" "$2" claude-code &`;
  const { stdout } = repo.run("sh", ["-c", `${copy.repeat(3)} wait`, input, process.execPath, HOOK]);
  expect(stdout.match(/<lorepin-brief>/g)).toHaveLength(1);
  expect(json(repo, "activity", "--type", "session_start")).toHaveLength(2);
  expect(session.user("Go on").start("compact")).toContain("<lorepin-brief>");
});

test("Cursor is answered in its own words, also through Claude Code's hook, from wherever it runs them", () => {
  using box = new Sandbox();
  const repo = shop(box);
  work(repo, { file: "src/tax.js" }).end();
  const common = {
    conversation_id: "c1",
    cursor_version: "2.4.0",
    workspace_roots: [box.folder("docs").path, repo.path],
  };
  const start = { ...common, hook_event_name: "sessionStart" };
  expect(hook(box.home, "claude-code", start)).toEqual({ additional_context: expect.stringContaining(GOAL) });
  expect(hook(box.home, "cursor", start)).toBe("");
  expect(json(repo, "activity", "--type", "session_start")[0].message).toContain("Cursor");
  remember(repo, "Totals are whole cents", "--about", "src/cart.js");
  const read = {
    hook_event_name: "postToolUse",
    tool_name: "Read",
    tool_input: { file_path: repo.at("src/cart.js").path },
  };
  expect(hook(box.home, "cursor", { ...common, ...read }).additional_context).toContain("whole cents");
});

function withRoots(roots: Folder[], urisOf = (path: string) => [pathToFileURL(path).href]) {
  const client = new Client(
    { name: "editor", version: "1" },
    { capabilities: { roots: { listChanged: true } } },
  );
  client.setRequestHandler(ListRootsRequestSchema, () => ({
    roots: roots.flatMap(({ path }) => urisOf(path).map((uri) => ({ uri }))),
  }));
  return client;
}

test("the server follows the client's roots, unless -C names a folder, and helps where there is no project", async () => {
  using box = new Sandbox();
  const [shop, blog] = [project(box, "my shop"), project(box, "blog")];
  shop.lorepin("focus", "Rounding");
  blog.lorepin("focus", "Comments");
  const roots = [box.folder("docs"), shop];
  await using server = await connectClient(withRoots(roots), box.home);
  expect(await server.call("context")).toEqual(answer("Rounding"));
  roots.splice(0, 2, blog);
  await server.client.sendRootsListChanged();
  expect(await server.call("context")).toEqual(answer("Comments"));
  roots.splice(0, 1, shop);
  await using sloppy = await connectClient(
    withRoots(roots, (path) => ["file:///100%", path]),
    blog,
  );
  expect(await sloppy.call("context")).toEqual(answer("Rounding"));
  const plain = box.repo("plain");
  await using beside = await connectClient(withRoots([plain, shop]), plain);
  expect(await beside.call("todo", { action: "add", text: "Not the shop's" })).toEqual(
    answer("not set up", true),
  );
  roots.splice(0, 1, blog);
  await using pinned = await connectClient(withRoots(roots), box.home, "-C", shop.path);
  expect(await pinned.call("context")).toEqual(answer("Rounding"));
  await using lost = await connect(box.home);
  expect(await lost.call("context")).toEqual(answer("-C", true));
});

test("the plugin, the config's schema and the reference pages are what the source gives: `npm run generate` renews them", async () => {
  const files = await generatedFiles();
  const committed = Object.keys(files).map((path) => [path, readFileSync(join(ROOT, path), "utf8")]);
  expect(Object.fromEntries(committed)).toEqual(files);
});

test("under the protocol of July 2026 the server asks for the client's roots within the call", async () => {
  using box = new Sandbox();
  const repo = project(box);
  repo.lorepin("focus", "Round the tax");
  const options = { capabilities: { roots: {} }, versionNegotiation: { mode: { pin: "2026-07-28" } } };
  const client = new NewClient({ name: "editor", version: "1" }, options);
  client.setRequestHandler("roots/list", () => ({ roots: [{ uri: pathToFileURL(repo.path).href }] }));
  await client.connect(
    new NewTransport({ command: process.execPath, args: [CLI, "mcp"], cwd: box.home.path, env: box.env }),
  );
  await using _ = { [Symbol.asyncDispose]: () => client.close() };
  expect(await client.callTool({ name: "context" })).toMatchObject(answer("Round the tax"));
});
