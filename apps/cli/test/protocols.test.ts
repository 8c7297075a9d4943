import { hash } from "node:crypto";
import { expect, test } from "vitest";
import { create, perform, workshop } from "./dispatch-helpers.ts";
import { json } from "./helpers.ts";

const register = (repo, ...args: string[]) => json(repo, "protocol", "register", ...args);
const inPrompt = ({ model }) =>
  model.requests
    .at(-1)
    .system.slice(1)
    .map(({ text }) => text.split("\n")[1]);

test("a protocol is its text's SHA-256, joins the tasks that it is for, and counts its uses", async () => {
  await using shop = await workshop({ agents: { reader: {} } });
  const { repo } = shop;
  const all = register(repo, "Everyone.\nAlways.");
  repo.write("saved.md", "\ufeffEveryone.\r\nAlways.\r\n");
  expect([all.id, register(repo, "--file", "saved.md")]).toMatchObject([
    hash("sha256", "Everyone.\nAlways."),
    { id: all.id, isNew: false },
  ]);
  const tests = register(repo, "For tests.", "--type", "test_gen");
  register(repo, "For the reader.", "--pair", "user->reader");

  await perform(repo, ["--type", "test_gen"]);
  expect(inPrompt(shop)).toEqual(["Everyone.", "For tests."]);
  await perform(repo, ["--agent", "reader"]);
  expect(inPrompt(shop)).toEqual(["Everyone.", "For the reader."]);
  await perform(repo, [], ["--no-protocols"]);
  expect(inPrompt(shop)).toEqual([]);
  const found = (...args: string[]) =>
    json(repo, "protocol", "list", ...args).map(({ text, uses }) => `${text.split("\n")[0]} ${uses}`);
  expect(found("--type", "refactor", "--pair", "user:reader")).toEqual(["Everyone. 2", "For the reader. 1"]);

  const better = register(repo, "For better tests.", "--type", "planning");
  repo.lorepin("protocol", "deprecate", tests.id.slice(0, 8), "--by", better.id);
  repo.lorepin("protocol", "deprecate", all.id);
  expect(repo.cli("protocol", "deprecate", better.id, "--by", tests.id).status).toBe(1);
  for (const args of [
    ["--type", "test_gen"],
    ["--protocol", tests.id],
  ]) {
    await perform(repo, args);
    expect(inPrompt(shop)).toEqual(["For better tests."]);
  }
  expect([found().length, found("--all").length]).toEqual([2, 4]);
  expect(repo.lorepin("protocol", "get", tests.id)).toMatch(
    /for test_gen, 1 use, superseded by \w+, last used just now\n\nFor tests.$/,
  );
});

test("after three tasks of one pair a protocol is suggested, and drafted by code or by a model", async () => {
  await using shop = await workshop({ script: ['{"protocol": "Keep money in cents."}'] });
  const { repo, model } = shop;
  const said = ["tax", "total", "refund"].map((it) =>
    repo.lorepin(
      "dispatch",
      "create",
      `Round the ${it}`,
      "--body",
      `The ${it} is off. Never use floats for money.`,
      "--check",
      "npm test",
    ),
  );
  expect(said.map((text) => text.includes("`lorepin protocol draft user:default`"))).toEqual([
    false,
    false,
    true,
  ]);
  expect(repo.cli("protocol").stderr).toContain("user→default has had 3 tasks");
  const draft = "- Never use floats for money.\n- Before you finish, make sure that `npm test` passes.";
  expect([repo.lorepin("protocol", "draft", "user:default"), model.requests, json(repo, "protocol")]).toEqual(
    [draft, [], []],
  );

  await repo.call("protocol", "draft", "user:default", "--ai", "--save");
  expect(JSON.stringify(model.requests)).toContain("The refund is off.");
  expect(json(repo, "protocol")).toMatchObject([
    { text: "Keep money in cents.", scopes: [{ pair: "user→default" }] },
  ]);
  create(repo);
  expect(repo.cli("protocol").stderr).toBe("");
});
