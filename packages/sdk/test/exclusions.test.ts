// Each route by which a file's content, or something made from it, reaches an agent.

import { symlinkSync } from "node:fs";
import { explain } from "@lorepin/core-store";
import { callTool, data, failure, initProject, run, runHookFrom, text } from "@lorepin/feature-testkit";
import { type Folder, Sandbox } from "@lorepin/testkit";
import { expect, test, vi } from "vitest";

const SETTINGS = ".claude/settings.json";
const DENY = JSON.stringify({ permissions: { deny: ["Read(./private/**)"] } });
const RULE = "the deny rule `Read(./private/**)` in";
const AGENT = { client: "claude-code" };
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
  return initProject(repo);
}

/** All that an operation prints, or its error. With `asJson`, its data stands in for its text. */
const printed = (folder: Folder, name: string, input = {}, { asJson = false, ...options } = {}) =>
  run(folder, name, input, options).then(
    (ran) => [ran.shown, asJson ? JSON.stringify(ran.data) : ran.text, ...ran.warnings].join("\n"),
    explain,
  );

const hook = (repo: Folder, client: string, event: object) =>
  runHookFrom(repo, client, JSON.stringify({ session_id: crypto.randomUUID(), cwd: repo.path, ...event }));

test("commands show a person an excluded file, and an agent nothing of it", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  symlinkSync("private/clinic.js", repo.at("link.js").path);
  repo.write("private/clinic.js", `${CLINIC}// TODO: call the asthma nurse\n`);
  await data(repo, "summarize", { file: "private/clinic.js", text: "Inhaler rules for asthma" });
  for (const [shown, name, input] of [
    [PRIVATE, "read", { file: "private/clinic.js:1-3" }],
    [PRIVATE, "read", { file: "src/../link.js" }],
    [PRIVATE, "read", { file: "src/cart.js private/clinic.js:1-3" }],
    [/clinic/, "read", { file: "asthma7" }],
    [/asthma\d/, "read", { file: "asthmaa7" }],
    [PRIVATE, "outline", { file: "private/clinic.js" }],
    [PRIVATE, "outline", { file: "private" }],
    [/clinic/, "refs", { name: "total" }],
    [/clinic/, "refs", { name: "asthma7" }],
    [PRIVATE, "search", { query: "dose total" }],
    [PRIVATE, "search", { query: "inhaler rules" }],
    [PRIVATE, "todo scan", {}],
    [PRIVATE, "status", { full: true }],
    [/clinic/, "read", { file: "src/cart.js", related: true }],
    [/private/, "read", { file: "." }],
    [/private/, "read", { file: "clinic.ts" }],
    [/private/, "remember", { text: "Mind this", about: ["asthma7"] }],
  ]) {
    const label = `${name} ${JSON.stringify(input)}`;
    expect(await printed(repo, name, input), label).toMatch(shown);
    expect(await printed(repo, name, input, AGENT), label).not.toMatch(shown);
  }
  expect(await text(repo, "search", { query: "dose total" }, AGENT)).toContain("src/cart.js");
  expect((await failure(repo, "read", { file: "link.js" }, AGENT)).text).toContain(
    `link.js is excluded by ${RULE} ${repo.at(SETTINGS).path}.`,
  );
  const write = vi.fn();
  for (const [name, input] of [
    ["export", {}],
    ["handoff", { transcript: "private/clinic.js" }],
  ])
    expect((await failure(repo, name, input, { ...AGENT, ui: { write, show: write } })).text).toContain(RULE);
  expect(write).not.toHaveBeenCalled();
  expect(await text(repo, "export", { out: box.at("backup.jsonl").path }, AGENT)).toContain("Wrote");
});

test("a note on an excluded file is withheld from tools, cues and the brief, and kept for the user", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const about = ["private/clinic.js#asthma7", "src/cart.js"];
  const { id } = await data(repo, "remember", { text: "Asthma doses double", about, pin: true });
  await data(repo, "remember", { text: "Never publish this folder", about: ["private"], pin: true });
  for (const [name, input] of [
    ["brief"],
    ["notes list"],
    ["notes show", { id }],
    ["recall", { query: "doses" }],
  ]) {
    expect(await printed(repo, name, input, { asJson: true }), name).toMatch(PRIVATE);
    expect(await printed(repo, name, input, { asJson: true, ...AGENT }), name).not.toMatch(PRIVATE);
  }
  expect(await callTool(repo, "remember", { id, about: ["src/cart.js"] })).toMatchObject({
    text: expect.stringContaining(RULE),
    failed: true,
  });
  expect(await callTool(repo, "recall", { query: "doses" })).toMatchObject({
    text: expect.stringContaining("Nothing matches"),
    failed: false,
  });
  expect(JSON.stringify(await callTool(repo, "read", { file: "src/cart.js" }))).not.toMatch(PRIVATE);
  for (const event of [
    { hook_event_name: "SessionStart", source: "startup" },
    { hook_event_name: "PostToolUse", tool_name: "Read", tool_input: { file_path: "src/cart.js" } },
  ]) {
    expect(await hook(repo, "gemini", event)).toMatch(PRIVATE);
    expect(await hook(repo, "claude-code", event)).not.toMatch(PRIVATE);
  }
  expect(await text(repo, "brief", {}, AGENT)).toContain("Never publish this folder");
  expect(await text(repo, "notes show", { id })).toContain("private/clinic.js#asthma7");
});

test("the read guard gives no outline of an excluded file", async () => {
  using box = new Sandbox();
  const repo = await shop(box, {});
  const tool_input = { file_path: repo.at("private/clinic.js").path };
  const read = () =>
    hook(repo, "claude-code", { hook_event_name: "PreToolUse", tool_name: "Read", tool_input });
  expect(await read()).toMatch(PRIVATE);
  repo.write(SETTINGS, DENY);
  expect(await read()).toBe("");
});

test("comments and manifests of excluded files are not recorded, and comments recorded earlier are withheld", async () => {
  using box = new Sandbox();
  const repo = await shop(box, { "package.json": '{ "description": "Asthma care" }' });
  repo.write(
    "private/old.js",
    `// TODO: call the asthma nurse${" again".repeat(40)}\n// TODO: order asthma inhalers\n`,
  );
  const { id, suggestedTodos } = await data(repo, "goodbye");
  await data(repo, "todo done", { id: suggestedTodos[1].id });
  expect(await text(repo, "project")).toMatch(PRIVATE);
  repo.write(".cursorignore", "private/\npackage.json\n");
  await data(repo, "sync");
  expect(await text(repo, "project")).not.toMatch(PRIVATE);
  const cursor = { client: "cursor" };
  for (const [name, input] of [
    ["brief"],
    ["todo list"],
    ["status"],
    ["activity"],
    ["sessions", { id }],
    ["recall", { query: "nurse" }],
  ]) {
    expect(await printed(repo, name, input, { asJson: true }), name).toMatch(PRIVATE);
    expect(await printed(repo, name, input, { asJson: true, ...cursor }), name).not.toMatch(PRIVATE);
  }
  await data(repo, "todo claim", { id: suggestedTodos[0].id }, cursor);
  expect(await text(repo, "goodbye", {}, cursor)).not.toMatch(PRIVATE);
  repo.write("private/new.js", "// FIXME: the eczema list is wrong\n");
  repo.write("src/tax.js", "// TODO: round the tax\n");
  expect(await text(repo, "goodbye", {}, cursor)).toContain("round the tax");
  expect((await text(repo, "goodbye")) + (await text(repo, "todo list"))).not.toContain("eczema");
  expect(await text(repo, "todo list")).toContain("call the asthma nurse");
});
