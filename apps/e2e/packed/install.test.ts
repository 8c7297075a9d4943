// Lorepin outside the checkout: installing it, publishing it, and its libraries under the examples.
import { execFile } from "node:child_process";
import { cpSync, existsSync, globSync, lstatSync, renameSync, rmSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { ClaudeSession, Folder, networkEnv, Sandbox, startScriptedModel } from "@lorepin/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ACTIONLINT, oldNode } from "../src/clients.ts";
import { startRegistry } from "../src/npm-registry.ts";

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

/** The npm that comes with Node 20, and the first that refuses git URLs and install scripts. */
const NPM_VERSIONS = { 10: "10.9.11", 12: "12.2.3" };
const npmFolder = (major: number | string) => shared.at(`npm-${major}/node_modules/.bin`).path;
const pathWith = (node: string, npm: number) => [dirname(node), npmFolder(npm), ...OTHERS].join(delimiter);
const { version: VERSION } = JSON.parse(checkout.read("apps/cli/package.json"));
const tarball = () => shared.at(`source/dist/lorepin-${VERSION}.tgz`).path;

beforeAll(() => {
  for (const [major, version] of Object.entries(NPM_VERSIONS)) {
    const folder = shared.folder(`npm-${major}`).with({ ...networkEnv(), ...caches });
    succeed(folder, "npm", ["install", "--prefix", ".", `npm@${version}`]);
  }
  // The files as they are now, committed or not.
  const source = shared.repo("source");
  for (const file of checkout.git("ls-files", "--cached", "--others", "--exclude-standard").split("\n"))
    if (existsSync(join(ROOT, file))) cpSync(join(ROOT, file), source.at(file).path);
  source.commit("Lorepin");
  // As the README has it: in a fresh clone, under the oldest Node.
  const env = { PATH: pathWith(oldNode(20), 10), GITHUB_REPOSITORY: "example/lorepin" };
  succeed(source.with({ ...networkEnv(), ...caches, ...env }), "npm", ["run", "pack"]);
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

const gitUrl = () => `git+file://${shared.at("source").path}`;
const ROUTES = {
  tarball: () => [tarball()],
  "git URL": () => ["--install-links", "--allow-git=root", gitUrl()],
  "git URL without --allow-git": () => ["--install-links", gitUrl()],
};

test.each([
  ["tarball", 20, 10],
  ["tarball", 22, 10],
  ["tarball", 24, 12],
  ["git URL", 20, 10],
  ["git URL", 24, 12],
  ["git URL without --allow-git", 22, 10],
])("from the %s, under Node %i with npm %i, it installs, works and uninstalls", (route, major, npm) => {
  using box = new Sandbox();
  const node = box.at("node/bin/node").path;
  cpSync(major === 24 ? process.execPath : oldNode(major), node);
  const prefix = box.folder("prefix").path;
  Object.assign(box.env, networkEnv(), caches, {
    PATH: [join(prefix, "bin"), pathWith(node, npm)].join(delimiter),
  });
  expect(succeed(box, "node", ["--version"])).toMatch(new RegExp(`^v${major}`));
  expect(succeed(box, "npm", ["--version"]).trim()).toBe(NPM_VERSIONS[npm]);
  const npmGlobal = (at: string, ...args: string[]) =>
    succeed(box, "npm", [...args, "--global", "--prefix", at]);
  npmGlobal(prefix, "install", ...ROUTES[route]());
  expect(npmGlobal(prefix, "list").match(/\S+@\S+/g)).toEqual([`lorepin@${VERSION}`]);
  expect(bytesIn(prefix)).toBeLessThan(40e6);
  expect(globSync("**/build/Release/*.node", { cwd: prefix })).toEqual([]);

  const repo = box.repo("shop", { "src/cart.js": CART });
  const lorepin = (...args: string[]) => succeed(repo, "lorepin", args);
  lorepin("init", "--no-install");
  expect(globSync(".local/share/lorepin/node-*", { cwd: box.home.path })).toHaveLength(major === 20 ? 1 : 0);
  expect(lorepin("--version")).toBe(`${VERSION}\n`);
  lorepin("install", "claude-code", "--yes");
  lorepin("focus", "Rounding");
  expect(lorepin("search", "cart total")).toMatch(/src\/cart\.js.*cartTotal/s);
  const { command } = JSON.parse(box.home.read(".claude/settings.json")).hooks.SessionStart[0].hooks[0];
  const server = JSON.parse(box.home.read(".claude.json")).mcpServers.lorepin;
  function expectConnected() {
    expect(succeed(repo, "sh", ["-c", command], new ClaudeSession(repo).payload("SessionStart"))).toContain(
      "Rounding",
    );
    const answers = callTool(repo, [server.command, ...server.args], "read", {
      file: "src/cart.js#cartTotal",
    });
    expect(answers).toContain(`"version":"${VERSION}"`);
    expect(answers).toContain("items.length");
  }
  expectConnected();
  expect(globSync("**/dist/page/index.html", { cwd: prefix })).not.toEqual([]);

  // As when a version manager removes the old Node, with all that was installed under it.
  rmSync(node);
  renameSync(prefix, `${prefix}-new`);
  box.env.PATH = [join(`${prefix}-new`, "bin"), pathWith(process.execPath, npm)].join(delimiter);
  expectConnected();

  npmGlobal(`${prefix}-new`, "uninstall", "lorepin");
  expect(globSync(["bin/*", "lib/node_modules/*"], { cwd: `${prefix}-new` })).toEqual([]);
});

test("a fresh clone also builds with npm 12, which runs no install script unasked", () => {
  using box = new Sandbox();
  box.git("clone", "--quiet", shared.at("source").path, "clone");
  const env = {
    ...networkEnv(),
    ...caches,
    npm_config_cache: box.at("npm").path,
    PATH: pathWith(process.execPath, 12),
  };
  const clone = box.at("clone").with(env);
  succeed(clone, "npm", ["run", "setup"]);
  expect(succeed(clone, "node", ["apps/cli/bin/lorepin.cjs", "--version"])).toBe(`${VERSION}\n`);
});

test("the release publishes with the workflow's identity and no token, and only what is not there yet", async () => {
  using box = new Sandbox();
  await using registry = await startRegistry();
  // The job has no node_modules. Two packages stand for all.
  for (const file of [
    "scripts/publish.ts",
    `dist/lorepin-${VERSION}.tgz`,
    `dist/libraries/lorepin-sdk-${VERSION}.tgz`,
  ])
    cpSync(shared.at(`source/${file}`).path, box.at(file).path);
  const publish = (more: object, ...args: string[]) =>
    promisify(execFile)("node", ["scripts/publish.ts", ...args], {
      cwd: box.path,
      env: { ...box.env, ...registry.env, ...more, PATH: pathWith(process.execPath, 12) },
    });
  await expect(publish({})).rejects.toThrow("ENEEDAUTH");
  await publish(registry.idTokenEnv, "--dry-run");
  expect(registry.published.size).toBe(0);

  await publish(registry.idTokenEnv);
  const url = "git+https://github.com/example/lorepin.git";
  const document = { access: "public", versions: { [VERSION]: { repository: { url } } } };
  expect(Object.fromEntries(registry.published)).toMatchObject({
    lorepin: document,
    "@lorepin/sdk": document,
  });
  expect((await publish(registry.idTokenEnv)).stdout.match(/published already/g)).toHaveLength(2);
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
    ".lorepin/config.json": examples.read("nightly/config.json"),
  });
  const example = (name: string) => examples.at(`${name}/main.ts`).path;

  expect(succeed(repo, "node", [example("search"), ".", "cart total"])).toMatch(
    /^src\/cart\.js:1\n.*Risk.*cartTotal/s,
  );
  const { file } = new ClaudeSession(repo).user("Round the total.").bash("npm test", "1 failed", 1);
  expect(succeed(repo, "node", [example("handoff"), file])).toMatch(/Round the total.*npm test/s);

  repo.lorepin("init", "--no-install", "--no-instructions");
  const server = ["node", example("mcp-server")];
  repo.lorepin("todo", "add", "Round the tax", "--tags", "release");
  repo.lorepin("todo", "add", "Rename the cart");
  expect(callTool(repo, server, "blockers", {})).toContain('"text":"Round the tax"');
  expect(callTool(repo, server, "read", { file: "src/cart.js" })).toContain("items.length");

  await using model = await startScriptedModel([
    { tool: "search", input: { query: "cart" } },
    "The total only counts.",
  ]);
  repo.lorepin("trust", "--yes");
  const env = { ...repo.env, ANTHROPIC_API_KEY: "dummy-key", ANTHROPIC_BASE_URL: model.url };
  await promisify(execFile)("node", [example("nightly")], { cwd: repo.path, env });
  expect(JSON.stringify(model.requests[1])).toContain("src/cart.js");
  expect(repo.lorepin("brief")).toContain("The total only counts.");
});

test("the workflows pass actionlint", () => {
  succeed(checkout, ACTIONLINT, globSync(join(ROOT, ".github/workflows/*.yml")));
});
