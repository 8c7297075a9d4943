import { DatabaseSync } from "node:sqlite";
import { ClaudeSession, type Folder, LARGE, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { project } from "./helpers.ts";

/** Gives the reason that a Read is declined with, or `undefined` if it passes. */
function reader(folder: Folder) {
  const session = new ClaudeSession(folder);
  return (file: string, input = {}, more = {}) => {
    const { status, stdout } = session.hook("PreToolUse", {
      tool_name: "Read",
      tool_input: { file_path: folder.at(file).path, ...input },
      ...more,
    });
    expect(status).toBe(0);
    if (stdout === "") return undefined;
    const { permissionDecision, permissionDecisionReason } = JSON.parse(stdout).hookSpecificOutput;
    expect(permissionDecision).toBe("deny");
    return permissionDecisionReason;
  };
}

test("each conversation and subagent is declined a whole large file once, and a ranged Read never", () => {
  using box = new Sandbox();
  const repo = project(box);
  repo.write("src/steps.js", LARGE);
  const read = reader(repo);
  expect([read("src/steps.js", { offset: 9 }), read("src/steps.js", { limit: 20 })]).toEqual([
    undefined,
    undefined,
  ]);
  expect(read("src/steps.js")).toMatch(
    /repeat this Read to get it all\.\nsrc\/steps.js \(600 lines\)\nSymbols:\n2-10 step0.*592-600 step59/s,
  );
  expect(read("src/steps.js")).toBeUndefined();
  expect(read("src/steps.js", {}, { agent_id: "helper" })).toContain("step0");
  expect(reader(repo)("src/steps.js")).toContain("step0");
});

test("a Write over a file that the guard outlined passes only once it was read whole", () => {
  using box = new Sandbox();
  const repo = project(box);
  for (const name of ["outlined.js", "ranged.js"]) repo.write(name, LARGE);
  const read = reader(repo);
  const write = (file: string) => read(file, { content: LARGE }, { tool_name: "Write" });
  for (const [name, all] of Object.entries({ "outlined.js": {}, "ranged.js": { offset: 1, limit: 600 } })) {
    read(name);
    read(name, { limit: 5 });
    expect([write(name), write(name)]).toEqual(Array(2).fill(expect.stringContaining("have not read whole")));
    expect([read(name, all), write(name)]).toEqual([undefined, undefined]);
  }
  expect([write("src/cart.js"), write("new.js")]).toEqual([undefined, undefined]);
});

const OUTLINE = ["mcp__lorepin__read", { file: "a.js" }];

test.each([
  ["nothing", [], false],
  ["an outline", [OUTLINE], true],
  [
    "a symbol and a range",
    [
      ["mcp__lorepin__read", { file: "a.js#step1" }],
      ["Read", { limit: 5 }],
    ],
    true,
  ],
  ["an outline that a subagent had", [[...OUTLINE, { agent_id: "helper" }]], false],
  ["an outline and a Read", [OUTLINE, ["Read", {}]], false],
  ["a Read and an outline", [["Read", {}], OUTLINE], false],
  ["an outline and all of it", [OUTLINE, ["mcp__lorepin__read", { file: "a.js", full: true }]], false],
  ["its own Write and an outline", [["Write", {}], OUTLINE], false],
])("without the guard, is a Write declined after %s", (_what, calls, isDeclined) => {
  using box = new Sandbox();
  const repo = project(box);
  const [session, file_path] = [new ClaudeSession(repo), repo.write("a.js", LARGE)];
  for (const [tool_name, input, more] of calls)
    session.hook("PostToolUse", {
      tool_name,
      tool_input: input.file ? input : { file_path, ...input },
      ...more,
    });
  const { stdout } = session.hook("PreToolUse", { tool_name: "Write", tool_input: { file_path } });
  expect(stdout.includes("have not read whole")).toBe(isDeclined);
});

test("whatever has no useful outline passes, and so does everything when the guard cannot keep count", () => {
  using box = new Sandbox();
  const repo = project(box);
  const files = {
    "../outside.js": LARGE,
    "data.txt": LARGE,
    ".gitignore": "built.js",
    "built.js": LARGE,
    "secrets.js": `${LARGE}// DB_PASSWORD=swordfish`,
    "logo.js": `\0${LARGE}`,
    "a.js": LARGE,
  };
  for (const [path, text] of Object.entries(files)) repo.write(path, text);
  const read = reader(repo);
  for (const path of ["src/cart.js", "absent.js", "src", ...Object.keys(files).slice(0, -1)])
    expect(read(path), path).toBeUndefined();
  expect(read("a.js", {}, { tool_name: "Edit" })).toBeUndefined();
  expect(reader(box.repo("other", files))("a.js")).toBeUndefined();
  repo.lorepin("pause");
  expect(read("a.js")).toBeUndefined();
  repo.lorepin("resume");
  {
    using db = new DatabaseSync(repo.at(".git/lorepin/store.db").path);
    db.exec("BEGIN IMMEDIATE");
    expect(read("a.js")).toBeUndefined();
  }
  expect(read("a.js")).toContain("step0");
});

test("it is installed only when asked for, stays through a plain install, and goes without a trace", () => {
  using box = new Sandbox();
  const own =
    '{\n  "hooks": {\n    "PreToolUse": [{ "matcher": "Bash", "hooks": [{ "type": "command", "command": "mine" }] }]\n  }\n}\n';
  box.home.write(".claude/settings.json", own);
  const settings = () => box.home.read(".claude/settings.json");
  box.lorepin("install", "claude-code");
  const plain = settings();
  expect(JSON.parse(plain).hooks.PreToolUse).toMatchObject([{ matcher: "Bash" }, { matcher: "Write" }]);
  expect(box.lorepin("install", "claude-code", "--read-guard")).toContain("+ read guard");
  box.lorepin("install", "claude-code");
  expect(JSON.parse(settings()).hooks.PreToolUse[2]).toMatchObject({
    matcher: "Read",
    hooks: [{ timeout: 5 }],
  });
  box.lorepin("install", "claude-code", "--no-read-guard");
  expect(settings()).toBe(plain);
  box.lorepin("install", "claude-code", "--read-guard");
  box.lorepin("uninstall");
  expect(settings()).toBe(own);
});
