import { Conversation, callTool, data, project } from "@lorepin/feature-testkit";
import { type Folder, LARGE, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";

/** Returns the reason that a Read is declined with, or `undefined` if it passes. */
function reader(folder: Folder) {
  const session = new Conversation(folder);
  return async (file: string, input = {}, more = {}) => {
    const stdout = await session.hook("PreToolUse", {
      tool_name: "Read",
      tool_input: { file_path: folder.at(file).path, ...input },
      ...more,
    });
    if (stdout === "") return undefined;
    const { permissionDecision, permissionDecisionReason } = JSON.parse(stdout).hookSpecificOutput;
    expect(permissionDecision).toBe("deny");
    return permissionDecisionReason;
  };
}

test("each conversation and subagent is declined a whole large file once, and a ranged Read never", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  repo.write("src/steps.js", LARGE);
  const read = reader(repo);
  expect([await read("src/steps.js", { offset: 9 }), await read("src/steps.js", { limit: 20 })]).toEqual([
    undefined,
    undefined,
  ]);
  expect(await read("src/steps.js")).toMatch(
    /repeat this Read to get it all\.\nsrc\/steps.js \(600 lines\)\nSymbols:\n2-10 step0.*592-600 step59/s,
  );
  expect(await read("src/steps.js")).toBeUndefined();
  expect(await read("src/steps.js", {}, { agent_id: "helper" })).toContain("step0");
  expect(await reader(repo)("src/steps.js")).toContain("step0");
});

test("a Write over a file that the guard outlined passes only once it was read whole", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  for (const name of ["outlined.js", "ranged.js"]) repo.write(name, LARGE);
  const read = reader(repo);
  const write = (file: string) => read(file, { content: LARGE }, { tool_name: "Write" });
  for (const [name, all] of Object.entries({ "outlined.js": {}, "ranged.js": { offset: 1, limit: 600 } })) {
    await read(name);
    await read(name, { limit: 5 });
    expect([await write(name), await write(name)]).toEqual(
      Array(2).fill(expect.stringContaining("have not read whole")),
    );
    expect([await read(name, all), await write(name)]).toEqual([undefined, undefined]);
  }
  expect([await write("src/cart.js"), await write("new.js")]).toEqual([undefined, undefined]);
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
  ["a name without its file", [["mcp__lorepin__read", { file: "step1" }]], true],
  ["an outline among several files", [["mcp__lorepin__read", { file: "src/cart.js a.js" }]], true],
  ["a symbol among several files", [["mcp__lorepin__read", { file: "src/cart.js#total, a.js#step1" }]], true],
  ["the list of its folder", [["mcp__lorepin__read", { file: "." }]], false],
  [
    "an outline and all of several files",
    [OUTLINE, ["mcp__lorepin__read", { file: "src/cart.js a.js", full: true }]],
    false,
  ],
  ["an outline that a subagent had", [[...OUTLINE, { agent_id: "helper" }]], false],
  ["an outline and a Read", [OUTLINE, ["Read", {}]], false],
  ["a Read and an outline", [["Read", {}], OUTLINE], false],
  ["an outline and all of it", [OUTLINE, ["mcp__lorepin__read", { file: "a.js", full: true }]], false],
  ["its own Write and an outline", [["Write", {}], OUTLINE], false],
])("without the guard, is a Write declined after %s", async (_what, calls, isDeclined) => {
  using box = new Sandbox();
  const repo = await project(box);
  const [session, file_path] = [new Conversation(repo), repo.write("a.js", LARGE)];
  for (const [tool_name, input, more] of calls) {
    if (input.file) await callTool(repo, "read", input);
    await session.hook("PostToolUse", {
      tool_name,
      tool_input: input.file ? input : { file_path, ...input },
      ...more,
    });
  }
  const stdout = await session.hook("PreToolUse", { tool_name: "Write", tool_input: { file_path } });
  expect(stdout.includes("have not read whole")).toBe(isDeclined);
});

test("whatever has no useful outline passes, and so does everything without a store or during a pause", async () => {
  using box = new Sandbox();
  const repo = await project(box);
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
    expect(await read(path), path).toBeUndefined();
  expect(await read("a.js", {}, { tool_name: "Edit" })).toBeUndefined();
  expect(await reader(box.repo("other", files))("a.js")).toBeUndefined();
  await data(repo, "pause");
  expect(await read("a.js")).toBeUndefined();
  await data(repo, "resume");
  expect(await read("a.js")).toContain("step0");
});
