// An MCP server for the project that it is started in, which `lorepin init` has set up.
import { defineOperation } from "@lorepin/core-store";
import { serveOverStdio } from "@lorepin/mcp-server";
import { TodoList, todoAdd } from "@lorepin/project-state";
import { readOperation } from "@lorepin/summarizer";
import * as z from "zod";

const blockers = defineOperation({
  name: "blockers",
  summary: "List the open todos that hold up a release",
  effect: "read",
  input: z.object({ tag: z.string().default("release").describe("The release's tag") }),
  tool: { name: "blockers", description: "Call this before you propose a release." },
  run: ({ project }, { tag }) => new TodoList(project().store).list({ status: "open", tag }),
  render: (todos) => todos.map(({ text }) => text).join("\n") || "Nothing is in the way.",
});

serveOverStdio({
  cwd: process.cwd(),
  host: (cwd) => ({ cwd, env: process.env }),
  version: "1.0.0",
  instructions: "Reads this project's code, and keeps what holds up its release.",
  operations: [
    { ...readOperation, tool: { name: "read", description: "Read a file, a symbol or some lines." } },
    { ...todoAdd, tool: { name: "add_todo", description: "Note what is left to do." } },
    blockers,
  ],
});
