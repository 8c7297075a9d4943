import { readConfig, settingsOf } from "@lorepin/core-store/internal";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { ALL_FEATURES } from "../src/all-features.ts";
import { withCore } from "../src/with-core.ts";

const read = (file: string, scope = "project") =>
  readConfig([{ file, scope }], settingsOf(withCore(ALL_FEATURES)));

test("a project's config cannot turn on a model, or name a file outside the worktree", () => {
  using box = new Sandbox();
  const file = box.write(
    "config.json",
    '{ "llm": { "provider": "anthropic", "url": "http://example.com" } }',
  );
  expect(read(file)).toMatchObject({ values: { llm: { dailyTokens: 200_000 } }, ignored: { length: 2 } });
  expect(read(file).values.llm).toEqual({ dailyTokens: 200_000 });
  expect(read(file, "user").values.llm.provider).toBe("anthropic");
  for (const path of ["../x.md", "/etc/x.md", "~/x.md", "a\\..\\..\\x.md", "C:/x.md", ".git/x.md", ".env"]) {
    box.write("config.json", JSON.stringify({ instructions: { file: path } }));
    expect(() => read(file), path).toThrow("has a wrong instructions.file");
  }
});
