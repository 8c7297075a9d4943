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
  description: "Find the code for a question, name, error or bug report. Call it before you grep.",
  alwaysLoad: true,
  effect: "read",
  input: z.object({ query: z.string(), path: text(), limit: z.number().optional() }),
  route: ({ limit, ...values }) => [
    call(searchOperation, { ...values, limit, tokens: Math.min(Math.max(10, limit ?? 0) * 100, 8000) }),
  ],
});

export const readTool = composeTool({
  name: "read",
  description: "Read a symbol, some lines or a large file's outline. Call it before you open a whole file.",
  alwaysLoad: true,
  effect: "read",
  input: z.object({
    file: z.string().describe("A path, a name or a.ts#total"),
    symbol: text(),
    lines: text("Such as 12-40"),
    full: z.boolean().optional(),
    related: z.boolean().optional(),
  }),
  route: ({ symbol, ...values }) => [call(readOperation, { ...values, symbol: symbol || undefined })],
});

/** The `refs` tool for agents. */
export const refsTool = composeTool({
  name: "refs",
  description: "List the uses of a name, such as total, Cart.total or a.ts#total. Call it instead of grep.",
  alwaysLoad: true,
  effect: "read",
  input: z.object({ name: z.string(), path: text() }),
  route: (values) => [call(refsOperation, values)],
});

export const summarizeTool = composeTool({
  name: "summarize",
  description: "Save your summary of a file until it changes. Call it after studying a hard one.",
  isDestructive: true,
  effect: "write",
  input: z.object({ file: z.string(), text: z.string() }),
  route: (values) => [call(summarizeOperation, values)],
});
