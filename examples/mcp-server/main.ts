// An MCP server with Lorepin's default tools and one more. Start it in a project that `lorepin init` has set up.
import { defineOperation } from "@lorepin/core-store";
import { serveOverStdio } from "@lorepin/mcp-server";
import { loadToolset, openLorepin, SERVER_INSTRUCTIONS, STANDARD_FEATURES } from "@lorepin/sdk";
import * as z from "zod";

const features = STANDARD_FEATURES;

const blockers = defineOperation({
  name: "blockers",
  summary: "List the open todos that hold up a release",
  effect: "read",
  input: z.object({ tag: z.string().default("release").describe("The release's tag") }),
  tool: { name: "blockers", description: "Call this before you propose a release." },
  async run({ cwd }, { tag }) {
    const lorepin = await openLorepin({ cwd, features, isToolCall: true });
    return (await lorepin.run("todo list", { tag })).data;
  },
  render: (todos) => todos.map(({ text }) => text).join("\n") || "Nothing is in the way.",
});

serveOverStdio({
  cwd: process.cwd(),
  host: (cwd) => ({ cwd, features }),
  version: "1.0.0",
  instructions: SERVER_INSTRUCTIONS,
  operations: [...(await loadToolset(features)), blockers],
});
