import { CLI, type Folder, Sandbox } from "@lorepin/testkit";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, test } from "vitest";
import { GOAL, project, work } from "./helpers.ts";

async function connect(folder: Folder, ...args: string[]) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [CLI, "mcp", ...args],
      cwd: folder.path,
      env: folder.env,
    }),
  );
  const call = (name: string, input = {}) => client.callTool({ name, arguments: input });
  return { client, call, [Symbol.asyncDispose]: () => client.close() };
}

const answer = (text: string, isError = false) => ({
  content: [{ type: "text", text: expect.stringContaining(text) }],
  isError,
});

test("lists three annotated tools, with context always loaded", async () => {
  using box = new Sandbox();
  await using server = await connect(box);
  const { tools } = await server.client.listTools();
  expect(tools.map(({ name, annotations, _meta }) => [name, annotations.readOnlyHint, _meta])).toEqual([
    ["context", true, { "anthropic/alwaysLoad": true }],
    ["history", true, undefined],
    ["log", false, undefined],
  ]);
  expect(Object.keys(tools[0].inputSchema.properties)).toEqual(["full"]);
  expect(server.client.getInstructions()).toContain("context");
});

test("answers in plain, bounded text from a subfolder, and catches up first", async () => {
  using box = new Sandbox();
  const repo = project(box);
  await using server = await connect(repo.at("src"));
  work(repo);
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

test("outside a project it says what to do, takes nothing in, and works once init has run", async () => {
  using box = new Sandbox();
  const repo = box.repo();
  work(repo);
  await using server = await connect(box, "-C", repo.path);
  expect(await server.call("context", { preview: true })).toEqual(answer("Run `lorepin init` there.", true));
  repo.lorepin("init");
  expect(await server.call("context")).toEqual(answer(GOAL));
});

test("the server ends when its client does", () => {
  using box = new Sandbox();
  expect(box.cli("mcp")).toMatchObject({ status: 0, stdout: "" });
});
