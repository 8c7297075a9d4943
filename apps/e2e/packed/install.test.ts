// Lorepin outside the checkout: both ways to install it, and its libraries under the examples.
import { execFile } from "node:child_process";
import { cpSync, existsSync, globSync, lstatSync, renameSync, rmSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { ClaudeSession, Folder, networkEnv, Sandbox, startScriptedModel } from "@lorepin/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ACTIONLINT, oldNode } from "../src/clients.ts";

const ROOT = join(import.meta.dirname, "../../..");
const CART = "export function cartTotal(items) {\n  return items.length;\n}\n";
const OTHERS = process.env.PATH.split(delimiter).filter((it) => !it.startsWith(ROOT));
const shared = new Sandbox();
const checkout = new Folder(ROOT, shared.env);
const caches = { npm_config_cache: shared.at("npm").path, pnpm_config_store_dir: shared.at("pnpm").path };

function succeed(folder: Folder, program: string, args: string[], input?: string) {
  const { status, stdout, stderr } = folder.run(program, args, { input });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

beforeAll(() => {
  // The files as they are now, committed or not.
  const source = shared.repo("source");
  for (const file of checkout.git("ls-files", "--cached", "--others", "--exclude-standard").split("\n"))
    if (existsSync(join(ROOT, file))) cpSync(join(ROOT, file), source.at(file).path);
  source.commit("Lorepin");
  // As the README has it: in a fresh clone, under the oldest Node.
  const PATH = [dirname(oldNode(20)), ...OTHERS].join(delimiter);
  succeed(source.with({ ...networkEnv(), ...caches, PATH }), "npm", ["run", "pack"]);
});
afterAll(() => shared[Symbol.dispose]());

const MCP_START = [
  {
    id: 1,
    method: "initialize",
    params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } },
  },
  { method: "notifications/initialized" },
];

/** Its input stays open for a while, as a client's would. */
function callTool(folder: Folder, command: string[], name: string, input: object) {
  const messages = [...MCP_START, { id: 2, method: "tools/call", params: { name, arguments: input } }];
  const lines = messages.map((it) => `${JSON.stringify({ jsonrpc: "2.0", ...it })}\n`).join("");
  const script =
    '(printf %s "$0"; until [ -e done ]; do sleep 0.1; done; rm done) | "$@" | (head -n 2; touch done)';
  return succeed(folder, "sh", ["-c", script, lines, ...command]);
}

const bytesIn = (folder: string) =>
  globSync("**", { cwd: folder }).reduce((sum, file) => sum + lstatSync(join(folder, file)).size, 0);

const ROUTES = {
  tarball: () => globSync(shared.at("source/dist/lorepin-*.tgz").path),
  git: () => ["--install-links", `git+file://${shared.at("source").path}`],
};

test.each([
  ["tarball", 20],
  ["tarball", 22],
  ["tarball", 24],
  ["git", 20],
  ["git", 24],
])("from the %s route, under Node %i, it does its work", (route, major) => {
  using box = new Sandbox();
  const node = box.at("node/bin/node").path;
  cpSync(major === 24 ? process.execPath : oldNode(major), node);
  const prefix = box.folder("prefix").path;
  Object.assign(box.env, networkEnv(), caches, {
    PATH: [join(prefix, "bin"), dirname(node), ...OTHERS].join(delimiter),
  });
  expect(succeed(box, "node", ["--version"])).toMatch(new RegExp(`^v${major}`));
  succeed(box, "npm", ["install", "--global", "--prefix", prefix, ...ROUTES[route]()]);
  expect(bytesIn(prefix)).toBeLessThan(40e6);
  expect(globSync("**/build/Release/*.node", { cwd: prefix })).toEqual([]);

  const repo = box.repo("shop", { "src/cart.js": CART });
  const lorepin = (...args: string[]) => succeed(repo, "lorepin", args);
  lorepin("init", "--no-install");
  expect(globSync(".local/share/lorepin/node-*", { cwd: box.home.path })).toHaveLength(major === 20 ? 1 : 0);
  lorepin("install", "claude-code", "--yes");
  lorepin("focus", "Rounding");
  expect(lorepin("search", "cart total")).toMatch(/src\/cart\.js.*cartTotal/s);
  const { command } = JSON.parse(box.home.read(".claude/settings.json")).hooks.SessionStart[0].hooks[0];
  const server = JSON.parse(box.home.read(".claude.json")).mcpServers.lorepin;
  function expectConnected() {
    expect(succeed(repo, "sh", ["-c", command], new ClaudeSession(repo).payload("SessionStart"))).toContain(
      "Rounding",
    );
    expect(
      callTool(repo, [server.command, ...server.args], "read", { file: "src/cart.js#cartTotal" }),
    ).toContain("items.length");
  }
  expectConnected();
  expect(globSync("**/dist/page/index.html", { cwd: prefix })).not.toEqual([]);

  // As when a version manager removes the old Node, with all that was installed under it.
  rmSync(node);
  renameSync(prefix, `${prefix}-new`);
  box.env.PATH = [join(`${prefix}-new`, "bin"), dirname(process.execPath), ...OTHERS].join(delimiter);
  expectConnected();
});

test("the examples pass the type checker and run, against the packed libraries", async () => {
  using box = new Sandbox();
  Object.assign(box.env, networkEnv(), caches);
  const examples = box.at("examples");
  cpSync(join(ROOT, "examples"), examples.path, {
    recursive: true,
    filter: (it) => !it.includes("examples/node_modules"),
  });
  succeed(examples, "npm", [
    "install",
    "--no-save",
    "--ignore-scripts",
    "@types/node@24",
    ...globSync(shared.at("source/dist/libraries/*.tgz").path),
  ]);
  succeed(examples, join(ROOT, "node_modules/.bin/tsc"), []);
  const repo = box.repo("shop", {
    "src/cart.js": CART,
    ".lorepin/config.json": examples.read("nightly/config.json").replace("0 3 * * *", "* * * * * *"),
  });
  const example = (name: string) => examples.at(`${name}/main.ts`).path;

  expect(succeed(repo, "node", [example("search"), ".", "cart total"])).toMatch(
    /^src\/cart\.js:1\n.*Risk.*cartTotal/s,
  );
  const { file } = new ClaudeSession(repo).user("Round the total.").bash("npm test", "1 failed", 1);
  expect(succeed(repo, "node", [example("handoff"), file])).toMatch(/Round the total.*npm test/s);

  repo.lorepin("init", "--no-install", "--no-instructions");
  const server = ["node", example("mcp-server")];
  callTool(repo, server, "add_todo", { text: "Round the tax", tags: ["release"] });
  expect(callTool(repo, server, "blockers", {})).toContain("Round the tax");
  expect(callTool(repo, server, "read", { file: "src/cart.js" })).toContain("items.length");

  await using model = await startScriptedModel([
    { tool: "search", input: { query: "cart" } },
    "The total only counts.",
  ]);
  repo.lorepin("trust", "--yes");
  repo.run("sleep", ["1.1"]);
  const env = { ...repo.env, ANTHROPIC_API_KEY: "dummy-key", ANTHROPIC_BASE_URL: model.url };
  await promisify(execFile)("node", [example("nightly")], { cwd: repo.path, env });
  expect(JSON.stringify(model.requests[1])).toContain("src/cart.js");
  expect(repo.lorepin("brief")).toContain("The total only counts.");
});

test("the workflows pass actionlint", () => {
  succeed(checkout, ACTIONLINT, globSync(join(ROOT, ".github/workflows/*.yml")));
});
