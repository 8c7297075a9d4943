// What sets the clients apart: their files, TOML, and the form that a team commits.
import { readdirSync, rmSync, symlinkSync } from "node:fs";
import { Sandbox } from "@lorepin/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { clientOf } from "../src/registry/clients.ts";
import { CLIENTS } from "../src/registry/list.ts";
import { WORKSPACE_FOLDER } from "../src/settings/hook-and-server.ts";
import { applySettings, readSettingsStatus } from "../src/settings/install.ts";
import { tomlSyntax } from "../src/settings/toml-plan.ts";

const LAUNCH = { node: "/opt/node", cli: "/opt/lorepin/lorepin.cjs", hook: "/opt/lorepin/lorepin-hook.cjs" };
const CONFIG = ".codex/config.toml";
const IDS = CLIENTS.map(({ id }) => id);

const targetOf = (box: Sandbox, more = {}) => ({ env: box.env, launch: LAUNCH, tools: ["log"], ...more });
const install = (box: Sandbox, id: string, more = {}) =>
  applySettings("install", clientOf(id), targetOf(box, more));
const uninstall = (box: Sandbox, id: string, more = {}) =>
  applySettings("uninstall", clientOf(id), targetOf(box, more));
const config = (box: Sandbox) => tomlSyntax.read(box.home.read(CONFIG), CONFIG);

test.each(IDS)(
  "%s: a second install changes nothing, and uninstall leaves not even a folder of the client's",
  (id) => {
    using box = new Sandbox();
    install(box, id);
    const kinds = readSettingsStatus(clientOf(id), targetOf(box)).found.map(({ setting }) => setting.kind);
    expect(kinds).toEqual(expect.arrayContaining(["hook", "server"]));
    expect(install(box, id).flatMap(({ changes }) => changes)).toEqual([]);
    uninstall(box, id);
    expect(box.home.snapshot()).toEqual({});
    expect(readdirSync(box.home.path)).toEqual([".local"]);
  },
);

test("each client gets the shape that it reads", () => {
  using box = new Sandbox();
  box.folder("home/.vscode-server/data");
  for (const id of IDS) install(box, id);
  const read = (file: string) => JSON.parse(box.home.read(file));
  const command = (id: string) => `/opt/node ${LAUNCH.hook} ${id}`;
  const server = { command: "/opt/node", args: [LAUNCH.cli, "mcp"] };
  expect(read(".codex/hooks.json").hooks.SessionStart).toEqual([
    { hooks: [{ type: "command", command: command("codex"), timeout: 5 }] },
  ]);
  expect(config(box).mcp_servers.lorepin).toMatchObject({
    ...server,
    tools: { log: { approval_mode: "approve" } },
  });
  expect(read(".cursor/hooks.json")).toMatchObject({
    version: 1,
    hooks: { sessionStart: [{ command: command("cursor") }] },
  });
  expect(read(".cursor/mcp.json").mcpServers.lorepin).toMatchObject(server);
  expect(read(".copilot/hooks/lorepin.json").hooks.SessionStart).toMatchObject([
    { type: "command", command: command("vscode") },
  ]);
  expect(read(".vscode-server/data/User/mcp.json").servers.lorepin).toEqual({ type: "stdio", ...server });
  expect(read(".gemini/settings.json")).toMatchObject({
    hooks: { SessionStart: [{ hooks: [{ command: command("gemini"), timeout: 5000 }] }] },
    mcpServers: { lorepin: server },
  });
});

test.each(IDS)(
  "%s: a project's files name nothing of this machine, and a teammate can take them out",
  (id) => {
    using box = new Sandbox();
    const project = box.folder("shop");
    install(box, id, { root: project.path });
    const text = Object.values(project.snapshot()).join();
    expect(text.replaceAll('","', " ")).toContain(`lorepin hook ${id}`);
    for (const own of ["/opt", box.path, "approve", "permissions"]) expect(text).not.toContain(own);
    expect(text.includes(WORKSPACE_FOLDER)).toBe(id === "cursor" || id === "vscode");
    expect(Object.keys(box.home.snapshot())).toEqual([".local/share/lorepin/installs.json"]);
    rmSync(box.home.at(".local").path, { recursive: true });
    uninstall(box, id, { root: project.path });
    expect(project.snapshot()).toEqual({});
  },
);

test("a project's hook or server that was written by hand stays", () => {
  using box = new Sandbox();
  const project = box.folder("shop");
  const command = "npm run lint && lorepin hook claude-code";
  project.write(".claude/settings.json", JSON.stringify({ hooks: { Stop: [{ hooks: [{ command }] }] } }));
  project.write(
    ".mcp.json",
    '{"mcpServers":{"lorepin":{"command":"lorepin","args":["mcp","--toolsets","git"]}}}',
  );
  const before = project.snapshot();
  for (const step of [uninstall, install, uninstall]) step(box, "claude-code", { root: project.path });
  expect(project.snapshot()).toEqual(before);
});

test("a link in a repository does not lead an install out of it", () => {
  using box = new Sandbox();
  const project = box.folder("shop");
  symlinkSync(box.folder("elsewhere").path, project.at(".cursor").path);
  expect(() => install(box, "cursor", { root: project.path })).toThrow("leads out of the repository");
  expect(box.at("elsewhere").snapshot()).toEqual({});
});

