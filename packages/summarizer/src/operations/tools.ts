import { call, composeTool, lazy, toolField } from "@lorepin/core-store";
import * as z from "zod";

const { text } = toolField;
// These load on demand, since the server starts with every conversation, and most never use them.
const searchOperation = lazy(() => import("./search.ts"))("search");
const readOperation = lazy(() => import("./read.ts"))("readOperation");
const refsOperation = lazy(() => import("./refs.ts"))("refs");
const summarizeOperation = lazy(() => import("./summarize.ts"))("summarize");

/** The `search` tool for agents. */
export const searchTool = composeTool({
  name: "search",
  description: "Find the functions for a question, name, error or bug report. Call it before grep.",
  alwaysLoad: true,
  effect: "read",
  input: z.object({ query: z.string(), path: text(), limit: z.number().optional() }),
  route: ({ limit, ...values }) => [
    call(searchOperation, { ...values, limit, tokens: Math.min(Math.max(10, limit ?? 0) * 100, 8000) }),
  ],
});

export const readTool = composeTool({
  name: "read",
  description: "Read a name, a.ts#b,c, lines or a large file's outline. Call it before opening a file whole.",
  alwaysLoad: true,
  effect: "read",
  input: z.object({
    file: z.string(),
    symbol: text(),
    lines: text("12-40"),
    full: z.boolean().optional(),
    related: z.boolean().optional().describe("Importers"),
  }),
  route: ({ symbol, ...values }) => [call(readOperation, { ...values, symbol: symbol || undefined })],
});

/** The `refs` tool for agents. */
export const refsTool = composeTool({
  name: "refs",
  description: "List the uses of total, Cart.total or a.ts#total. Call it instead of grep.",
  alwaysLoad: true,
  effect: "read",
  input: z.object({ name: z.string(), path: text() }),
  route: (values) => [call(refsOperation, values)],
});

export const summarizeTool = composeTool({
  name: "summarize",
  description: "Keep your summary of a difficult file, until it changes.",
  isDestructive: true,
  effect: "write",
  input: z.object({ file: z.string(), text: z.string() }),
  route: (values) => [call(summarizeOperation, values)],
});
