import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { json, project } from "./helpers.ts";

const [USER, PROJECT] = [".config/lorepin/config.json", ".lorepin/config.json"];

test("config set edits the right file and keeps its comments, and get says where a value comes from", () => {
  using box = new Sandbox();
  const repo = project(box);
  repo.write(PROJECT, '// Ours\r\n{\r\n\t"later": 1, // stays\r\n}\r\n');
  box.home.write(USER, "// Nothing yet");
  repo.lorepin("config", "set", "brief.maxCharacters", "2000");
  repo.lorepin("config", "set", "llm.provider", "ollama");
  expect(repo.read(PROJECT)).toMatch(/^\/\/ Ours\r\n.*"later": 1,.*\/\/ stays/s);
  expect(repo.read(PROJECT)).toContain('\t\t"maxCharacters": 2000\r\n');
  expect(box.home.read(USER)).toBe('// Nothing yet\n{\n  "llm": {\n    "provider": "ollama"\n  }\n}\n');
  expect(repo.cli("config", "set", "--user", "brief.maxCharacters", "3000").stderr).toContain(
    "sets it too, and wins",
  );
  expect([repo, box].map((folder) => folder.lorepin("config", "get", "brief.maxCharacters"))).toEqual([
    "2000",
    "3000",
  ]);
  expect(json(repo, "config", "unset", "brief.maxCharacters")).toMatchObject({ value: 3000, source: "user" });
  expect(json(repo, "config")).toContainEqual({
    key: "instructions.live",
    value: false,
    source: "default",
    file: null,
  });
});

test.each([
  [["brief.size", "1"], 2, "brief.maxCharacters"],
  [["brief.maxCharacters", "2e3"], 2, "a whole number from 1000 to 4000"],
  [["instructions.live", "constructor"], 2, "true or false"],
  [["instructions.file", "../x.md"], 2, "inside the repository"],
  [["llm.provider", "gpt"], 2, "one of anthropic, ollama, claude-cli"],
  [["llm.url", "https://me:pw@example.com"], 2, "without a password"],
  [["llm.provider", "ollama", "--project"], 2, "A project's config cannot set llm.provider"],
])("a wrong setting is refused, and no file is written (%#)", (args, status, message) => {
  using box = new Sandbox();
  const repo = box.repo();
  const before = box.snapshot();
  expect(repo.cli("config", "set", ...args)).toMatchObject({
    status,
    stderr: expect.stringContaining(message),
  });
  expect(box.snapshot()).toEqual(before);
});

test("a broken file is left alone, and a wrong value can be mended", () => {
  using box = new Sandbox();
  for (const broken of ['{ "brief": ', '{ "brief": 1 }', '{ "brief": {}, "brief": {} }']) {
    box.home.write(USER, broken);
    expect(box.cli("config", "set", "brief.maxCharacters", "2000")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(USER),
    });
    expect(box.home.read(USER)).toBe(broken);
  }
  box.home.write(USER, '{ "brief": { "maxCharacters": "many" } }');
  box.lorepin("config", "set", "brief.maxCharacters", "2000");
  expect(box.lorepin("config", "get", "brief.maxCharacters")).toBe("2000");
});

test("settings that are changed at once are all kept", async () => {
  using box = new Sandbox();
  const values = {
    "brief.maxCharacters": "2000",
    "instructions.live": "true",
    "instructions.greeting": "true",
    "llm.model": "m",
    "llm.dailyTokens": "5",
  };
  await Promise.all(Object.entries(values).map((pair) => box.start("config", "set", ...pair)));
  expect(json(box, "config").filter(({ source }) => source === "user")).toHaveLength(5);
});
