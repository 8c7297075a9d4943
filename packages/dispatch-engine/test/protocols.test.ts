import { hash } from "node:crypto";
import { data, failure, run, text } from "@lorepin/feature-testkit";
import { expect, test } from "vitest";
import { create, perform, workshop } from "./helpers.ts";

const inPrompt = ({ model }) =>
  model.requests
    .at(-1)
    .system.slice(1)
    .map(({ text }) => text.split("\n")[1]);

test("a protocol is its text's SHA-256, joins the tasks that it is for, and counts its uses", async () => {
  await using shop = await workshop({ agents: { reader: {} } });
  const { repo } = shop;
  const all = await data(repo, "protocol register", { text: "Everyone.\nAlways." });
  repo.write("saved.md", "\ufeffEveryone.\r\nAlways.\r\n");
  expect([all.id, await data(repo, "protocol register", { file: "saved.md" })]).toMatchObject([
    hash("sha256", "Everyone.\nAlways."),
    { id: all.id, isNew: false },
  ]);
  const tests = await data(repo, "protocol register", { text: "For tests.", type: "test_gen" });
  await data(repo, "protocol register", { text: "For the reader.", pair: "user->reader" });

  await perform(repo, { type: "test_gen" });
  expect(inPrompt(shop)).toEqual(["Everyone.", "For tests."]);
  await perform(repo, { agent: "reader" });
  expect(inPrompt(shop)).toEqual(["Everyone.", "For the reader."]);
  await perform(repo, {}, { protocols: false });
  expect(inPrompt(shop)).toEqual([]);
  const found = async (input = {}) =>
    (await data(repo, "protocol list", { ...input })).map(
      ({ text, uses }) => `${text.split("\n")[0]} ${uses}`,
    );
  expect(await found({ type: "refactor", pair: "user:reader" })).toEqual([
    "Everyone. 2",
    "For the reader. 1",
  ]);

  const better = await data(repo, "protocol register", { text: "For better tests.", type: "planning" });
  await data(repo, "protocol deprecate", { id: tests.id.slice(0, 8), by: better.id });
  await data(repo, "protocol deprecate", { id: all.id });
  expect((await failure(repo, "protocol deprecate", { id: better.id, by: tests.id })).code).toBe("REFUSED");
  for (const input of [{ type: "test_gen" }, { protocol: tests.id }]) {
    await perform(repo, input);
    expect(inPrompt(shop)).toEqual(["For better tests."]);
  }
  expect([(await found()).length, (await found({ all: true })).length]).toEqual([2, 4]);
  expect(await text(repo, "protocol get", { id: tests.id })).toMatch(
    /for test_gen, 1 use, superseded by \w+, last used just now\n\nFor tests.$/,
  );
});

test("after three tasks of one pair a protocol is suggested, and drafted by code or by a model", async () => {
  await using shop = await workshop({ script: ['{"protocol": "Keep money in cents."}'] });
  const { repo, model } = shop;
  const said = [];
  for (const it of ["tax", "total", "refund"]) {
    const body = `The ${it} is off. Never use floats for money.`;
    said.push(await text(repo, "dispatch create", { title: `Round the ${it}`, body, check: "npm test" }));
  }
  expect(said.map((text) => text.includes("`lorepin protocol draft user:default`"))).toEqual([
    false,
    false,
    true,
  ]);
  expect((await run(repo, "protocol list")).warnings.join()).toContain("user→default has had 3 tasks");
  const draft = "- Never use floats for money.\n- Before you finish, make sure that `npm test` passes.";
  expect([
    await text(repo, "protocol draft", { pair: "user:default" }),
    model.requests,
    await data(repo, "protocol list"),
  ]).toEqual([draft, [], []]);

  await run(repo, "protocol draft", { pair: "user:default", ai: true, save: true });
  expect(JSON.stringify(model.requests)).toContain("The refund is off.");
  expect(await data(repo, "protocol list")).toMatchObject([
    { text: "Keep money in cents.", scopes: [{ pair: "user→default" }] },
  ]);
  await create(repo);
  expect((await run(repo, "protocol list")).warnings).toEqual([]);
});
