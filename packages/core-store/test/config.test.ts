import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { loadSettings } from "../src/config/load.ts";
import { readConfig } from "../src/config/read.ts";
import { defineSettings, setting } from "../src/config/settings.ts";
import { locate } from "../src/git/locate.ts";

const brief = defineSettings("brief", {
  maxCharacters: { ...setting.wholeNumber(1000, 4000), default: 4000 },
});
const read = (file: string, scope = "project") => readConfig([{ file, scope }], [brief]);

const CLEAN = '{\n  "brief": { "maxCharacters": 2000 }\n}\n';

test("the project's config wins over the user's, which wins over the defaults", async () => {
  using box = new Sandbox();
  const repo = box.repo();
  const size = async () => (await loadSettings(brief, locate(repo.path), box.env)).maxCharacters;
  expect(await size()).toBe(4000);
  box.home.write(".config/lorepin/config.json", CLEAN);
  repo.write(".lorepin/config.json", "// nothing yet\n");
  expect(await size()).toBe(2000);
  repo.write(".lorepin/config.json", CLEAN.replace("2000", "3000"));
  expect(await size()).toBe(3000);
});

test.each([
  ["a BOM", `\ufeff${CLEAN}`],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
  ["UTF-16, big-endian", Buffer.from(`\ufeff${CLEAN}`, "utf16le").swap16()],
  ["comments and trailing commas", '// café\n{ "brief": { "maxCharacters": 2000, }, /* more */ }'],
])("a config saved with %s reads like a clean one", (_how, content) => {
  using box = new Sandbox();
  expect(read(box.write("config.json", content))).toMatchObject({
    values: { brief: { maxCharacters: 2000 } },
    ignored: [],
  });
});

test.each([
  ['{\n  "brief": {\n    "maxCharacters" 2000\n  }\n}', "is not valid at line 3 (colon expected)"],
  ['{\n  "brief": {\n    "maxCharacters": "2000"\n  }\n}', "has a wrong brief.maxCharacters at line 3"],
  ['{ "brief": { "maxCharacters": 9000 } }', "has a wrong brief.maxCharacters at line 1"],
  ["[]", "is not valid at line 1 (an object is expected)"],
  [" ".repeat(2_000_000), "is not a file of at most 1 MB"],
])("a mistake is named with its file and line (%#)", (content, message) => {
  using box = new Sandbox();
  const file = box.write("config.json", content);
  expect(() => read(file)).toThrow(`${file} ${message}`);
});

test("unknown settings are listed, not refused", () => {
  using box = new Sandbox();
  const file = box.write("config.json", '{ "$schema": "x", "breif": {}, "brief": { "size": 1 } }');
  expect(read(file).ignored).toEqual([`breif in ${file} is unknown`, `brief.size in ${file} is unknown`]);
});
