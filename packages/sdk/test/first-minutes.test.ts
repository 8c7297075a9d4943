// What a newcomer and their agent read first.
import { callTool, data, project, run, text, work } from "@lorepin/feature-testkit";
import { BEFORE, GOAL, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { ALL_FEATURES, loadToolset } from "../src/index.ts";
import { toolsetNames } from "../src/internal.ts";

const PLAIN = { install: false, instructions: false };

test("init ends with the open work, the rules, and commands that have an answer", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", { "src/cart.js": "// Empty\n" });
  repo.commit("Add up", { "src/cart.js": BEFORE });
  (await work(repo)).user("From now on, never push to main.");
  const { text: ending } = await run(repo.at("src"), "init", PLAIN);
  expect(ending).toMatch(
    /Work that is still open:\n.*\n.*src\/cart\.js.*\n\nRules that .*\n.*never push to main/,
  );
  expect(ending).toContain(GOAL.slice(0, 30));
  const [, query] = ending.match(/lorepin recall (.*)/);
  const [, place] = ending.match(/lorepin why (.*)/);
  expect(await text(repo, "recall", { query })).toContain(GOAL);
  expect(await text(repo.at("src"), "why", { place })).toContain(GOAL);
});

test("in a repository without commits or conversations, init suggests only the brief", async () => {
  using box = new Sandbox();
  const { findings } = await data(box.folder("new"), "init", PLAIN);
  expect(findings.suggestions).toMatchObject([{ command: "lorepin brief" }]);
});

test("an empty list of sessions or events names where the earlier work is", async () => {
  using box = new Sandbox();
  box.git("clone", (await project(box)).path, "clone");
  const clone = box.at("clone");
  await data(clone, "init", PLAIN);
  for (const name of ["sessions", "activity"])
    expect(await text(clone, name)).toContain("`lorepin conversations`");
  expect((await callTool(clone, "history")).text).toContain("call recall");
});

test("a tool is described in whole sentences that say what it does and when to call it", async () => {
  const toolsets = ["default", ...toolsetNames(ALL_FEATURES)].map((name) => loadToolset(ALL_FEATURES, name));
  for (const { tool, input } of (await Promise.all(toolsets)).flat()) {
    const sentences = tool.description.split(/(?<=\.) /);
    for (const sentence of sentences) expect.soft(sentence, tool.name).toMatch(/^[A-Z]\w* \S+ .+\.$/);
    expect.soft(sentences[1], tool.name).toMatch(/^Call it /);
    // A bare list of values or of actions, such as "create, take", starts with a small letter or a digit.
    for (const [name, { description }] of Object.entries(input.shape))
      if (description) expect.soft(description, `${tool.name} ${name}`).toMatch(/^[A-Z]\S* \S/);
  }
});
