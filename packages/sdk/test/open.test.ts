import { defineFeature, defineOperation, defineSettings, loadSettings, setting } from "@lorepin/core-store";
import { data, failure, initProject, openLorepin, run } from "@lorepin/feature-testkit";
import { notes } from "@lorepin/notes";
import { projectState } from "@lorepin/project-state";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import * as z from "zod";
import { ALL_FEATURES } from "../src/all-features.ts";
import { wholeProject } from "../src/feature.ts";
import { operationsOf } from "../src/open.ts";
import { STANDARD_FEATURES } from "../src/standard-features.ts";
import { withCore } from "../src/with-core.ts";

test("a library user gets the product's behaviour: git is caught up with, and AGENTS.md follows", async () => {
  using box = new Sandbox();
  const repo = box.repo();
  const lorepin = await openLorepin({ cwd: repo.path, env: repo.env });
  await lorepin.run("config set", { key: "instructions.live", value: "true" });
  await lorepin.run("init");
  const { data: todo, text } = await lorepin.run("todo add", { text: "Round the tax" });
  expect(text).toBe(`Added ${todo.id}  Round the tax`);
  expect(repo.read("AGENTS.md")).toContain("Round the tax");
  repo.commit("Charge in cents");
  expect((await lorepin.run("activity")).data[0]).toMatchObject({
    type: "commit",
    message: "Charge in cents",
  });
});

test("each operation is listed under its own name, once, and each group has its help", async () => {
  const features = withCore(ALL_FEATURES);
  const names = features.flatMap(({ operations }) => Object.keys(operations));
  expect(
    await Promise.all([...operationsOf(features).values()].map(async (load) => (await load(features)).name)),
  ).toEqual(names);
  const groups = new Set(names.filter((name) => name.includes(" ")).map((name) => name.split(" ")[0]));
  expect(new Set(features.flatMap(({ groups = {} }) => Object.keys(groups)))).toEqual(groups);
});

test("a wrong name or field is refused, for callers that have no type checker", async () => {
  using box = new Sandbox();
  const repo = await initProject(box.repo());
  expect(await failure(repo, "todo ad", { text: "Round" })).toMatchObject({
    code: "NOT_FOUND",
    text: expect.stringContaining("Did you mean todo add?"),
  });
  expect((await failure(repo, "todo list", { tags: "money" })).text).toMatch(
    /^There is no field tags\. Choose from: .*tag,/,
  );
});

test("named features bring the ones that they need, and no others", async () => {
  using box = new Sandbox();
  const repo = await initProject(box.repo());
  const features = [notes];
  await data(repo, "remember", { text: "Prices are in cents" }, { features });
  expect((await data(repo, "brief", {}, { features })).text).toContain("No earlier conversation");
  expect(await failure(repo, "recall", { query: "cents" }, { features })).toMatchObject({
    code: "NOT_FOUND",
  });
  expect(await failure(repo, "status", {}, { features: [projectState] })).toMatchObject({
    code: "NOT_FOUND",
  });
});

test("without the models feature nothing can call a model, whatever the config says", async () => {
  using box = new Sandbox();
  const repo = await initProject(box.repo());
  await data(repo, "config set", { key: "llm.provider", value: "ollama" });
  const features = STANDARD_FEATURES;
  expect(await data(repo, "status", {}, { features })).toMatchObject({ narrative: null, modelFailure: null });
  expect((await run(repo, "status", { ai: true }, { features })).warnings).toEqual([
    expect.stringContaining("No model can be called from here"),
  ]);
  expect(await failure(repo, "index", { ai: true }, { features })).toMatchObject({ code: "REFUSED" });
});

const counterSettings = defineSettings("counter", { step: { ...setting.wholeNumber(1, 9), default: 1 } });

const count = defineOperation({
  name: "count",
  summary: "Add to the counter",
  effect: "write",
  input: z.object({}),
  async run({ project, env }) {
    const { store, location } = project();
    store.run(
      "INSERT INTO counts (step) VALUES (?)",
      (await loadSettings(counterSettings, location, env)).step,
    );
    return store.get("SELECT sum(step) AS sum FROM counts").sum;
  },
  render: String,
});

const counter = defineFeature({
  name: "counter",
  schemas: [
    { owner: "counter", migrations: ["CREATE TABLE counts (id INTEGER PRIMARY KEY, step INTEGER) STRICT;"] },
  ],
  settings: [counterSettings],
  operations: { count: async () => count },
  brief: async () => () => [{ lines: [{ wordings: [{ rank: 5, text: "The counter is on." }] }] }],
  tables: async () => [{ name: "counts", key: ["id"] }],
  checks: { counter: async () => () => ({ status: "ok", message: "It counts." }) },
});

test("one record gives a new feature its table, setting, operation, and part in the brief, doctor and export", async () => {
  using box = new Sandbox();
  const repo = await initProject(box.repo());
  const options = { features: [wholeProject, counter] };
  await data(repo, "config set", { key: "counter.step", value: "3" }, options);
  expect(await data(repo, "count", {}, options)).toBe(3);
  expect((await data(repo, "brief", {}, options)).text).toContain("The counter is on.");
  expect((await run(repo, "doctor", {}, options)).text).toMatch(/ok +counter +It counts\./);
  expect((await run(repo, "export", {}, options)).shown).toContain(
    '{"table":"counts","row":{"id":1,"step":3}}',
  );
});

test("what must reach a whole store is refused if a feature of that store is missing, and nothing is erased", async () => {
  using box = new Sandbox();
  const repo = await initProject(box.repo());
  await data(repo, "count", {}, { features: [counter] });
  const { id } = await data(repo, "todo add", { text: "Round the tax" });
  for (const [name, input] of [
    ["export", {}],
    ["forget", { id }],
  ])
    expect((await failure(repo, name, input)).text).toContain(
      "no feature in use knows its tables of counter",
    );
  expect(await data(repo, "todo list")).toMatchObject([{ id }]);
});
