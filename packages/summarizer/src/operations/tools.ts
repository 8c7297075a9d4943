import { call, composeTool, lazy, toolField } from "@lorepin/core-store";
import * as z from "zod";

const { text } = toolField;
// These load on demand, since the server starts with every conversation, and most never use them.
const searchOperation = lazy(() => import("./search.ts"))("search");
const readOperation = lazy(() => import("./read.ts"))("readOperation");
const summarizeOperation = lazy(() => import("./summarize.ts"))("summarize");

/** The `search` tool for agents. */
export const searchTool = composeTool({
  name: "search",
  description:
    "Find the files for a question, identifier, error or bug report, with matching lines. " +
    "Call it before grep when you do not know where to look.",
  alwaysLoad: true,
  effect: "read",
  input: z.object({ query: z.string(), path: text(), limit: z.number().optional() }),
  route: ({ limit, ...values }) => [
    call(searchOperation, { ...values, limit, tokens: Math.min(Math.max(10, limit ?? 0) * 100, 8000) }),
  ],
});

export const readTool = composeTool({
  name: "read",
  description:
    "Read code in few tokens: a large file or folder gives its outline, symbol or lines exact source. Call it before opening a file whole.",
  alwaysLoad: true,
  effect: "read",
  input: z.object({
    file: z.string(),
    symbol: text("total or Cart.total"),
    lines: text("12-40"),
    full: z.boolean().optional(),
    related: z.boolean().optional().describe("Importers, co-changes"),
  }),
  route: ({ symbol, ...values }) => [call(readOperation, { ...values, symbol: symbol || undefined })],
});

export const summarizeTool = composeTool({
  name: "summarize",
  description: "Keep your summary of a file that was hard to understand, until it changes.",
  isDestructive: true,
  effect: "write",
  input: z.object({ file: z.string(), text: z.string() }),
  route: (values) => [call(summarizeOperation, values)],
});
