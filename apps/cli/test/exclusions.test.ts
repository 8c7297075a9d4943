import { Sandbox, startServer } from "@lorepin/testkit";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, test } from "vitest";
import { post } from "./http-helpers.ts";
import { answer, connect, connectClient } from "./mcp-helpers.ts";

const SETTINGS = ".claude/settings.json";
const DENY = JSON.stringify({ permissions: { deny: ["Read(./private/**)"] } });
const RULE = "the deny rule `Read(./private/**)` in";
const AGENT = { CLAUDECODE: "1" };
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
