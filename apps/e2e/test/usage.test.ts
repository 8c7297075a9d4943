import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Sandbox, startServer } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { claude, clientEnv, textOf } from "../src/claude.ts";
import { CLAUDE } from "../src/clients.ts";

test("the real client calls a tool over HTTP, and its replies are counted once, in blocks and in a fork", async () => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.lorepin("init", "--no-install", "--no-instructions");
  await using server = await startServer(repo, "mcp", "--http");
  const docs = readFileSync(join(import.meta.dirname, "../../../docs/mcp.md"), "utf8");
  const add = docs.match(/^claude (mcp add .*)/m)[1].replace(":4748", `:${server.port}`);
  const env = { ...clientEnv(repo, "http://127.0.0.1:9"), TOKEN: server.token };
  expect(repo.run("sh", ["-c", `"$0" ${add}`, CLAUDE], { env }).status).toBe(0);
  const usage = {
    input_tokens: 7,
    output_tokens: 50,
    cache_read_input_tokens: 2000,
    cache_creation_input_tokens: 300,
  };
  const call = { tool: "mcp__lorepin__remember", input: { text: "Told over HTTP" } };
  const first = await claude(repo, {
    prompts: ["Remember it"],
    script: [
      { parts: [{ text: "I will." }, call], usage },
      { text: "Done.", usage },
    ],
    args: ["--allowedTools", call.tool],
  });
  expect(repo.lorepin("notes"), textOf(first.requests.at(-1)).slice(-500)).toContain("Told over HTTP");
  const fork = await claude(repo, {
    prompts: ["Again"],
    script: [{ text: "Yes.", usage }],
    args: ["--resume", first.sessionId, "--fork-session"],
  });
  expect(fork.sessionId).not.toBe(first.sessionId);
  expect(JSON.parse(repo.lorepin("usage", "--json")).agents.total).toMatchObject({
    count: 3,
    inputTokens: 21,
    outputTokens: 150,
    cacheReadTokens: 6000,
    cacheWriteTokens: 900,
    unpriced: 0,
  });
});
