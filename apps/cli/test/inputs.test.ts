// Files as people save them, and input past its limit.
import { readFileSync, writeFileSync } from "node:fs";
import { CLI, ClaudeSession, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { automated, automation, CONFIG, command } from "./automation-helpers.ts";
import { json, project, shop } from "./helpers.ts";
import { answer, connect } from "./mcp-helpers.ts";

const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, "utf16le");
const latin = (text: string) => Buffer.from(text, "latin1");
const refusal = (text: string) => ({
  status: expect.toBeOneOf([1, 2]),
  stderr: expect.stringContaining(text),
});

test("piped text is read however it was saved, and what cannot be told or is endless is refused", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const pipe = (input) => repo.run(process.execPath, [CLI, "branch-notes", "-"], { input });
  expect(pipe(utf16("Café\r\nau lait\r\n")).status).toBe(0);
  expect(pipe(latin("Thé"))).toMatchObject(refusal("Standard input is not text in UTF-8 or UTF-16"));
  expect(repo.lorepin("branch-notes")).toContain("Café\nau lait");
  expect(repo.run("sh", ["-c", 'yes | "$0" "$1" search -', process.execPath, CLI])).toMatchObject(
    refusal("over 1 MB"),
  );
});

test("a config or a team's note in an older encoding is named, and keeps its bytes", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const note = repo.write(".lorepin/notes/cafe.md", latin("---\nid: abcd1234\n---\nCafé prices are gross\n"));
  expect(repo.cli("notes", "--check").stdout + repo.cli("notes").stderr).toContain(
    "cafe.md is not a note: it is not text in UTF-8 or UTF-16.",
  );
  const config = repo.write(CONFIG, latin("// Café\n{}"));
  const before = [note, config].map((it) => readFileSync(it));
  repo.cli("notes", "pin", "abcd1234");
  expect(repo.cli("config", "set", "cues.enabled", "false")).toMatchObject(
    refusal("config.json is not text in UTF-8"),
  );
  expect([note, config].map((it) => readFileSync(it))).toEqual(before);
});

test("the env file of automations reads the same however it was saved", () => {
  using box = new Sandbox();
  const repo = automated(box, [automation("show", { type: "manual" }, command('echo "$A|$B" > seen'))]);
  for (const saved of ["A=é1\rB=two\r", utf16("A=é1\r\n\r\nB=two")]) {
    box.home.write(".config/lorepin/env", saved);
    repo.write("seen", "");
    repo.lorepin("automation", "run", "show");
    expect(repo.read("seen")).toBe("é1|two\n");
  }
});

test("what is nested too deeply, or said twice, is named with its file", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const deep = `{"x":${"[".repeat(40_000)}${"]".repeat(40_000)}}`;
  repo.write("data.json", deep);
  expect(repo.cli("dispatch", "create", "Sum", "--data-file", "data.json")).toMatchObject(
    refusal("data.json is nested over 100 levels"),
  );
  box.home.write(".claude/settings.json", deep);
  expect(repo.cli("install", "claude-code", "--yes")).toMatchObject(
    refusal("settings.json is nested over 100 levels"),
  );
  repo.write(CONFIG, deep);
  expect(repo.cli("brief")).toMatchObject(refusal("config.json is nested over 100 levels"));
  repo.write(
    CONFIG,
    `{ "automations": [${JSON.stringify(automation("one", { type: "manual" }))}],\n"automations": [] }`,
  );
  expect(repo.cli("automation", "list")).toMatchObject(refusal("has automations a second time at line 2"));
});

test("a team's note with endless front matter is passed over", () => {
  using box = new Sandbox();
  const repo = shop(box);
  repo.write(
    ".lorepin/notes/huge.md",
    `---\n${Array.from({ length: 90_000 }, (_, n) => `k${n}: v\n`).join("")}---\nText\n`,
  );
  expect(repo.cli("notes").stderr).toContain(
    "huge.md is not a note: its front matter is over 32,000 characters.",
  );
  expect(json(repo, "notes")).toEqual([]);
});

test("a tool refuses an endless path or list in a few words", async () => {
  using box = new Sandbox();
  await using mcp = await connect(shop(box));
  expect(await mcp.call("read", { file: "a/".repeat(25_000) })).toEqual(
    answer("A path is over 4096 characters", true),
  );
  expect(await mcp.call("read", { file: "a/".repeat(1_000_000) })).toEqual(answer("the most is 1 MB", true));
  const { isError, content } = await mcp.call("remember", { text: "Many", about: Array(100_000).fill(1) });
  expect([isError, content[0].text.length < 2000]).toEqual([true, true]);
});

test("UTF-16 without its mark is named, and stray brackets do not hide deep nesting", () => {
  using box = new Sandbox();
  const repo = project(box);
  repo.write("data.json", `{"a":${"]".repeat(50_000)},"b":${"[".repeat(40_000)}`);
  expect(repo.cli("dispatch", "create", "Do it", "--data-file", "data.json").stderr).toContain("100 levels");
  repo.write(".lorepin/config.json", Buffer.from("{}", "utf16le"));
  expect(repo.cli("config").stderr).toContain("is not text in UTF-8");
});

test("a transcript that was saved as UTF-16 is named once, and read when it is mended", () => {
  using box = new Sandbox();
  const repo = project(box);
  const { file } = new ClaudeSession(repo).user("Round the cart total.");
  const text = readFileSync(file, "utf8");
  writeFileSync(file, `\ufeff${text}`, "utf16le");
  for (const _ of [1, 2]) repo.lorepin("brief");
  expect(repo.cli("doctor").stdout).toMatch(/1 fault.*is UTF-16/s);
  writeFileSync(file, text);
  expect(repo.lorepin("brief")).toContain("Round the cart total.");
});
