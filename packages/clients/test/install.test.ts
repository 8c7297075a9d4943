import { chmodSync, existsSync, lstatSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Sandbox } from "@lorepin/testkit";
import * as fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { claudeCode } from "../src/claude-code/client.ts";
import { applySettings } from "../src/settings/install.ts";
import { jsonSyntax } from "../src/settings/json-plan.ts";

const LAUNCH = {
  node: "/opt/node",
  cli: "/opt/lorepin/bin/lorepin.cjs",
  hook: "/opt/lorepin/dist/lorepin-hook.cjs",
};
const HOOK = {
  type: "command",
  command: "/opt/node /opt/lorepin/dist/lorepin-hook.cjs claude-code",
  timeout: 5,
};
const SETTINGS = ".claude/settings.json";
const THEIRS = { hooks: [{ type: "command", command: "say done" }] };

const targetOf = (env: Record<string, string>, launch = LAUNCH) => ({
  env,
  launch,
  tools: ["context", "log"],
});
const install = (box: Sandbox, launch = LAUNCH) =>
  applySettings("install", claudeCode, targetOf(box.env, launch));
const uninstall = (box: Sandbox) => applySettings("uninstall", claudeCode, targetOf(box.env));

test("on a new machine it writes both files, privately, and uninstall leaves no file behind", () => {
  using box = new Sandbox();
  install(box);
  const group = [{ hooks: [HOOK] }];
  const settings = {
    hooks: {
      SessionStart: group,
      Stop: group,
      SessionEnd: group,
      PreToolUse: [{ matcher: "Write", hooks: [HOOK] }],
      PostToolUse: [
        {
          matcher: "Read|Edit|MultiEdit|Write|NotebookEdit|Bash|PowerShell|mcp__lorepin__read",
          hooks: [HOOK],
        },
      ],
      PostToolUseFailure: [{ matcher: "Bash|PowerShell", hooks: [HOOK] }],
      UserPromptSubmit: group,
      SubagentStart: group,
    },
    permissions: { allow: ["mcp__lorepin__context", "mcp__lorepin__log"] },
  };
  expect(box.home.read(SETTINGS)).toBe(`${JSON.stringify(settings, null, 2)}\n`);
  expect(JSON.parse(box.home.read(".claude.json"))).toEqual({
    mcpServers: { lorepin: { type: "stdio", command: "/opt/node", args: [LAUNCH.cli, "mcp"] } },
  });
  expect(statSync(join(box.home.path, ".claude.json")).mode & 0o777).toBe(0o600);
  uninstall(box);
  expect(box.home.snapshot()).toEqual({});
});

test.each([
  [
    "other hooks",
    JSON.stringify({ model: "opus", hooks: { Stop: [THEIRS] }, permissions: { allow: ["Read"] } }, null, 4),
  ],
  ["one line", JSON.stringify({ hooks: { Stop: [THEIRS] } })],
  ["comments", '// top\n{\n  "model": "opus" // mine\n  /* more */\n}\n'],
  ["only a comment inside", "{\n  // later\n}\n"],
  ["only a comment", "// later"],
  ["trailing commas", '{\n  "permissions": {\n    "allow": [\n      "Read",\n    ],\n  },\n}\n'],
  ["a BOM, tabs and CRLF", '\ufeff{\r\n\t"model": "café"\r\n}'],
  ["empty containers", '{ "hooks": { "Stop": [ ] }, "permissions": {\n} }'],
  ["one of our rules already", '{ "permissions": { "allow": ["mcp__lorepin__log"] } }'],
  ["nothing", ""],
])("with %s, installing twice and uninstalling gives the same bytes", (_what, text) => {
  using box = new Sandbox();
  box.home.write(SETTINGS, text);
  box.home.write(".claude.json", '{"numStartups": 12345678901234567890, "mcpServers": {}}');
  const before = box.home.snapshot();
  install(box);
  const once = box.home.snapshot();
  const errors = [];
  expect(
    parse(box.home.read(SETTINGS).trim(), errors, { allowTrailingComma: true }).hooks.Stop.at(-1),
  ).toEqual({ hooks: [HOOK] });
  expect(errors).toEqual([]);
  expect(install(box).flatMap(({ changes }) => changes)).toEqual([]);
  expect(box.home.snapshot()).toEqual(once);
  uninstall(box);
  expect(box.home.snapshot()).toEqual(before);
});

test("any settings, laid out in any way, come back byte for byte", async () => {
  const optional = { requiredKeys: [] };
  const groups = fc.array(fc.constant(THEIRS), { maxLength: 2 });
  const settings = fc.record(
    {
      env: fc.dictionary(fc.string(), fc.string(), { maxKeys: 2 }),
      hooks: fc.record({ Stop: groups, PreToolUse: groups }, optional),
      permissions: fc.record(
        { allow: fc.subarray(["Read", "mcp__lorepin__log"]), deny: fc.constant([]) },
        optional,
      ),
    },
    optional,
  );
  const gaps = fc.array(fc.constantFrom("", "", " ", "\n  ", "\r\n\t", " /* , */ ", " // a, b\n"), {
    minLength: 1,
  });
  const [file] = claudeCode.settingsFiles(targetOf({ HOME: "/home/dev" }));
  const property = fc.property(settings, gaps, (value, gap) => {
    const text = JSON.stringify(value).replace(
      /"(?:\\.|[^"\\])*"|[^"]/g,
      (token, at) => token + gap[at % gap.length],
    );
    const { after, receipt } = jsonSyntax.install(file, text);
    const errors = [];
    expect(parse(after, errors).hooks.SessionEnd).toEqual([{ hooks: [HOOK] }]);
    expect(errors).toEqual([]);
    expect(jsonSyntax.uninstall(file, after, receipt).after).toBe(text);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  ['{\n  "model": "opus"\n  "env": {}\n}', "is not valid at line 3"],
  ['{ "hooks": {}, "hooks": {} }', 'has the key "hooks" twice'],
  ['{ "hooks": [] }', '"hooks" is not an object'],
  [Buffer.from("\ufeff{}", "utf16le"), "is not UTF-8"],
])("a broken file is named, and no file is touched (%#)", (content, message) => {
  using box = new Sandbox();
  const file = box.home.write(SETTINGS, content);
  const before = box.home.snapshot();
  expect(() => install(box)).toThrow(message);
  expect(() => install(box)).toThrow(file);
  expect(box.home.snapshot()).toEqual(before);
});

