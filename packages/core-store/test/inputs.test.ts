// Files as people save them, and input past its limit.
import { readFileSync, writeFileSync } from "node:fs";
import { Conversation, data, failure, project, run, shop, text } from "@lorepin/feature-testkit";
import { CLI, HOOK, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { automated, automation, CONFIG } from "./helpers.ts";

const INSTALLATION = { version: "1.0.0", node: process.execPath, cli: CLI, hook: HOOK };

const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, "utf16le");
const latin = (text: string) => Buffer.from(text, "latin1");
const refusal = (text: string) => ({ text: expect.stringContaining(text) });

test("a config or a team's note in an older encoding is named, and keeps its bytes", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const note = repo.write(".lorepin/notes/cafe.md", latin("---\nid: abcd1234\n---\nCafé prices are gross\n"));
  expect(
    (await run(repo, "notes list", { check: true })).text + (await run(repo, "notes list")).warnings,
  ).toContain("cafe.md is not a note: it is not text in UTF-8 or UTF-16.");
  const config = repo.write(CONFIG, latin("// Café\n{}"));
  const before = [note, config].map((it) => readFileSync(it));
  await failure(repo, "notes pin", { id: "abcd1234" });
  expect(await failure(repo, "config set", { key: "cues.enabled", value: "false" })).toMatchObject(
    refusal("config.json is not text in UTF-8"),
  );
  expect([note, config].map((it) => readFileSync(it))).toEqual(before);
});

test("the env file of automations reads the same however it was saved", async () => {
  using box = new Sandbox();
  const repo = await automated(box, [
    automation("show", { type: "manual" }, { type: "run_command", command: 'echo "$A|$B" > seen' }),
  ]);
  for (const saved of ["A=é1\rB=two\r", utf16("A=é1\r\n\r\nB=two")]) {
    box.home.write(".config/lorepin/env", saved);
    repo.write("seen", "");
    await data(repo, "automation run", { id: "show" });
    expect(repo.read("seen")).toBe("é1|two\n");
  }
});

test("what is nested too deeply, or said twice, is named with its file", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const deep = `{"x":${"[".repeat(40_000)}${"]".repeat(40_000)}}`;
  repo.write("data.json", deep);
  expect(await failure(repo, "dispatch create", { title: "Sum", dataFile: "data.json" })).toMatchObject(
    refusal("data.json is nested over 100 levels"),
  );
  box.home.write(".claude/settings.json", deep);
  expect(
    await run(repo, "install", { client: "claude-code" }, { yes: true, installation: INSTALLATION }),
  ).toMatchObject({
    failed: true,
    warnings: [expect.stringContaining("settings.json is nested over 100 levels")],
  });
  repo.write(CONFIG, deep);
  expect(await failure(repo, "brief")).toMatchObject(refusal("config.json is nested over 100 levels"));
  repo.write(
    CONFIG,
    `{ "automations": [${JSON.stringify(automation("one", { type: "manual" }))}],\n"automations": [] }`,
  );
  expect(await failure(repo, "automation list")).toMatchObject(
    refusal("has automations a second time at line 2"),
  );
});

test("a team's note with endless front matter is skipped", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  repo.write(
    ".lorepin/notes/huge.md",
    `---\n${Array.from({ length: 90_000 }, (_, n) => `k${n}: v\n`).join("")}---\nText\n`,
  );
  expect((await run(repo, "notes list")).warnings.join()).toContain(
    "huge.md is not a note: its front matter is over 32,000 characters.",
  );
  expect(await data(repo, "notes list")).toEqual([]);
});

test("UTF-16 without its mark is named, and stray brackets do not hide deep nesting", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  repo.write("data.json", `{"a":${"]".repeat(50_000)},"b":${"[".repeat(40_000)}`);
  expect((await failure(repo, "dispatch create", { title: "Do it", dataFile: "data.json" })).text).toContain(
    "100 levels",
  );
  repo.write(".lorepin/config.json", Buffer.from("{}", "utf16le"));
  expect((await failure(repo, "config get")).text).toContain("is not text in UTF-8");
});

test("a transcript that was saved as UTF-16 is named once, and read when it is fixed", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const { file } = new Conversation(repo).user("Round the cart total.");
  const content = readFileSync(file, "utf8");
  writeFileSync(file, `\ufeff${content}`, "utf16le");
  for (const _ of [1, 2]) await text(repo, "brief");
  expect((await run(repo, "doctor")).text).toMatch(/1 (?:fault|error).*is UTF-16/s);
  writeFileSync(file, content);
  expect(await text(repo, "brief")).toContain("Round the cart total.");
});
