import { data, failure, project, run, text } from "@lorepin/feature-testkit";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";

const [USER, PROJECT] = [".config/lorepin/config.json", ".lorepin/config.json"];

test("config set edits the right file and keeps its comments, and get says where a value comes from", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  repo.write(PROJECT, '// Ours\r\n{\r\n\t"later": 1, // stays\r\n}\r\n');
  box.home.write(USER, "// Nothing yet");
  await data(repo, "config set", { key: "brief.maxCharacters", value: "2000" });
  await data(repo, "config set", { key: "llm.provider", value: "ollama" });
  expect(repo.read(PROJECT)).toMatch(/^\/\/ Ours\r\n.*"later": 1,.*\/\/ stays/s);
  expect(repo.read(PROJECT)).toContain('\t\t"maxCharacters": 2000\r\n');
  expect(box.home.read(USER)).toBe('// Nothing yet\n{\n  "llm": {\n    "provider": "ollama"\n  }\n}\n');
  expect(
    (
      await run(repo, "config set", { key: "brief.maxCharacters", value: "3000", user: true })
    ).warnings.join(),
  ).toContain("sets it too, and wins");
  expect(
    await Promise.all(
      [repo, box].map((folder) => text(folder, "config get", { key: "brief.maxCharacters" })),
    ),
  ).toEqual(["2000", "3000"]);
  expect(await data(repo, "config unset", { key: "brief.maxCharacters" })).toMatchObject({
    value: 3000,
    source: "user",
  });
  expect(await data(repo, "config get")).toContainEqual({
    key: "instructions.live",
    value: false,
    source: "default",
    file: null,
  });
});

test.each([
  [["brief.size", "1"], "brief.maxCharacters"],
  [["brief.maxCharacters", "2e3"], "a whole number from 1000 to 4000"],
  [["instructions.live", "constructor"], "true or false"],
  [["instructions.file", "../x.md"], "inside the repository"],
  [["llm.provider", "gpt"], "one of anthropic, ollama, claude-cli"],
  [["llm.url", "https://me:pw@example.com"], "without a password"],
  [["llm.provider", "ollama", true], "A project's config cannot set llm.provider"],
])("a wrong setting is refused, and no file is written (%#)", async ([key, value, project], message) => {
  using box = new Sandbox();
  const repo = box.repo();
  const before = box.snapshot();
  expect(await failure(repo, "config set", { key, value, project })).toEqual({
    code: "USAGE",
    text: expect.stringContaining(message),
  });
  expect(box.snapshot()).toEqual(before);
});

test("a broken file is left alone, and a wrong value can be fixed", async () => {
  using box = new Sandbox();
  for (const broken of ['{ "brief": ', '{ "brief": 1 }', '{ "brief": {}, "brief": {} }']) {
    box.home.write(USER, broken);
    expect(await failure(box, "config set", { key: "brief.maxCharacters", value: "2000" })).toEqual({
      code: "BAD_FILE",
      text: expect.stringContaining(USER),
    });
    expect(box.home.read(USER)).toBe(broken);
  }
  box.home.write(USER, '{ "brief": { "maxCharacters": "many" } }');
  await data(box, "config set", { key: "brief.maxCharacters", value: "2000" });
  expect(await text(box, "config get", { key: "brief.maxCharacters" })).toBe("2000");
});