test("what the user or the client added in between stays, even inside our group", () => {
  using box = new Sandbox();
  install(box);
  const settings = JSON.parse(box.home.read(SETTINGS));
  settings.hooks.Stop[0].hooks.push(THEIRS.hooks[0]);
  settings.permissions.allow.push("Read");
  box.home.write(SETTINGS, JSON.stringify({ ...settings, model: "opus" }, null, 2));
  uninstall(box);
  const left = { hooks: { Stop: [THEIRS] }, permissions: { allow: ["Read"] }, model: "opus" };
  expect(box.home.read(SETTINGS)).toBe(JSON.stringify(left, null, 2));
});

test("installing from a new place updates our entries, and keeps what the user put in them", () => {
  using box = new Sandbox();
  install(box);
  box.home.write(".claude.json", box.home.read(".claude.json").replace('"mcp"', '"mcp", "--json"'));
  install(box, { node: "/new/node", cli: "/new/lorepin.cjs", hook: "/new place/lorepin-hook.cjs" });
  const command = "/new/node '/new place/lorepin-hook.cjs' claude-code";
  expect(JSON.parse(box.home.read(SETTINGS)).hooks.Stop).toEqual([{ hooks: [{ ...HOOK, command }] }]);
  expect(JSON.parse(box.home.read(".claude.json")).mcpServers.lorepin.args).toEqual([
    "/new/lorepin.cjs",
    "mcp",
    "--json",
  ]);
  uninstall(box);
  expect(box.home.snapshot()).toEqual({});
});

test("a hook that the user has wrapped is still ours, and keeps its wrapping", () => {
  using box = new Sandbox();
  install(box);
  box.home.write(
    SETTINGS,
    box.home.read(SETTINGS).replaceAll(HOOK.command, `TZ=UTC ${HOOK.command} 2>/dev/null`),
  );
  install(box, { ...LAUNCH, node: "/new/node" });
  const command = `TZ=UTC /new/node ${LAUNCH.hook} claude-code 2>/dev/null`;
  expect(JSON.parse(box.home.read(SETTINGS)).hooks.Stop).toEqual([{ hooks: [{ ...HOOK, command }] }]);
  uninstall(box);
  expect(box.home.snapshot()).toEqual({});
});

test("a served hook takes a command's place and its timeout, unless the user has wrapped that command", () => {
  using box = new Sandbox();
  install(box);
  const settings = JSON.parse(box.home.read(SETTINGS));
  settings.hooks.PostToolUse[0].hooks[0].timeout = 9;
  settings.hooks.SubagentStart[0].hooks[0].command = `TZ=UTC ${HOOK.command}`;
  box.home.write(SETTINGS, JSON.stringify(settings, null, 2));
  const serve = () => applySettings("install", claudeCode, { ...targetOf(box.env), servesHooks: true });
  serve();
  const { hooks } = JSON.parse(box.home.read(SETTINGS));
  expect(hooks.PostToolUse[0].hooks).toEqual([
    { type: "mcp_tool", server: "lorepin", tool: "hook", input: expect.any(Object), timeout: 9 },
  ]);
  expect(hooks.SubagentStart).toEqual(settings.hooks.SubagentStart);
  expect(serve().flatMap(({ changes }) => changes)).toEqual([]);
  install(box);
  expect(JSON.parse(box.home.read(SETTINGS))).toEqual(settings);
});

test("a linked settings file stays a link, with its mode", () => {
  using box = new Sandbox();
  const target = box.write("dotfiles/claude.json", "{}\n");
  chmodSync(target, 0o640);
  const link = join(box.home.path, ".claude.json");
  symlinkSync(target, link);
  install(box);
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(statSync(target).mode & 0o777).toBe(0o640);
  expect(box.read("dotfiles/claude.json")).toContain("lorepin");
  rmSync(target);
  expect(() => install(box)).toThrow("is a link to a file that does not exist");
});

test("without its receipt, uninstall still takes everything of ours out", () => {
  using box = new Sandbox();
  box.home.write(SETTINGS, '{\n  "model": "opus"\n}\n');
  install(box);
  rmSync(join(box.home.path, ".local"), { recursive: true });
  uninstall(box);
  expect(box.home.read(SETTINGS)).toBe('{\n  "model": "opus"\n}\n');
  expect(Object.keys(box.home.snapshot())).toEqual([SETTINGS]);
});

test("CLAUDE_CONFIG_DIR moves both files", () => {
  using box = new Sandbox();
  box.env.CLAUDE_CONFIG_DIR = join(box.path, "profile");
  install(box);
  expect(Object.keys(box.at("profile").snapshot()).sort()).toEqual([".claude.json", "settings.json"]);
  expect(existsSync(join(box.home.path, ".claude"))).toBe(false);
});
