// Input that comes through a pipe or the MCP server. The tests of files are in core-store.
import { CLI, Sandbox, SECRETS } from "@lorepin/testkit";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, test } from "vitest";
import { shop } from "./helpers.ts";

const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, "utf16le");
const latin = (text: string) => Buffer.from(text, "latin1");
const refusal = (text: string) => ({
  status: expect.toBeOneOf([1, 2]),
  stderr: expect.stringContaining(text),
});

test("piped text is read however it was saved, and what cannot be told or is endless is refused", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const pipe = (input) => repo.run(process.execPath, [CLI, "branch-notes", "-"], { input });
  expect(pipe(utf16("Café\r\nau lait\r\n")).status).toBe(0);
  expect(pipe(latin("Thé"))).toMatchObject(refusal("Standard input is not text in UTF-8 or UTF-16"));
  expect(repo.lorepin("branch-notes")).toContain("Café\nau lait");
  expect(repo.run("sh", ["-c", 'yes | "$0" "$1" search -', process.execPath, CLI])).toMatchObject(
    refusal("over 1 MB"),
  );
});

test("a tool refuses an endless path or list in a few words, and says when it redacts", async () => {
  using box = new Sandbox();
  const { path: cwd, env } = shop(box);
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp"], cwd, env }));
  await using _open = { [Symbol.asyncDispose]: () => client.close() };
  const call = (name: string, input: object) => client.callTool({ name, arguments: input });
  const answer = (text: string, isError: boolean) => ({
    content: [{ type: "text", text: expect.stringContaining(text) }],
    isError,
  });
  expect(await call("read", { file: "a/".repeat(25_000) })).toEqual(
    answer("A path is over 4096 characters", true),
  );
  expect(await call("read", { file: "a/".repeat(1_000_000) })).toEqual(answer("the most is 1 MB", true));
  const { isError, content } = await call("remember", { text: "Many", about: Array(100_000).fill(1) });
  expect([isError, content[0].text.length < 2000]).toEqual([true, true]);
  const text = `Run ${SECRETS["a password in the environment"].text}`;
  expect(await call("remember", { text })).toEqual(answer("Lorepin keeps [redacted] instead", false));
});

test("on a terminal, - reads what is typed", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const { stdout } = repo.run("script", ["-qec", `node ${CLI} rules add -`, "/dev/null"], {
    input: "Keep money as cents\n\x04",
  });
  expect(stdout).toContain("Ctrl+D");
  expect(repo.lorepin("rules")).toContain("Keep money as cents");
});
