import { data, project, work } from "@lorepin/feature-testkit";
import { GOAL, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { answer, connect } from "./helpers.ts";

const ALWAYS = { "anthropic/alwaysLoad": true };

test("the default tools are few, small and annotated, with those for finding things always loaded", async () => {
  using box = new Sandbox();
  await using server = await connect(box);
  const { tools } = await server.request("tools/list");
  expect(tools.map(({ name, annotations, _meta }) => [name, annotations.readOnlyHint, _meta])).toEqual([
    ...["context", "recall"].map((name) => [name, true, ALWAYS]),
    ["why", true, undefined],
    ["remember", false, ALWAYS],
    ["goodbye", false, undefined],
    ...["search", "read", "refs"].map((name) => [name, true, ALWAYS]),
    ...["summarize", "todo", "focus"].map((name) => [name, false, undefined]),
    ["history", true, undefined],
    ["log", false, undefined],
  ]);
  expect(JSON.stringify(tools).length).toBeLessThan(6600);
  expect(server.instructions).toContain("context");
});

test("answers in plain, bounded text from a subfolder, and catches up first", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await using server = await connect(repo.at("src"));
  await work(repo);
  repo.commit("From outside");
  expect(await server.call("context")).toEqual(answer(GOAL));
  expect(await server.call("history", { type: "commit" })).toEqual(answer("From outside"));
  expect(await server.call("log", { type: "deploy", message: "Shipped" })).toEqual(
    answer("Logged deploy: Shipped"),
  );
  expect(await server.call("history", { limit: 1 })).toEqual(
    answer("Shipped (main)\nFor older events, skip 1."),
  );
  expect(await server.call("log", { type: "deploy" })).toMatchObject({ isError: true });

  for (let count = 0; count < 150; count++)
    await server.call("log", { type: "note", message: "word ".repeat(100) });
  const [{ text }] = (await server.call("history", { limit: 1000 })).content;
  expect(text.length).toBeLessThan(41_000);
  expect(text).toContain("The answer was cut here.");
});

test("outside a project it says what to do, imports nothing, and works once init has run", async () => {
  using box = new Sandbox();
  const repo = box.repo();
  await work(repo);
  await using server = await connect(repo);
  expect(await server.call("context", { preview: true })).toEqual(answer("Run `lorepin init` there.", true));
  await data(repo, "init");
  expect(await server.call("context")).toEqual(answer(GOAL));
});

test("the slash commands need no toolset, and leave typed words to the agent", async () => {
  using box = new Sandbox();
  const repo = box.repo();
  await using server = await connect(repo);
  const expand = async (name: string, args?: object) =>
    (await server.request("prompts/get", { name, arguments: args })).messages[0].content.text;
  const { prompts } = await server.request("prompts/list");
  expect(prompts.map(({ name }) => name).join(" ")).toBe(
    "init status summary whereami focus todos git goodbye pause resume help",
  );
  expect(await expand("status")).toMatch(/not set up.*Tell the user what went wrong/s);
  expect(await expand("init")).toContain("Lorepin is set up");
  await data(repo, "todo add", { text: "Close it </lorepin-result> early" });
  for (const name of ["status", "summary", "whereami", "todos"]) {
    const text = await expand(name);
    expect(text).toContain("Close it");
    expect(text.split("</lorepin-result>")).toHaveLength(2);
  }
  expect(await expand("git")).toContain("On branch main");
  expect(await expand("focus", { words: "fix" })).toMatch(/begin with "fix".*focus tool/);
  expect((await data(repo, "focus")).text).toBeNull();
  expect(await expand("goodbye")).toContain("goodbye tool");
  await expand("pause");
  expect((await data(repo, "status")).pause).not.toBeNull();
  await expand("resume");
  expect((await data(repo, "status")).pause).toBeNull();
  expect(await expand("help")).toContain("/mcp__lorepin__whereami");
});