test("Cursor's version stays while the user's hooks need it", () => {
  using box = new Sandbox();
  install(box, "cursor");
  const file = JSON.parse(box.home.read(".cursor/hooks.json"));
  const stop = [{ command: "say done" }];
  box.home.write(".cursor/hooks.json", JSON.stringify({ ...file, hooks: { ...file.hooks, stop } }));
  uninstall(box, "cursor");
  expect(JSON.parse(box.home.read(".cursor/hooks.json"))).toEqual({ version: 1, hooks: { stop } });
});

test("any TOML comes back byte for byte, and means what it meant meanwhile", async () => {
  const parts = fc.tuple(
    fc.subarray(["# mine", 'model = "gpt" # café', "", 'note = """\n[mcp_servers.lorepin]\n"""']),
    fc.shuffledSubarray([
      '[mcp_servers.docs]\ncommand = "docs"',
      "[mcp_servers]",
      "\n# last",
      '[[hooks.Stop]]\nmatcher = ""',
      "[projects.'/a b']\n  x = [\n 1, # one\n]",
    ]),
  );
  const file = clientOf("codex")
    .settingsFiles({ env: { HOME: "/h" }, launch: LAUNCH, tools: ["log"] })
    .at(-1);
  const layouts = [
    fc.constantFrom("", "\ufeff"),
    fc.constantFrom("\n", "\r\n"),
    fc.constantFrom("", "\n", "\n\n\n", "  "),
  ];
  const property = fc.property(parts, ...layouts, (lines, mark, eol, end) => {
    const text = mark + (lines.flat().join("\n") + end).replaceAll("\n", eol);
    const { after, receipt } = tomlSyntax.install(file, text);
    const {
      mcp_servers: { lorepin, ...others },
      ...rest
    } = tomlSyntax.read(after, CONFIG);
    expect(lorepin.command).toBe("/opt/node");
    expect({ ...rest, mcp_servers: others }).toEqual({ mcp_servers: {}, ...tomlSyntax.read(text, CONFIG) });
    expect(tomlSyntax.install(file, after, receipt).changes).toEqual([]);
    expect(tomlSyntax.uninstall(file, after, receipt).after).toBe(text);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each(['model = "gpt"\n', ""])(
  "what is written after our tables stays, and a new place keeps the user's additions (%#)",
  (first) => {
    using box = new Sandbox();
    box.home.write(CONFIG, first);
    install(box, "codex");
    const later = '\n# trusted today\n[projects."/shop"]\ntrust_level = "trusted"\n';
    box.home.write(
      CONFIG,
      box.home.read(CONFIG).replace('"mcp"]', '"mcp"]\nstartup_timeout_sec = 20 # slow') + later,
    );
    install(box, "codex", { launch: { ...LAUNCH, node: 'C:\\new "node"\\node.exe' } });
    expect(config(box).mcp_servers.lorepin).toMatchObject({
      command: 'C:\\new "node"\\node.exe',
      startup_timeout_sec: 20,
    });
    uninstall(box, "codex");
    expect(box.home.read(CONFIG)).toBe((first + later).trimStart());
  },
);

test("a server called lorepin that the user wrote is left alone", () => {
  using box = new Sandbox();
  const own = '[mcp_servers.lorepin]\nurl = "http://localhost:4748/mcp"\n';
  box.home.write(CONFIG, own);
  install(box, "codex");
  expect(box.home.read(CONFIG)).toBe(own);
  uninstall(box, "codex");
  expect(box.home.snapshot()).toEqual({ [CONFIG]: own });
});

test.each([
  ["# mine\nmodel = gpt\n", "is not valid at line 2"],
  ['mcp_servers = { docs = { command = "docs" } }\n', "in a form that no table can be added to"],
])("TOML that cannot be added to is named, and no file is touched (%#)", (text, message) => {
  using box = new Sandbox();
  box.home.write(CONFIG, text);
  expect(() => install(box, "codex")).toThrow(message);
  expect(box.home.snapshot()).toEqual({ [CONFIG]: text });
});

test("a plugin is brought up to date, whatever its line ends, and one of the user's own is left alone", () => {
  using box = new Sandbox();
  const file = ".pi/agent/extensions/lorepin.js";
  const changesOf = (more = {}) => install(box, "pi", more).flatMap(({ changes }) => changes);
  const odd = { ...LAUNCH, node: 'C:\\O\'Brien "x"\\node.exe' };
  install(box, "pi", { launch: odd });
  expect(changesOf()).toMatchObject([
    { action: "update", kind: "hook", replaces: [odd.node, LAUNCH.hook] },
    { action: "update", kind: "server" },
  ]);
  box.home.write(file, `\ufeff${box.home.read(file).replaceAll("\n", "\r\n")}`);
  expect(changesOf()).toEqual([]);
  box.home.write(file, "export default () => {};\n");
  expect(() => install(box, "pi")).toThrow("is a plugin that Lorepin did not write");
  uninstall(box, "pi");
  expect(box.home.read(file)).toBe("export default () => {};\n");
});

test("OpenCode's server keeps what the user added to it when its command is brought up to date", () => {
  using box = new Sandbox();
  const file = ".config/opencode/opencode.json";
  const own = { type: "local", environment: { A: "1" } };
  box.home.write(
    file,
    JSON.stringify({
      mcp: { lorepin: { ...own, command: ["node", "/old/lorepin.cjs", "mcp", "--tools", "git"] } },
    }),
  );
  install(box, "opencode");
  expect(JSON.parse(box.home.read(file)).mcp.lorepin).toEqual({
    ...own,
    command: [LAUNCH.node, LAUNCH.cli, "mcp", "--tools", "git"],
  });
});
